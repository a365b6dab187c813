@tool
## A tile's placements, from JSON or from the binary form.

const Placements := preload("placements.gd")
const Reader := preload("reader.gd")
const Schema := preload("schema.gd")

## In place of a LOD's index: where they stand on the finest ground.
const FINEST := -1

const ENTRY := {
	"position": Schema.TRIPLE,
	"rotation?": Schema.NUMBER,
	"scale": Schema.NUMBER,
	"orientation?": [Schema.NUMBER, 4],
	"variation?": Schema.COUNT,
	"heights?": [Schema.NUMBER],
}
const MAGIC := "OPLC"
const VERSION := 1
const HEADER_BYTES := 28
const LIST_HEADER_BYTES := 16
const HAS_ORIENTATIONS := 1
## About what one takes in memory.
const BYTES_EACH := 80

## What the transforms are relative to.
var origin: Vector3
var lists: Array[List] = []


class List:
	var name: String
	var transforms: Array[Transform3D] = []
	var variations := PackedInt32Array()

	func add(position: Vector3, turn: Quaternion, scale: float, variation: int) -> void:
		var basis := Basis(turn.normalized()) if turn.length_squared() > 0 else Basis.IDENTITY
		transforms.append(Transform3D(basis * scale, position))
		variations.append(variation)


## Those of a file, as they stand on the LOD of index `lod`. There are none after a failure.
static func read(reader: Reader, path: String, lod := FINEST) -> Placements:
	var placements := Placements.new()
	if path.get_extension() == "json":
		placements._read_json(reader, path, lod)
	elif not placements._read_binary(reader.bytes(path), lod):
		reader.fail(path, "is damaged")
	if reader.failures.has(path):
		placements.lists.clear()
	return placements


## As `read`, for a job whose result they are.
static func hold(reader: Reader, path: String) -> Placements:
	var placements := read(reader, path)
	for list: List in placements.lists:
		reader.bytes_held += BYTES_EACH * list.transforms.size()
	return placements


func _read_json(reader: Reader, path: String, lod: int) -> void:
	var parsed: Variant = reader.json(path, {})
	if parsed == null:
		return
	for name: String in parsed:
		if not reader.fits(path, parsed[name], [ENTRY]):
			return
		var list := List.new()
		list.name = name
		for entry: Dictionary in parsed[name]:
			_add_entry(list, entry, lod)
		lists.append(list)


func _add_entry(list: List, entry: Dictionary, lod: int) -> void:
	var position := Schema.vector(entry.position)
	var heights: Array = entry.get("heights", [])
	if lod != FINEST and lod < heights.size():
		position.y = heights[lod]
	var turn := Quaternion(Vector3.UP, deg_to_rad(entry.get("rotation", 0.0)))
	if entry.has("orientation"):
		var parts: Array = entry.orientation
		turn = Quaternion(parts[0], parts[1], parts[2], parts[3])
	list.add(position, turn, entry.scale, entry.get("variation", 0))


func _read_binary(data: PackedByteArray, lod: int) -> bool:
	if data.size() < HEADER_BYTES or data.slice(0, 4) != MAGIC.to_ascii_buffer():
		return false
	if data.decode_u32(4) != VERSION:
		return false
	var levels := data.decode_u32(12)
	origin = data.slice(16, HEADER_BYTES).to_vector3_array()[0]
	var at := HEADER_BYTES
	for _list in data.decode_u32(8):
		at = _read_list(data, at, levels, lod)
		if at < 0:
			return false
	return at == data.size() and Schema.is_in_range(origin)


## Returns where the list ends, or -1 if it is damaged.
func _read_list(data: PackedByteArray, start: int, levels: int, lod: int) -> int:
	if start + 4 > data.size():
		return -1
	var name_end := start + 4 + data.decode_u32(start)
	var header := _padded(name_end)
	if header + LIST_HEADER_BYTES > data.size():
		return -1
	var count := data.decode_u32(header)
	var is_oriented := data.decode_u32(header + 4) & HAS_ORIENTATIONS != 0
	var scale_step := data.decode_float(header + 8)
	var height_step := data.decode_float(header + 12)
	if count > data.size():
		return -1

	var positions_at := header + LIST_HEADER_BYTES
	var scales_at := positions_at + 12 * count
	var turns_at := scales_at + _padded(2 * count)
	var heights_at := turns_at + _padded((8 if is_oriented else 2) * count)
	var variations_at := heights_at + _padded(2 * count * levels)
	var end := variations_at + _padded(count)
	if end > data.size():
		return -1

	var list := List.new()
	list.name = data.slice(start + 4, name_end).get_string_from_utf8()
	var positions := data.slice(positions_at, scales_at).to_vector3_array()
	for index in count:
		var position := positions[index]
		if lod != FINEST and lod < levels:
			position.y += height_step * data.decode_s16(heights_at + 2 * (index * levels + lod))
		var turn := (
			_orientation(data, turns_at + 8 * index)
			if is_oriented
			else Quaternion(Vector3.UP, TAU * data.decode_u16(turns_at + 2 * index) / 65536.0)
		)
		var scale := scale_step * data.decode_u16(scales_at + 2 * index)
		if not (Schema.is_in_range(position) and absf(scale) <= Schema.LARGEST):
			return -1
		list.add(position, turn, scale, data[variations_at + index])
	lists.append(list)
	return end


static func _orientation(data: PackedByteArray, at: int) -> Quaternion:
	var x := data.decode_s16(at)
	var y := data.decode_s16(at + 2)
	var z := data.decode_s16(at + 4)
	var w := data.decode_s16(at + 6)
	return Quaternion(x, y, z, w)


static func _padded(length: int) -> int:
	return (length + 3) & ~3
