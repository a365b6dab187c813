@tool
class_name OrogenTerrain
extends Node3D
## Shows a terrain that Orogen has built, and gives it colliders and its navmesh.
##
## It streams the ground, water, roads, models and cover around the camera, in the editor too.
## Nothing that it makes is saved with the scene. It may be moved and turned, and points that its
## methods take or return are global.

## All that the camera and the bodies need has just come to be there.
signal settled
## A rebuilt terrain has been read, so that its methods give the new answers.
signal reloaded

const Deadline := preload("load/deadline.gd")
const Eye := preload("draw/eye.gd")
const Loader := preload("load/loader.gd")
const Manifest := preload("read/manifest.gd")
const Materials := preload("draw/materials.gd")
const ModelShaders := preload("draw/model_shaders.gd")
const Reader := preload("read/reader.gd")
const Settings := preload("settings.gd")
const Simulation := preload("play/simulation.gd")
const TerrainFiles := preload("editor/terrain_files.gd")
const View := preload("draw/view.gd")
const Watcher := preload("load/watcher.gd")

const _MEBIBYTE := 1 << 20
## A rebuilt terrain is shown once it has loaded, or at the latest after so long.
const _LONGEST_RELOAD_MSEC := 10_000
## The share of a frame that each kind of work may take, and the bounds of that time.
const _SHARE_OF_FRAME := 0.05
const _LEAST_MILLISECONDS := 0.8
const _MOST_MILLISECONDS := 10.0
## The view counts as so many kinds.
const _VIEW_SHARES := 2.0

## The terrain's manifest, such as [code]res://assets/terrain/valley/valley.json[/code].
@export var manifest := ""
## The pixels by which the ground or a model may differ from its finest level.
@export_range(0.25, 16.0, 0.25, "or_greater", "suffix:px") var pixel_error := 2.0
## The memory past which nothing finer is loaded.
@export_range(16, 4096, 1, "or_greater", "suffix:MiB") var memory_budget := 512
## Nothing farther from the camera is loaded. The camera's own [code]far[/code] applies too.
@export_range(0, 100_000, 1, "or_greater", "suffix:m") var view_distance := 100_000.0
## The camera that detail is chosen for. Without one, it is the viewport's.
@export var camera: Camera3D
## Whether to follow the terrain's files, as [code]orogen watch[/code] rebuilds them.
@export var live_reload := true
@export_flags_3d_render var render_layers := 1

@export_group("Physics")
## There are colliders this far around the camera and each [CharacterBody3D] and [RigidBody3D].
## With 0 there are none.
@export_range(0, 1000, 1, "or_greater", "suffix:m") var collider_distance := 128.0
@export_flags_3d_physics var collision_layer := 1
@export var physics_material: PhysicsMaterial

@export_group("Navigation")
## The recipe's navmesh is on the world's navigation map this far around the camera, each body and
## each [NavigationAgent3D]. With 0 it is not.
@export_range(0, 4000, 1, "or_greater", "suffix:m") var navigation_distance := 512.0
@export_flags_3d_navigation var navigation_layers := 1
## What a metre of road costs a path, where one of ground costs 1.
@export_range(0.1, 10.0, 0.05, "or_greater") var road_cost := 0.75
## What a metre of shallow water costs a path.
@export_range(0.1, 10.0, 0.05, "or_greater") var shallows_cost := 3.0

@export_group("The game's own")
## Scenes in place of models or markers, by the name of a prop, a row, a scatter rule or a model.
@export var scenes: Dictionary[String, PackedScene] = {}
## Rows and scatter are scenes this far around the camera and the bodies, and beyond that their
## models. Props are scenes at any distance.
@export_range(0, 2000, 1, "or_greater", "suffix:m") var scene_distance := 300.0
## A [ShaderMaterial] here or below is copied, and given the uniforms of Orogen's own shader.
@export var ground_material: Material
@export var water_material: Material
@export var road_material: Material
## Materials in place of a model's own, by its name.
@export var model_materials: Dictionary[String, Material] = {}

## How far it has got with loading.
var status: OrogenStatus:
	get = _get_status

var _loader := Loader.new()
var _watcher := Watcher.new(_loader)
var _model_shaders: ModelShaders
var _simulation := Simulation.new(_loader)
var _view: View
## The hidden view that is to replace `_view`.
var _next_view: View
var _next_view_due_msec := 0
var _needs_view := false

## The value of `manifest` that was read, and what came of it.
var _opened := ""
var _digest := 0
var _manifest: Manifest
var _settings: Settings
var _settings_digest := 0
var _is_settled := false
var _known_errors := 0
## Whether errors may be left of files that a rebuilt terrain no longer has.
var _has_old_errors := false


func _init() -> void:
	# Its colliders must be there before any body moves.
	process_physics_priority = -1000
	# A child cannot be added while another is getting ready, and may then ask for a height.
	add_child(_simulation, false, INTERNAL_MODE_BACK)


func _process(delta: float) -> void:
	var share := _SHARE_OF_FRAME * 1000.0 * delta
	var milliseconds := clampf(share, _LEAST_MILLISECONDS, _MOST_MILLISECONDS)
	_loader.poll(Deadline.new(milliseconds))
	_catch_up()
	if _is_watched() and _watcher.has_news(Manifest.stream_path(manifest), _digest):
		_read_manifest()
	var was_settled := _is_settled
	_is_settled = _manifest == null or _advance(milliseconds)
	if _is_settled and _has_old_errors:
		_has_old_errors = false
		_loader.prune_failures(Manifest.stream_path(manifest))
	if _is_settled and not was_settled:
		settled.emit()
	if _known_errors != _loader.failures.size():
		_known_errors = _loader.failures.size()
		update_configuration_warnings()


func _physics_process(_delta: float) -> void:
	if _catch_up():
		_simulation.guard_bodies()


func _notification(what: int) -> void:
	if what == NOTIFICATION_PREDELETE:
		_loader.stop()


func _validate_property(property: Dictionary) -> void:
	# Godot's file dialog does not show folders that are hidden from its importer.
	if property.name == "manifest" and Engine.is_editor_hint():
		property.hint = PROPERTY_HINT_ENUM_SUGGESTION
		property.hint_string = ",".join(TerrainFiles.suggestions())


func _get_configuration_warnings() -> PackedStringArray:
	if manifest == "":
		return ["Choose a terrain under Manifest. `orogen build` makes them."]
	return status.errors


## The box around the whole terrain, in its own coordinates.
func get_bounds() -> AABB:
	return _manifest.bounds if _catch_up() else AABB()


## The global height of the highest ground or rock over or under [param point], as its collider has
## it. Roads and props do not count. It is [constant @GDScript.NAN] over a hole and off the terrain.
func height_at(point: Vector3) -> float:
	if not _catch_up():
		return NAN
	var local := to_local(point)
	local.y = _simulation.queries.height_at(Vector2(local.x, local.z))
	return to_global(local).y


## The global height of the first ground, rock or road at or under [param point], which may be in a
## cave or under a bridge. It is [constant @GDScript.NAN] if there is none.
func floor_at(point: Vector3) -> float:
	if not _catch_up():
		return NAN
	var local := to_local(point)
	local.y = _simulation.queries.floor_at(local)
	return to_global(local).y


## The name of the material with the greatest share of the ground at [param point], or "".
func material_at(point: Vector3) -> String:
	var weights := weights_at(point)
	return "" if weights.is_empty() else weights.find_key(weights.values().max())


## Each material's share of the ground at [param point], by its name.
func weights_at(point: Vector3) -> Dictionary[String, float]:
	if not _catch_up():
		return {}
	var local := to_local(point)
	return _simulation.queries.weights_at(Vector2(local.x, local.z))


## Where the props, markers, pieces of rows or scatter called [param placement_name] stand, on the
## whole terrain. A model's front is +Z. For scatter, this reads a file of every tile.
func placements(placement_name: String) -> Array[Transform3D]:
	var found: Array[Transform3D] = []
	if _catch_up():
		for placed: Transform3D in _simulation.queries.placements(placement_name):
			found.append(global_transform * placed)
	return found


## Blocks until there are colliders around [param point], as a ray far from any body needs.
## They stay for this frame at least. Bodies need no such call.
func load_colliders_at(point: Vector3) -> void:
	if _catch_up():
		_simulation.finish([to_local(point)])


func _get_status() -> OrogenStatus:
	var found := OrogenStatus.new()
	found.settled = _is_settled and _opened == manifest
	found.bytes = _loader.bytes + _simulation.colliders.bytes
	found.bytes_read = _loader.bytes_read
	for failure: Reader.Failure in _loader.failures.values():
		found.errors.append(failure.message)
	return found


## Follows changes of the properties, and tells whether there is a terrain.
func _catch_up() -> bool:
	var digest := _digest_settings()
	if digest != _settings_digest or _opened != manifest:
		_settings_digest = digest
		if _opened != manifest:
			_close()
		_read_manifest()
	_simulation.collider_distance = collider_distance
	_simulation.scene_distance = scene_distance
	_simulation.navigation_distance = navigation_distance
	return _manifest != null


func _digest_settings() -> int:
	var materials := [ground_material, water_material, road_material, model_materials]
	var navigation := [navigation_layers, road_cost, shallows_cost]
	return [materials, scenes, render_layers, collision_layer, physics_material, navigation].hash()


func _copy_settings() -> Settings:
	var settings := Settings.new()
	settings.ground_material = ground_material
	settings.water_material = water_material
	settings.road_material = road_material
	settings.model_materials = model_materials.duplicate()
	settings.scenes = scenes.duplicate()
	settings.render_layers = render_layers
	settings.collision_layer = collision_layer
	settings.physics_material = physics_material
	settings.navigation_layers = navigation_layers
	settings.travel_costs = {"road": road_cost, "shallows": shallows_cost}
	return settings


func _is_watched() -> bool:
	var is_packed := OS.has_feature("template") and manifest.begins_with("res://")
	return live_reload and manifest != "" and not is_packed


func _close() -> void:
	if _manifest:
		for part: Node in [_simulation, _view, _next_view]:
			if part:
				remove_child(part)
				part.queue_free()
		_simulation = Simulation.new(_loader)
		add_child(_simulation, false, INTERNAL_MODE_BACK)
	_view = null
	_next_view = null
	_manifest = null
	_opened = manifest
	_watcher = Watcher.new(_loader)
	_loader.failures.clear()
	update_configuration_warnings()


## If it cannot be read, the terrain stays as it was.
func _read_manifest() -> void:
	if manifest == "":
		return
	var path := Manifest.stream_path(manifest)
	var reader := Reader.new()
	var read := Manifest.read(reader, path)
	_digest = reader.digest(path)
	_loader.report(reader)
	if read == null:
		return

	var is_reload := _manifest != null
	_manifest = read
	_settings = _copy_settings()
	_is_settled = false
	_needs_view = true
	_has_old_errors = is_reload
	_simulation.follow(_manifest, _settings)
	if is_reload:
		reloaded.emit()


## Goes on loading, and tells whether all is there.
func _advance(milliseconds: float) -> bool:
	var eye := _eye()
	_simulation.cameras = [eye.position] if eye else []
	var is_simulated := _simulation.advance(milliseconds)
	if eye == null:
		return is_simulated
	if _needs_view:
		_begin_view()

	var view := _next_view if _next_view else _view
	view.pieces.memory_budget = memory_budget * _MEBIBYTE
	view.pieces.pinned = _simulation.scenes.pinned
	view.instances.replaced = _simulation.scenes.replaced
	if _next_view == null:
		view.pieces.account_for(status.bytes)
	var is_drawn := view.advance(eye, _VIEW_SHARES * milliseconds)
	if _next_view and (is_drawn or Time.get_ticks_msec() > _next_view_due_msec):
		_show_next_view()
	return is_simulated and is_drawn


func _begin_view() -> void:
	_needs_view = false
	if _model_shaders == null:
		_model_shaders = ModelShaders.new()
	var view := View.new(Materials.new(_loader, _manifest, _settings, _model_shaders))
	add_child(view, false, INTERNAL_MODE_BACK)
	if _view == null:
		_view = view
		return
	if _next_view:
		_next_view.free()
	else:
		_next_view_due_msec = Time.get_ticks_msec() + _LONGEST_RELOAD_MSEC
	view.visible = false
	_next_view = view


func _show_next_view() -> void:
	_view.free()
	_view = _next_view
	_view.visible = true
	_next_view = null


## It is null without a camera, as on a server.
func _eye() -> Eye:
	var viewer := camera if is_instance_valid(camera) else get_viewport().get_camera_3d()
	if Engine.is_editor_hint():
		# An exported game has no class of this name.
		var viewport: Viewport = Engine.get_singleton(&"EditorInterface").call(
			&"get_editor_viewport_3d"
		)
		viewer = viewport.get_camera_3d()
	if viewer == null or not viewer.is_inside_tree():
		return null
	var eye := Eye.new(viewer, self)
	eye.pixel_error = pixel_error
	eye.view_distance = view_distance
	return eye
