class_name OrogenWalker
extends CharacterBody3D
## A first-person character for trying a level, with its own shape and camera.
##
## W, A, S and D walk, Shift runs and Space jumps. A click takes the mouse, and Escape frees it.

const _HEIGHT := 1.8
const _RADIUS := 0.35
const _EYE_HEIGHT := 1.65
const _SIGHT := 60_000.0
## It starts this many metres over the ground, to clear a road.
const _DROP := 0.5
## The highest step, which is the default `climb` of a navmesh.
const _CLIMB := 0.4
## A step carries it so many metres on, since its round foot would slip off the very edge.
const _TREAD := 0.15
const _JUMP_SPEED := 5.0
const _RUNNING := 4.0
const _RADIANS_A_PIXEL := 0.003

## Without one, it is the first in the scene.
@export var terrain: OrogenTerrain
## The marker that it starts at. Without that it starts where it is put, or from the origin in
## the middle of the terrain.
@export var marker := "spawn"
@export_range(0, 50, 0.1, "or_greater", "suffix:m/s") var speed := 5.0

var _camera: Camera3D


func _ready() -> void:
	var capsule := CapsuleShape3D.new()
	capsule.height = _HEIGHT
	capsule.radius = _RADIUS
	var shape := CollisionShape3D.new()
	shape.shape = capsule
	shape.position.y = _HEIGHT / 2.0
	add_child(shape)
	floor_snap_length = _DROP

	_camera = Camera3D.new()
	_camera.position.y = _EYE_HEIGHT
	_camera.far = _SIGHT
	add_child(_camera)
	_camera.make_current()

	if terrain == null:
		for node: Node in get_tree().root.find_children("*", "OrogenTerrain", true, false):
			terrain = node
			break
	if terrain:
		_go_to_start()


func _physics_process(delta: float) -> void:
	var heading := basis * Vector3(_axis(KEY_A, KEY_D), 0.0, _axis(KEY_W, KEY_S)).normalized()
	var pace := speed * (_RUNNING if Input.is_physical_key_pressed(KEY_SHIFT) else 1.0)
	velocity = Vector3(heading.x * pace, velocity.y, heading.z * pace)
	if not is_on_floor():
		velocity += get_gravity() * delta
	elif Input.is_physical_key_pressed(KEY_SPACE):
		velocity.y = _JUMP_SPEED
	move_and_slide()
	if heading and is_on_floor() and is_on_wall():
		_step_up(_TREAD * heading)


func _unhandled_input(event: InputEvent) -> void:
	var motion := event as InputEventMouseMotion
	if motion and Input.mouse_mode == Input.MOUSE_MODE_CAPTURED:
		var turn := -_RADIANS_A_PIXEL * motion.relative
		rotate_y(turn.x)
		_camera.rotation.x = clampf(_camera.rotation.x + turn.y, -PI / 2.0, PI / 2.0)
	elif event is InputEventMouseButton:
		Input.mouse_mode = Input.MOUSE_MODE_CAPTURED
	elif event.is_action_pressed(&"ui_cancel"):
		Input.mouse_mode = Input.MOUSE_MODE_VISIBLE


## Moves by `stride` onto a kerb or a stone, if there is room and a floor to stand on.
func _step_up(stride: Vector3) -> void:
	var lift := _CLIMB * up_direction
	var raised := global_transform.translated(lift)
	if test_move(global_transform, lift) or test_move(raised, stride):
		return
	var landing := KinematicCollision3D.new()
	if not test_move(raised.translated(stride), -lift, landing):
		return
	var rise := (landing.get_position() - global_position).dot(up_direction)
	if rise <= _CLIMB and landing.get_angle(0, up_direction) <= floor_max_angle:
		global_position += lift + stride + landing.get_travel()


func _go_to_start() -> void:
	var markers := terrain.placements(marker)
	if not markers.is_empty():
		global_position = markers[0].origin + _DROP * Vector3.UP
		# A marker's front is +Z, and a camera's is -Z.
		global_rotation.y = markers[0].basis.get_euler().y + PI
		return
	if global_position == Vector3.ZERO:
		var bounds := terrain.get_bounds()
		var middle := bounds.get_center()
		global_position = terrain.to_global(Vector3(middle.x, bounds.end.y, middle.z))
	var ground := terrain.floor_at(global_position + _DROP * Vector3.UP)
	if is_nan(ground):
		ground = terrain.height_at(global_position)
	if not is_nan(ground):
		global_position.y = ground + _DROP


static func _axis(negative: Key, positive: Key) -> float:
	var is_negative := Input.is_physical_key_pressed(negative)
	return float(Input.is_physical_key_pressed(positive)) - float(is_negative)
