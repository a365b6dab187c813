extends Node3D
## Leads the player over the navmesh to the markers `stop_1`, `stop_2` and so on.
##
## It keeps ahead of the player, and waits for one who falls behind. Without stops it is hidden.

## Metres a second.
const WALKING := 5.0
## It can go so many times as fast as the player.
const HASTE := 1.4
## It slows down when the player is `NEAR` metres away, and stands when they are `FAR`.
const NEAR := 6.0
const FAR := 10.0
## It leaves a stop once it and the player are both within so many metres of it.
const MEETING := 3.0
## Radians a second.
const TURNING := 8.0
## The lantern's energy under rock, which it takes a second to reach.
const GLOW := 8.0

@export var terrain: OrogenTerrain
@export var player: CharacterBody3D

## Those that are still to come.
var stops: Array[Vector3] = []

@onready var _agent: NavigationAgent3D = $Agent
@onready var _light: OmniLight3D = $Lantern/Light


func _ready() -> void:
	var markers := terrain.placements("stop_1")
	while not markers.is_empty():
		stops.append(markers[0].origin)
		markers = terrain.placements("stop_%d" % (stops.size() + 1))
	visible = not stops.is_empty()
	set_process(visible)
	if visible:
		_stand_at(player.global_position - MEETING * player.global_basis.z)
		# A path ends where the navmesh did, so it asks again when more has loaded.
		terrain.settled.connect(_resume)


func _process(delta: float) -> void:
	var is_under_rock := terrain.height_at(global_position) > _light.global_position.y
	_light.light_energy = move_toward(_light.light_energy, GLOW * int(is_under_rock), GLOW * delta)


func _physics_process(delta: float) -> void:
	if stops.is_empty():
		return
	if _is_at_stop(self) and _is_at_stop(player):
		stops.pop_front()
		_head_for_stop()
	elif not _agent.is_navigation_finished():
		_walk(delta)


func _resume() -> void:
	if _agent.is_navigation_finished():
		_head_for_stop()


func _head_for_stop() -> void:
	if not stops.is_empty():
		_agent.target_position = stops[0]


func _is_at_stop(character: Node3D) -> bool:
	return character.global_position.distance_to(stops[0]) < MEETING


func _walk(delta: float) -> void:
	var corner := _agent.get_next_path_position()
	var ahead := corner - global_position
	var lead := global_position.distance_to(player.global_position)
	var pace := HASTE * maxf(WALKING, player.velocity.length()) * smoothstep(FAR, NEAR, lead)
	_stand_at(global_position + Vector3(ahead.x, 0.0, ahead.z).limit_length(pace * delta))
	rotation.y = rotate_toward(rotation.y, atan2(ahead.x, ahead.z), TURNING * delta)


## The navmesh lies only near the ground, so the height is that of the floor.
func _stand_at(point: Vector3) -> void:
	var height := terrain.floor_at(point + Vector3.UP)
	global_position = point if is_nan(height) else Vector3(point.x, height, point.z)
