@tool
extends Node3D
## The part of a terrain that a game touches: its colliders, its navmesh and the game's own scenes.

const Bodies := preload("bodies.gd")
const Colliders := preload("colliders.gd")
const Deadline := preload("../load/deadline.gd")
const Foci := preload("foci.gd")
const Loader := preload("../load/loader.gd")
const Manifest := preload("../read/manifest.gd")
const Navigation := preload("navigation.gd")
const Queries := preload("queries.gd")
const Scenes := preload("scenes.gd")
const Settings := preload("../settings.gd")

## A body whose origin is at most so many metres under the ground counts as being on it.
const SUNKEN := 0.5

var colliders: Colliders
var scenes: Scenes
var queries: Queries
## In metres. With 0 there are no colliders, or no navmesh.
var collider_distance := 0.0
var navigation_distance := 0.0
var scene_distance := 0.0
## The camera's position, if there is one.
var cameras := PackedVector3Array()

var _loader: Loader
var _navigation: Navigation
var _bodies: Bodies
## The floor's height under each body when the terrain was last known to be unchanged.
var _floors: Dictionary[int, float] = {}


func _init(loader: Loader) -> void:
	name = "simulation"
	_loader = loader
	colliders = Colliders.new(loader)
	scenes = Scenes.new(loader)
	_navigation = Navigation.new(loader)
	add_child(_navigation)
	add_child(colliders)
	add_child(scenes)


func _enter_tree() -> void:
	if not Engine.is_editor_hint():
		_bodies = Bodies.new(self)


func _exit_tree() -> void:
	_bodies = null


func follow(manifest: Manifest, settings: Settings) -> void:
	var is_rebuilt := queries != null and _collides()
	if is_rebuilt:
		_note_floors()
	queries = Queries.new(_loader, manifest)
	colliders.follow(manifest, settings)
	_navigation.follow(manifest, settings)
	scenes.follow(manifest, settings)
	if is_rebuilt and not _floors.is_empty():
		finish(PackedVector3Array())
		_lift_buried_bodies()


## Goes on loading, and tells whether all is there. Each part may take `milliseconds`.
func advance(milliseconds: float) -> bool:
	var is_settled := scenes.advance(_scene_foci([]), Deadline.new(milliseconds), false)
	if _bodies == null:
		return is_settled
	if _navigation.is_needed():
		is_settled = _navigation.advance(_navigation_foci()) and is_settled
	return colliders.advance(_collider_foci([]), Deadline.new(milliseconds)) and is_settled


## Blocks if a body is about to leave the colliders, as at the start or after a teleport.
func guard_bodies() -> void:
	if _collides() and not colliders.surround(_bodies.positions()):
		finish(PackedVector3Array())


## Blocks until all is there, around `points` too.
func finish(points: PackedVector3Array) -> void:
	scenes.advance(_scene_foci(points), Deadline.new(INF), true)
	if _collides():
		colliders.finish(_collider_foci(points))


func _collides() -> bool:
	return _bodies != null and collider_distance > 0.0


func _collider_foci(points: PackedVector3Array) -> Foci:
	var all := points + cameras + _bodies.positions() if _collides() else PackedVector3Array()
	return Foci.new(all, collider_distance)


func _navigation_foci() -> Foci:
	var all := cameras + _bodies.positions() + _bodies.agent_positions()
	return Foci.new(all if navigation_distance > 0.0 else PackedVector3Array(), navigation_distance)


## The scenes' own bodies do not count, or each would bring in the next.
func _scene_foci(points: PackedVector3Array) -> Foci:
	var bodies := _bodies.positions(scenes) if _bodies else PackedVector3Array()
	return Foci.new(points + cameras + bodies, maxf(scene_distance, collider_distance))


## The old files may be gone by now, so this asks the colliders.
func _note_floors() -> void:
	_floors.clear()
	for body: PhysicsBody3D in _bodies.all():
		var at := to_local(body.global_position)
		var ground := colliders.column_at(at).floor_below(at.y + SUNKEN)
		if is_finite(ground):
			_floors[body.get_instance_id()] = ground


## Ground that an edit has raised would leave a body under it, to fall for ever.
func _lift_buried_bodies() -> void:
	for body: PhysicsBody3D in _bodies.all():
		if not _floors.has(body.get_instance_id()):
			continue
		var at := to_local(body.global_position)
		var before := _floors[body.get_instance_id()]
		var rise := colliders.column_at(at).way_out(before) - before
		if is_finite(rise):
			body.global_position = to_global(at + rise * Vector3.UP)
