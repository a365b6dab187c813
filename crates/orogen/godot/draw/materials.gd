@tool
## Makes the materials of one view, from Orogen's shaders or the game's own.

const Asset := preload("../load/asset.gd")
const GltfMaterial := preload("../read/gltf_material.gd")
const Loader := preload("../load/loader.gd")
const Manifest := preload("../read/manifest.gd")
const ModelShaders := preload("model_shaders.gd")
const Settings := preload("../settings.gd")
const Surfaces := preload("surfaces.gd")
const Tile := preload("../read/tile.gd")

const GROUND := preload("../shaders/ground.gdshader")
const HORIZON := preload("../shaders/horizon.gdshader")
const ROAD := preload("../shaders/road.gdshader")
const WATER := preload("../shaders/water.gdshader")

## The finest scale of a surface repeats exactly after so many of its sizes.
const PERIOD := 1024.0

var loader: Loader
var manifest: Manifest
var settings: Settings

var _model_shaders: ModelShaders
var _surfaces: Surfaces
var _surface_arrays: Asset
var _awaiting_surfaces: Array[ShaderMaterial] = []
var _palette: Dictionary[StringName, Variant]


func _init(with_loader: Loader, of: Manifest, chosen: Settings, shaders: ModelShaders) -> void:
	loader = with_loader
	manifest = of
	settings = chosen
	_model_shaders = shaders
	_surfaces = Surfaces.new(manifest)
	_palette = palette(manifest, _surfaces)
	# Godot compiles a shader when it is first asked for, which should not be in mid-flight.
	for shader: Shader in [GROUND, HORIZON, ROAD, WATER]:
		shader.get_rid()


## The uniforms that describe the ground's materials.
static func palette(of: Manifest, surfaces: Surfaces) -> Dictionary[StringName, Variant]:
	var colors := PackedVector3Array()
	var means := PackedVector4Array()
	var layouts := PackedVector4Array()
	for material: Manifest.GroundMaterial in of.materials:
		colors.append(Vector3(material.color.r, material.color.g, material.color.b))
		means.append(Surfaces.mean(material.surface))
		layouts.append(surfaces.layout(material.surface))
	return {&"material_colors": colors, &"material_means": means, &"material_layouts": layouts}


## For each material, `origin` less whole periods: x and z along u, and z along v.
static func offsets(of: Manifest, origin: Vector3) -> PackedVector3Array:
	var reduced := PackedVector3Array()
	for material: Manifest.GroundMaterial in of.materials:
		var size := material.surface.size if material.surface else Vector2.ONE
		var along_u := PERIOD * size.x
		var along_v := PERIOD * size.y
		reduced.append(
			Vector3(fmod(origin.x, along_u), fmod(origin.z, along_u), fmod(origin.z, along_v))
		)
	return reduced


## Hands the surfaces to the materials that wait for them, and tells whether none waits.
func advance() -> bool:
	if _surface_arrays and _surface_arrays.is_done:
		for material: ShaderMaterial in _awaiting_surfaces:
			_assign(material, _surface_arrays.value)
		_awaiting_surfaces.clear()
	return _awaiting_surfaces.is_empty()


## That of ground or rock, in place of `source`. `maps` has the tile's textures by their uniforms,
## and `origin` is that of its mesh.
func ground(
	source: GltfMaterial, tile: Tile, origin: Vector3, maps: Dictionary[StringName, Variant]
) -> Material:
	var corner := tile.bounds.position - origin
	var splats: Texture2DArray = maps.get(&"splat_maps")
	var uniforms: Dictionary[StringName, Variant] = {
		&"origin": origin,
		&"map_area": Vector4(corner.x, corner.z, tile.bounds.size.x, tile.bounds.size.z),
		&"splat_count": splats.get_layers() if splats else 0,
		&"has_color_map": maps.has(&"color_map"),
		&"has_shade_map": maps.has(&"shade_map"),
		&"has_normal_map": maps.has(&"normal_map") and not source.is_rock,
		&"is_rock": source.is_rock,
		&"rock_materials": source.rock_materials,
		&"material_offsets": offsets(manifest, origin),
	}
	uniforms.merge(maps)
	uniforms.merge(_palette)
	var material := _make(settings.ground_material, GROUND, uniforms)
	if splats:
		_give_surfaces(material)
	return material


## `origin` is that of its mesh.
func water(origin: Vector3, is_horizon: bool) -> Material:
	return _make(settings.water_material, HORIZON if is_horizon else WATER, {&"origin": origin})


## That of a road with a surface, or the game's own. For any other road it is null.
func road(source: GltfMaterial) -> Material:
	var surface: Manifest.Surface = manifest.surfaces.get(source.surface)
	if surface == null and settings.road_material == null:
		return null
	var mean := Surfaces.mean(surface)
	var color: Vector4 = mean if surface else source.uniforms[&"color_factor"]
	var uniforms: Dictionary[StringName, Variant] = {
		&"road_color": source.tint * Vector3(color.x, color.y, color.z),
		&"road_mean": mean,
		&"road_layout": _surfaces.layout(surface),
	}
	var material := _make(settings.road_material, ROAD, uniforms)
	if surface:
		_give_surfaces(material)
	return material


## A glTF material, with more `defines` and `uniforms`. `own` is the game's in its place, or null.
func gltf(
	source: GltfMaterial,
	own: Material,
	defines: PackedStringArray,
	uniforms: Dictionary[StringName, Variant]
) -> Material:
	uniforms.merge(source.uniforms)
	return _make(own, _model_shaders.variant(source.defines + defines), uniforms)


func _give_surfaces(material: Material) -> void:
	if material is not ShaderMaterial or manifest.surfaces.is_empty():
		return
	if _surface_arrays == null:
		_surface_arrays = loader.request_drawn(_surfaces.key, _surfaces.work())
	_awaiting_surfaces.append(material)
	advance()


## A shader of the game's gets the same uniforms as Orogen's would.
static func _make(
	own: Material, shader: Shader, uniforms: Dictionary[StringName, Variant]
) -> Material:
	if own and own is not ShaderMaterial:
		return own
	var material: ShaderMaterial = own.duplicate() if own else ShaderMaterial.new()
	if own == null:
		material.shader = shader
	_assign(material, uniforms)
	return material


static func _assign(material: ShaderMaterial, uniforms: Dictionary[StringName, Variant]) -> void:
	for name: StringName in uniforms:
		material.set_shader_parameter(name, uniforms[name])
