@tool
extends Node3D
## A tile at one level of detail, or a far tile, with its water and its roads.

const Asset := preload("../load/asset.gd")
const Cluster := preload("cluster.gd")
const Deadline := preload("../load/deadline.gd")
const Drawable := preload("drawable.gd")
const GltfMaterial := preload("../read/gltf_material.gd")
const Listing := preload("../read/listing.gd")
const Materials := preload("materials.gd")
const Tile := preload("../read/tile.gd")
const Uploads := preload("uploads.gd")

var tile: Tile
var lod: Tile.Lod
var is_ready := false
## Its placements, once it is ready.
var clusters: Array[Cluster] = []

var _materials: Materials
var _ground: Drawable
var _roads: Drawable
var _water: Asset
var _clusters: Asset
var _maps: Dictionary[StringName, Asset] = {}
## They must outlive their instances, or Godot logs an error when it frees one that is new.
var _surface_materials: Array[Material] = []


func _init(materials: Materials, of_tile: Tile, at_lod: Tile.Lod) -> void:
	_materials = materials
	tile = of_tile
	lod = at_lod
	visible = false
	name = "level%d_x%d_z%d_lod%d" % [tile.level, tile.address.x, tile.address.z, lod.index]

	var loader := materials.loader
	if lod.file:
		_ground = Drawable.new(materials, Uploads.shape(loader, lod.file), [lod.normal_map])
		_request_maps()
	if tile.roads:
		_roads = Drawable.new(materials, Uploads.shape(loader, tile.roads), [])
	if tile.water:
		_water = Uploads.shape(loader, tile.water)
	if tile.placements:
		_clusters = Cluster.request(loader, tile, lod)


## Makes its nodes once all has loaded and there is time, and tells whether it can be shown.
func prepare(deadline: Deadline) -> bool:
	if not is_ready and not deadline.has_passed() and _is_loaded():
		_add_ground()
		_add_roads()
		if _water:
			add_water(self, _water.value, _materials, false)
		if _clusters:
			clusters = _clusters.value
		is_ready = true
	return is_ready


func has_faulty_ground() -> bool:
	return is_ready and _ground != null and _ground.shape() == null


## The assets that it holds. The LODs of a tile share many.
func assets() -> Array[Asset]:
	var held: Array[Asset] = _maps.values()
	for drawable: Drawable in [_ground, _roads]:
		if drawable:
			held.append_array(drawable.assets)
	for asset: Asset in [_water, _clusters]:
		if asset:
			held.append(asset)
	return held


static func add_water(
	parent: Node, shape: Uploads.Shape, materials: Materials, is_horizon: bool
) -> void:
	var instance := _add_mesh(parent, "water", shape, materials.settings.render_layers)
	if instance:
		instance.material_override = materials.water(shape.origin, is_horizon)
		instance.cast_shadow = GeometryInstance3D.SHADOW_CASTING_SETTING_OFF


func _has_maps() -> bool:
	return tile.color != null or not tile.splats.is_empty()


func _request_maps() -> void:
	if not _has_maps():
		return
	var files: Dictionary[StringName, Listing.File] = {
		&"color_map": tile.color, &"shade_map": tile.shade, &"normal_map": lod.normal_map
	}
	for uniform: StringName in files:
		if files[uniform]:
			_maps[uniform] = Uploads.texture(_materials.loader, files[uniform])
	if not tile.splats.is_empty():
		_maps[&"splat_maps"] = Uploads.splats(_materials.loader, tile.splats)


func _is_loaded() -> bool:
	if _ground and not _ground.is_done(not _has_maps()):
		return false
	if _roads and not _roads.is_done(true):
		return false
	return assets().all(func(asset: Asset) -> bool: return asset.is_done)


func _add_ground() -> void:
	var shape := _ground.shape() if _ground else null
	var instance := _add_mesh(self, "ground", shape, _materials.settings.render_layers)
	if instance == null:
		return
	var maps: Dictionary[StringName, Variant] = {}
	for uniform: StringName in _maps:
		if _maps[uniform].value != null:
			maps[uniform] = _maps[uniform].value
	for index in shape.materials.size():
		var source := shape.materials[index]
		if _has_maps() or _materials.settings.ground_material:
			_set_material(instance, index, _materials.ground(source, tile, shape.origin, maps))
		else:
			_set_material(instance, index, _ground.material(source))
		if source.is_rock:
			# A cave's roof has its back to the sun, and the hill over it may not be loaded.
			instance.cast_shadow = GeometryInstance3D.SHADOW_CASTING_SETTING_DOUBLE_SIDED


func _add_roads() -> void:
	var shape := _roads.shape() if _roads else null
	var instance := _add_mesh(self, "roads", shape, _materials.settings.render_layers)
	if instance == null:
		return
	for index in shape.materials.size():
		var source := shape.materials[index]
		var material := _materials.road(source)
		_set_material(instance, index, material if material else _roads.material(source))


func _set_material(instance: MeshInstance3D, surface: int, material: Material) -> void:
	instance.set_surface_override_material(surface, material)
	_surface_materials.append(material)


static func _add_mesh(
	parent: Node, label: String, shape: Uploads.Shape, layers: int
) -> MeshInstance3D:
	if shape == null or shape.materials.is_empty():
		return null
	var instance := MeshInstance3D.new()
	instance.name = label
	instance.mesh = shape.mesh
	instance.position = shape.origin
	instance.layers = layers
	parent.add_child(instance)
	return instance
