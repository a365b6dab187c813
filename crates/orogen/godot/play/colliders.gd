@tool
extends Node3D
## Keeps static bodies for the ground, the roads and the placements around some places.
##
## New bodies are made over several frames, on no layer. Then they all replace the old in one step.

const Asset := preload("../load/asset.gd")
const Chunk := preload("chunk.gd")
const Column := preload("column.gd")
const Deadline := preload("../load/deadline.gd")
const Foci := preload("foci.gd")
const Loader := preload("../load/loader.gd")
const Manifest := preload("../read/manifest.gd")
const Settings := preload("../settings.gd")
const Tile := preload("../read/tile.gd")
const TileSearch := preload("../load/tile_search.gd")

## Those of the bodies' shapes.
var bytes := 0

var _loader: Loader
var _manifest: Manifest
var _settings: Settings
var _models: Dictionary[String, Manifest.Model] = {}
var _bodies: Dictionary[Chunk, StaticBody3D] = {}
var _active: Plan
var _coming: Plan


class Plan:
	var foci: Foci
	var settings: Settings
	var search: TileSearch
	var assets: Dictionary[Tile, Asset] = {}
	var unread: Array[Asset] = []
	var chunks: Dictionary[Chunk, bool] = {}
	var unmade: Array[Chunk] = []
	## The unfinished plan that it has cut short, which holds what has been loaded so far.
	var earlier: Plan


func _init(loader: Loader) -> void:
	name = "colliders"
	_loader = loader


## The old bodies stay until the new are made.
func follow(manifest: Manifest, settings: Settings) -> void:
	_manifest = manifest
	_settings = settings
	_coming = null
	_models = {}
	var scenes := settings.scenes_by_name(manifest)
	for label: String in manifest.placements:
		if manifest.placements[label].model and not scenes.has(label):
			_models[label] = manifest.placements[label].model


## Whether there are colliders all around each of `points`.
func surround(points: PackedVector3Array) -> bool:
	return points.is_empty() or (_active != null and _active.foci.surrounds(points))


## The ground and the rock that collide now, over and under `point`.
func column_at(point: Vector3) -> Column:
	var column := Column.new()
	var place := Vector2(point.x, point.z)
	if _active:
		for chunk: Chunk in _active.chunks:
			if chunk.is_ground and chunk.area.grow(0.01).has_point(place):
				chunk.add_to(column, place)
	return column


## Goes on loading, and tells whether the colliders around `foci` are there.
func advance(foci: Foci, deadline: Deadline) -> bool:
	if _coming == null:
		if _active and _active.settings == _settings and foci.equals(_active.foci):
			return true
		_begin(foci)
	_carry_out(deadline, false)
	return false


## Blocks until the colliders around `foci` are there.
func finish(foci: Foci) -> void:
	_begin(foci)
	_carry_out(Deadline.new(INF), true)


func _begin(foci: Foci) -> void:
	var earlier := _coming
	_coming = Plan.new()
	_coming.earlier = earlier
	_coming.foci = foci
	_coming.settings = _settings
	_coming.search = TileSearch.new(_loader, _manifest.root, foci.areas())


func _carry_out(deadline: Deadline, blocks: bool) -> void:
	var plan := _coming
	var has_tiles := plan.search.advance(blocks)
	for tile: Tile in plan.search.tiles.slice(plan.assets.size()):
		plan.assets[tile] = Chunk.request(_loader, tile, _models)
		plan.unread.append(plan.assets[tile])
	for asset: Asset in plan.unread.duplicate():
		if blocks or (asset.is_done and not deadline.has_passed()):
			plan.unread.erase(asset)
			_want(_loader.finish(asset))
	while not plan.unmade.is_empty() and not deadline.has_passed():
		_make_body(plan.unmade.pop_back())
	if has_tiles and plan.unread.is_empty() and plan.unmade.is_empty():
		_activate()


func _want(chunks: Array[Chunk]) -> void:
	for chunk: Chunk in chunks:
		if _coming.search.reaches(chunk.area):
			_coming.chunks[chunk] = true
			if not _bodies.has(chunk):
				_coming.unmade.append(chunk)


func _make_body(chunk: Chunk) -> void:
	var body := StaticBody3D.new()
	body.position = chunk.origin
	body.collision_layer = 0
	body.collision_mask = 0
	body.set_meta(&"orogen", chunk.name)
	var shape := CollisionShape3D.new()
	shape.shape = chunk.make_shape()
	body.add_child(shape)
	add_child(body)
	_bodies[chunk] = body
	bytes += chunk.bytes()


func _activate() -> void:
	for chunk: Chunk in _bodies.keys():
		var body := _bodies[chunk]
		if not _coming.chunks.has(chunk):
			_bodies.erase(chunk)
			bytes -= chunk.bytes()
			body.collision_layer = 0
			body.queue_free()
		elif body.collision_layer == 0 or _active == null or _active.settings != _settings:
			body.collision_layer = _settings.collision_layer
			body.physics_material_override = _settings.physics_material
	_active = _coming
	_active.earlier = null
	_coming = null
