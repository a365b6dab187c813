@tool
## The JSON and the buffer of one of Orogen's `.glb` or `.gltf` files, and its accessors.

const GltfDocument := preload("gltf_document.gd")
const GltfMaterial := preload("gltf_material.gd")
const Reader := preload("reader.gd")
const Schema := preload("schema.gd")

const ACCESSOR := {
	"bufferView": Schema.COUNT,
	"byteOffset?": Schema.COUNT,
	"componentType": Schema.COUNT,
	"count": Schema.COUNT,
	"normalized?": TYPE_BOOL,
	"type": Schema.TEXT,
}
const ATTRIBUTES := {
	"POSITION": Schema.COUNT,
	"NORMAL?": Schema.COUNT,
	"TANGENT?": Schema.COUNT,
	"TEXCOORD_0?": Schema.COUNT,
	"TEXCOORD_1?": Schema.COUNT,
	"COLOR_0?": Schema.COUNT,
}
const PRIMITIVE := {"attributes": ATTRIBUTES, "indices": Schema.COUNT, "material?": Schema.COUNT}
const SCHEMA := {
	"accessors?": [ACCESSOR],
	"bufferViews?": [{"byteOffset?": Schema.COUNT, "byteStride?": Schema.COUNT}],
	"buffers?": [{"uri?": Schema.TEXT}],
	"extensionsRequired?": [Schema.TEXT],
	"images?": [{"uri": Schema.TEXT}],
	"materials?": [GltfMaterial.SCHEMA],
	"meshes?": [{"primitives": [PRIMITIVE]}],
	"nodes": [{"mesh?": Schema.COUNT, "translation?": Schema.TRIPLE, "scale?": Schema.TRIPLE}],
	"samplers?": [{"wrapS?": Schema.COUNT}],
	"textures?": [{"source": Schema.COUNT, "sampler?": Schema.COUNT}],
}

const GLB_MAGIC := 0x46546c67
const GLB_JSON_START := 20
const CHUNK_HEADER_BYTES := 8

const BYTE := 5120
const UNSIGNED_BYTE := 5121
const SHORT := 5122
const UNSIGNED_SHORT := 5123
const UNSIGNED_INT := 5125
const FLOAT := 5126
const COMPONENT_BYTES := {
	BYTE: 1, UNSIGNED_BYTE: 1, SHORT: 2, UNSIGNED_SHORT: 2, UNSIGNED_INT: 4, FLOAT: 4
}
const GREATEST := {BYTE: 127.0, UNSIGNED_BYTE: 255.0, SHORT: 32767.0, UNSIGNED_SHORT: 65535.0}
const COMPONENTS := {"SCALAR": 1, "VEC2": 2, "VEC3": 3, "VEC4": 4}

var path: String
var json: Dictionary

var _buffer: PackedByteArray


## Where an accessor's numbers lie in the buffer.
class Layout:
	var type: int
	var count: int
	var components: int
	var start: int
	var stride: int
	var end: int
	## What makes a stored number its value.
	var factor := 1.0


## It is null after a failure.
static func read(reader: Reader, from: String) -> GltfDocument:
	var data := reader.bytes(from)
	var document := GltfDocument.new()
	document.path = from
	if from.get_extension() == "glb":
		data = document._split(data)
	var parsed: Variant = reader.parse(from, data, SCHEMA)
	if parsed == null:
		return null
	document.json = parsed
	return document


## The entry of the list `field` at `index`. It is empty if there is none.
func entry(field: String, index: int) -> Dictionary:
	var entries: Array = json.get(field, [])
	return entries[index] if index >= 0 and index < entries.size() else {}


## The path of the image or the buffer that `fields` describe.
func path_of(fields: Dictionary) -> String:
	var uri: String = fields.uri
	return path.get_base_dir().path_join(uri.uri_file_decode()).simplify_path()


## The paths of the images and the buffers that lie in other files.
func dependencies() -> PackedStringArray:
	var paths := PackedStringArray()
	for fields: Dictionary in json.get("images", []) + json.get("buffers", []):
		if fields.has("uri"):
			paths.append(path_of(fields))
	return paths


## The file that holds the accessors' numbers.
func buffer_path() -> String:
	var buffer := entry("buffers", 0)
	return path_of(buffer) if buffer.has("uri") else path


## Makes the accessors readable, and tells whether it could.
func load_buffer(reader: Reader) -> bool:
	if "EXT_meshopt_compression" in json.get("extensionsRequired", []):
		# It holds for all of a terrain's meshes, and is said once.
		var help := "Remove `compress: true` from the recipe's `output`"
		reader.fail(path.get_base_dir(), "has compressed meshes, which Godot cannot read", help)
		return false
	if buffer_path() != path:
		_buffer = reader.bytes(buffer_path())
	return not reader.failures.has(buffer_path())


## An accessor as `width` 32-bit floats an item, filled up with ones. It is empty if it is faulty.
func floats(accessor: int, width: int) -> PackedByteArray:
	var layout := _layout(accessor)
	if layout == null:
		return PackedByteArray()
	if layout.type == FLOAT and layout.components == width and layout.stride == 4 * width:
		return _buffer.slice(layout.start, layout.end)

	var values := PackedFloat32Array()
	values.resize(layout.count * width)
	values.fill(1.0)
	for component in mini(layout.components, width):
		var at: int = layout.start + component * COMPONENT_BYTES[layout.type]
		for index in range(component, values.size(), width):
			values[index] = layout.factor * _number(layout.type, at)
			at += layout.stride
	return values.to_byte_array()


## An accessor of indices. It is empty if it is faulty, or any is `vertices` or more.
func indices(accessor: int, vertices: int) -> PackedInt32Array:
	var layout := _layout(accessor)
	var values := PackedInt32Array()
	if layout == null or layout.type not in [UNSIGNED_SHORT, UNSIGNED_INT]:
		return values
	values.resize(layout.count)
	var is_short := layout.type == UNSIGNED_SHORT
	var at := layout.start
	for index in layout.count:
		var value := _buffer.decode_u16(at) if is_short else _buffer.decode_u32(at)
		if value >= vertices:
			return PackedInt32Array()
		values[index] = value
		at += layout.stride
	return values


## Keeps the buffer of a GLB, and returns its JSON.
func _split(data: PackedByteArray) -> PackedByteArray:
	if data.size() < GLB_JSON_START or data.decode_u32(0) != GLB_MAGIC:
		return PackedByteArray()
	if data.decode_u32(8) != data.size():
		return PackedByteArray()
	var json_end := GLB_JSON_START + data.decode_u32(12)
	_buffer = data.slice(mini(json_end + CHUNK_HEADER_BYTES, data.size()))
	return data.slice(GLB_JSON_START, json_end)


func _layout(accessor: int) -> Layout:
	var fields := entry("accessors", accessor)
	var view := entry("bufferViews", fields.get("bufferView", -1))
	if view.is_empty():
		return null
	var layout := Layout.new()
	layout.type = fields.componentType
	layout.count = fields.count
	layout.components = COMPONENTS.get(fields.type, 0)
	var item_bytes: int = layout.components * COMPONENT_BYTES.get(layout.type, 0)
	layout.start = view.get("byteOffset", 0) + fields.get("byteOffset", 0)
	layout.stride = view.get("byteStride", item_bytes)
	layout.end = layout.start + (layout.count - 1) * layout.stride + item_bytes
	if fields.get("normalized", false):
		layout.factor = 1.0 / GREATEST.get(layout.type, 1.0)
	var is_sound := item_bytes > 0 and layout.stride >= item_bytes and layout.count > 0
	return layout if is_sound and layout.end <= _buffer.size() else null


func _number(type: int, at: int) -> float:
	match type:
		UNSIGNED_SHORT:
			return _buffer.decode_u16(at)
		BYTE:
			return _buffer.decode_s8(at)
		SHORT:
			return _buffer.decode_s16(at)
		UNSIGNED_BYTE:
			return _buffer[at]
	return _buffer.decode_float(at)
