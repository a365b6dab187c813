@tool
## A glTF material, in the terms of `shaders/model.gdshaderinc`.

const Schema := preload("schema.gd")

const TEXTURE := {
	"index": Schema.COUNT,
	"texCoord?": Schema.COUNT,
	"extensions?": {"KHR_texture_transform?": {"scale?": Schema.PAIR}},
}
const PBR := {
	"baseColorFactor?": [Schema.NUMBER, 4],
	"baseColorTexture?": TEXTURE,
	"metallicFactor?": Schema.NUMBER,
	"roughnessFactor?": Schema.NUMBER,
	"metallicRoughnessTexture?": TEXTURE,
}
const SCHEMA := {
	"name?": Schema.TEXT,
	"pbrMetallicRoughness?": PBR,
	"normalTexture?": TEXTURE,
	"occlusionTexture?": TEXTURE,
	"emissiveTexture?": TEXTURE,
	"emissiveFactor?": Schema.TRIPLE,
	"alphaMode?": Schema.TEXT,
	"alphaCutoff?": Schema.NUMBER,
	"doubleSided?": TYPE_BOOL,
	"extras?": {"surface?": Schema.TEXT, "tint?": Schema.TRIPLE, "rock?": [Schema.COUNT]},
}
const CLAMP_TO_EDGE := 33071

## The shader's switches.
var defines := PackedStringArray()
var uniforms: Dictionary[StringName, Variant] = {}
## The path of each image, by its uniform.
var images: Dictionary[StringName, String] = {}
## The name of a road's surface, or "".
var surface: String
var tint: Vector3
var is_rock: bool
## The numbers of the materials of its walls and its floors, or -1 if the terrain has none.
var rock_materials := -Vector2i.ONE


## `textures` has the `path` of each of the file's textures, and the `wrap` of its sampler.
func _init(fields: Dictionary, textures: Array[Dictionary]) -> void:
	var extras: Dictionary = fields.get("extras", {})
	surface = extras.get("surface", "")
	tint = Schema.vector(extras.get("tint", [1, 1, 1]))
	is_rock = extras.has("rock")
	var rock: Array = extras.get("rock", [])
	if rock.size() == 2:
		rock_materials = Vector2i(rock[0], rock[1])

	var pbr: Dictionary = fields.get("pbrMetallicRoughness", {})
	var color: Array = pbr.get("baseColorFactor", [1, 1, 1, 1])
	uniforms[&"color_factor"] = Vector4(color[0], color[1], color[2], color[3])
	uniforms[&"metallic_factor"] = pbr.get("metallicFactor", 1.0)
	uniforms[&"roughness_factor"] = pbr.get("roughnessFactor", 1.0)
	uniforms[&"emissive_factor"] = Schema.vector(fields.get("emissiveFactor", [0, 0, 0]))
	uniforms[&"cutoff"] = fields.get("alphaCutoff", 0.5)
	if fields.get("alphaMode") in ["MASK", "BLEND"]:
		defines.append(fields.alphaMode)
	if fields.get("doubleSided", false):
		defines.append("DOUBLE_SIDED")

	_add_image("color", pbr.get("baseColorTexture", {}), textures)
	_add_image("metallic_roughness", pbr.get("metallicRoughnessTexture", {}), textures)
	_add_image("normal", fields.get("normalTexture", {}), textures)
	_add_image("occlusion", fields.get("occlusionTexture", {}), textures)
	_add_image("emissive", fields.get("emissiveTexture", {}), textures)


func _add_image(role: String, info: Dictionary, textures: Array[Dictionary]) -> void:
	var index: int = info.get("index", textures.size())
	if index >= textures.size():
		return
	images[role + "_map"] = textures[index].path
	if role not in ["color", "normal"]:
		return
	var extensions: Dictionary = info.get("extensions", {})
	var transform: Dictionary = extensions.get("KHR_texture_transform", {})
	var scale: Array = transform.get("scale", [1, 1])
	var is_clamped: bool = textures[index].wrap == CLAMP_TO_EDGE
	var uv_set: float = info.get("texCoord", 0)
	uniforms[role + "_mapping"] = Vector4(scale[0], scale[1], uv_set, float(is_clamped))
