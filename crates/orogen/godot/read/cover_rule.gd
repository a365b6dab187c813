@tool
## A rule of cover, which places its instances as "Placing" in Orogen's docs/spec/runtime.md
## specifies.

const Schema := preload("schema.gd")

const SCHEMA := {
	"name": Schema.TEXT,
	"model": Schema.TEXT,
	"variations": Vector2(0, 256),
	"seed": Schema.COUNT,
	"cell": Vector2(0.04, Schema.LARGEST),
	"texel": [Schema.POSITIVE, 2],
	"scale": Schema.PAIR,
	"align": Schema.NUMBER,
	"range": Vector2(1, 2000),
	"ground_color": Schema.NUMBER,
}
const WORD := 0xffffffff
const CHANNELS := 3

var name: String
var model: String
var align: float
## The rule's `range`.
var reach: float
var ground_color: float
## It changes whenever the rule does.
var key: String

var _variations: int
var _seed: int
var _cell: float
var _texel: PackedFloat64Array
var _scale: PackedFloat64Array


class DensityMap:
	## The number of its first texel, from the world's origin.
	var first: Vector2i
	var size: Vector2i
	## In RGB.
	var pixels: PackedByteArray


class Instance:
	## A `Vector2` would round these to 32 bits.
	var x: float
	var z: float
	## Degrees about +Y.
	var rotation: float
	var scale: float
	var variation: int
	## From 0 up to 1. The lower it is, the farther away it is drawn.
	var rank: float


func _init(fields: Dictionary) -> void:
	name = fields.name
	model = fields.model
	align = fields.align
	reach = fields["range"]
	ground_color = fields.ground_color
	key = JSON.stringify(fields)
	_variations = fields.variations
	_seed = fields["seed"]
	_cell = fields.cell
	_texel = fields.texel
	_scale = fields.scale


## The map in `image`, of a tile whose least x and z are `corner`.
func density_map(image: Image, corner: Vector2) -> DensityMap:
	image.convert(Image.FORMAT_RGB8)
	var map := DensityMap.new()
	map.first = Vector2i(roundi(corner.x / _texel[0]), roundi(corner.y / _texel[1]))
	map.size = image.get_size()
	map.pixels = image.get_data()
	return map


## The rank below which an instance shows at `distance` metres.
func highest_rank(distance: float) -> float:
	return (reach / maxf(distance, 1e-3) - 1.0) / 3.0


## Those of the map whose x and z are at least `from` and less than `to`, by rows of cells.
func instances(map: DensityMap, from: Vector2, to: Vector2) -> Array[Instance]:
	var columns := range(floori(maxf(from.x, 0.0) / _cell), floori(to.x / _cell) + 1)
	var rows := range(floori(maxf(from.y, 0.0) / _cell), floori(to.y / _cell) + 1)
	var column_hashes := PackedInt64Array()
	for column: int in columns:
		column_hashes.append(_hash(_seed ^ column))

	var found: Array[Instance] = []
	for row: int in rows:
		for index in columns.size():
			var column: int = columns[index]
			var a := _hash(column_hashes[index] ^ row)
			var x := (column + (a & 0xffff) / 65536.0) * _cell
			var z := (row + (a >> 16) / 65536.0) * _cell
			if x < from.x or x >= to.x or z < from.y or z >= to.y:
				continue
			var b := _hash(a)
			if 255 * (b & 0xffff) < _density_at(map, x, z):
				found.append(_instance(x, z, b))
	return found


func _instance(x: float, z: float, b: int) -> Instance:
	var c := _hash(b)
	var instance := Instance.new()
	instance.x = x
	instance.z = z
	instance.rotation = 360.0 * (c & 0xfff) / 4096.0
	instance.scale = _scale[0] + (_scale[1] - _scale[0]) * (c >> 12 & 0xfff) / 4096.0
	instance.variation = (c >> 24) * _variations >> 8
	instance.rank = (b >> 16) / 65536.0
	return instance


## From 0 to 255 × 65536. It is 0 in a closed patch, and off the map.
func _density_at(map: DensityMap, x: float, z: float) -> int:
	var p := floori(x / _texel[0] * 256.0)
	var q := floori(z / _texel[1] * 256.0)
	var column := (p >> 8) - map.first.x
	var row := (q >> 8) - map.first.y
	if column < 0 or column >= map.size.x - 1 or row < 0 or row >= map.size.y - 1:
		return 0

	var u := p & 255
	var v := q & 255
	var pixels := map.pixels
	var own := CHANNELS * (row * map.size.x + column)
	var patches := pixels[own + 1] + 256 * pixels[own + 2]
	if (patches >> ((u >> 6) + 4 * (v >> 6))) & 1 == 0:
		return 0

	var below := own + CHANNELS * map.size.x
	var north := pixels[own] * (256 - u) + pixels[own + CHANNELS] * u
	var south := pixels[below] * (256 - u) + pixels[below + CHANNELS] * u
	return north * (256 - v) + south * v


static func _hash(word: int) -> int:
	word = ((word ^ (word >> 16)) * 0x21f0aaad) & WORD
	word = ((word ^ (word >> 15)) * 0x735a2d97) & WORD
	return word ^ (word >> 15)
