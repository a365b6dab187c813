@tool
## The triangles of one of Orogen's glTF files, as Godot's mesh arrays.

const Geometry := preload("geometry.gd")
const GltfDocument := preload("gltf_document.gd")
const GltfMaterial := preload("gltf_material.gd")
const Reader := preload("reader.gd")
const Schema := preload("schema.gd")

## The floats of each attribute.
const WIDTHS := {
	"POSITION": 3, "NORMAL": 3, "TANGENT": 4, "TEXCOORD_0": 2, "TEXCOORD_1": 2, "COLOR_0": 4
}

## What the vertices are relative to.
var origin: Vector3
var primitives: Array[Primitive] = []


class Primitive:
	## That of its material.
	var name: String
	var vertices: PackedVector3Array
	## Clockwise, as Godot's fronts are.
	var indices: PackedInt32Array
	## All attributes, for `ArrayMesh`. Colours are in sRGB, since a mesh keeps only 8 bits of them.
	var arrays := []
	var material: GltfMaterial


## It is null after a failure. Without `is_drawn`, only positions are read.
static func read(reader: Reader, path: String, is_drawn: bool) -> Geometry:
	var document := GltfDocument.read(reader, path)
	if document == null or not document.load_buffer(reader):
		return null
	var geometry := Geometry.new()
	geometry.origin = _translation(document.entry("nodes", 0))
	for node: Dictionary in document.json.nodes:
		var scale := Basis.from_scale(Schema.vector(node.get("scale", [1, 1, 1])))
		var transform := Transform3D(scale, _translation(node) - geometry.origin)
		var mesh := document.entry("meshes", node.get("mesh", -1))
		for fields: Dictionary in mesh.get("primitives", []):
			geometry.primitives.append(_primitive(document, fields, transform, is_drawn))
	if geometry.primitives.has(null):
		reader.fail(document.buffer_path(), "has damaged vertices or indices")
		return null
	return geometry


## Whether a triangle's front is seen from above.
static func faces_up(a: Vector3, b: Vector3, c: Vector3) -> bool:
	return (c - a).cross(b - a).y > 0.0


## Makes the vertices relative to zero, as a model's must be.
func drop_origin() -> void:
	for primitive: Primitive in primitives:
		primitive.vertices = Transform3D(Basis.IDENTITY, origin) * primitive.vertices
		primitive.arrays[Mesh.ARRAY_VERTEX] = primitive.vertices
	origin = Vector3.ZERO


## Three corners for each triangle, in the order of the primitives.
func faces() -> PackedVector3Array:
	var corners := PackedVector3Array()
	for primitive: Primitive in primitives:
		var vertices := primitive.vertices
		for index in primitive.indices:
			corners.append(vertices[index])
	return corners


static func _translation(node: Dictionary) -> Vector3:
	return Schema.vector(node.get("translation", [0, 0, 0]))


static func _primitive(
	document: GltfDocument, fields: Dictionary, transform: Transform3D, is_drawn: bool
) -> Primitive:
	var attributes: Dictionary = fields.attributes
	var material := document.entry("materials", fields.get("material", -1))
	var primitive := Primitive.new()
	primitive.name = material.get("name", "")
	primitive.vertices = transform * document.floats(attributes.POSITION, 3).to_vector3_array()
	primitive.indices = document.indices(fields.indices, primitive.vertices.size())
	if primitive.indices.is_empty() or primitive.indices.size() % 3 != 0:
		return null
	for vertex in primitive.vertices:
		if not Schema.is_in_range(vertex):
			return null
	primitive.indices.reverse()
	primitive.arrays.resize(Mesh.ARRAY_MAX)
	primitive.arrays[Mesh.ARRAY_VERTEX] = primitive.vertices
	primitive.arrays[Mesh.ARRAY_INDEX] = primitive.indices
	if not is_drawn:
		return primitive

	for name: String in attributes:
		if name == "POSITION" or not WIDTHS.has(name):
			continue
		var floats := document.floats(attributes[name], WIDTHS[name])
		if floats.size() != 4 * WIDTHS[name] * primitive.vertices.size():
			return null
		_set_attribute(primitive.arrays, name, floats)
	primitive.material = GltfMaterial.new(material, _textures(document))
	return primitive


static func _set_attribute(arrays: Array, name: String, floats: PackedByteArray) -> void:
	match name:
		"NORMAL":
			arrays[Mesh.ARRAY_NORMAL] = floats.to_vector3_array()
		"TANGENT":
			arrays[Mesh.ARRAY_TANGENT] = floats.to_float32_array()
		"TEXCOORD_0":
			arrays[Mesh.ARRAY_TEX_UV] = floats.to_vector2_array()
		"TEXCOORD_1":
			arrays[Mesh.ARRAY_TEX_UV2] = floats.to_vector2_array()
		"COLOR_0":
			arrays[Mesh.ARRAY_COLOR] = _encoded(floats.to_color_array())


static func _encoded(colors: PackedColorArray) -> PackedColorArray:
	# A mesh rounds down.
	var half_step := Color(1, 1, 1, 1) / 510.0
	for index in colors.size():
		colors[index] = colors[index].linear_to_srgb() + half_step
	return colors


static func _textures(document: GltfDocument) -> Array[Dictionary]:
	var textures: Array[Dictionary] = []
	for fields: Dictionary in document.json.get("textures", []):
		var image := document.entry("images", fields.source)
		if image.is_empty():
			break
		var sampler := document.entry("samplers", fields.get("sampler", -1))
		textures.append({"path": document.path_of(image), "wrap": sampler.get("wrapS", 0)})
	return textures
