@tool
## A mesh that is loading, and then the images that its own glTF materials name.

const Asset := preload("../load/asset.gd")
const CoverRule := preload("../read/cover_rule.gd")
const GltfMaterial := preload("../read/gltf_material.gd")
const Listing := preload("../read/listing.gd")
const Materials := preload("materials.gd")
const Uploads := preload("uploads.gd")

## The mesh's asset, and those of its images.
var assets: Array[Asset] = []

var _materials: Materials
var _images: Dictionary[String, Asset] = {}
var _known_files: Dictionary[String, Listing.File] = {}


## `files` are images that it may name, whose changes it should follow.
func _init(materials: Materials, shape_asset: Asset, files: Array[Listing.File]) -> void:
	_materials = materials
	assets.append(shape_asset)
	for file: Listing.File in files:
		if file:
			_known_files[file.path.simplify_path()] = file


## It is null while it loads, and after a failure.
func shape() -> Uploads.Shape:
	return assets[0].value


## Whether the mesh is done. With `needs_images` so must they be, other than those of surfaces.
func is_done(needs_images: bool) -> bool:
	if needs_images and shape():
		for source: GltfMaterial in shape().materials:
			if source.surface == "":
				_request_images(source)
	return assets.all(func(asset: Asset) -> bool: return asset.is_done)


## One of the mesh's own materials, or `own` in its place. `rule` is given for cover.
func material(source: GltfMaterial, own: Material = null, rule: CoverRule = null) -> Material:
	var defines := PackedStringArray()
	var uniforms: Dictionary[StringName, Variant] = {}
	for uniform: StringName in source.images:
		var image: Asset = _images.get(source.images[uniform])
		uniforms[uniform] = image.value if image else null
	uniforms[&"has_normal_map"] = uniforms.get(&"normal_map") != null
	if rule:
		defines.append("COVER")
		uniforms[&"cover_range"] = rule.reach
		uniforms[&"cover_align"] = rule.align
		uniforms[&"cover_ground_color"] = rule.ground_color
	return _materials.gltf(source, own, defines, uniforms)


func _request_images(source: GltfMaterial) -> void:
	for path: String in source.images.values():
		if _images.has(path):
			continue
		var file: Listing.File = _known_files.get(path)
		if file == null:
			file = Listing.new(path.get_base_dir(), {}).file(path.get_file())
		_images[path] = Uploads.texture(_materials.loader, file)
		assets.append(_images[path])
