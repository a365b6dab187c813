@tool
## A node of the stream manifest's quadtree: a tile, a far tile, or a mere group of others.

const Listing := preload("listing.gd")
const Reader := preload("reader.gd")
const Schema := preload("schema.gd")
const Tile := preload("tile.gd")

const LOD := {
	"file": Schema.FILE,
	"triangles": Schema.COUNT,
	"error": Schema.NUMBER,
	"normal_map?": Schema.FILE,
}
const SCHEMA := {
	"level": Schema.COUNT,
	"x": Schema.NUMBER,
	"z": Schema.NUMBER,
	"origin?": Schema.TRIPLE,
	"bounds": Schema.BOX,
	"lods?": [LOD],
	"collider?": Schema.FILE,
	"roads_collider?": Schema.FILE,
	"color?": Schema.FILE,
	"shade?": Schema.FILE,
	"splats?": [Schema.FILE],
	"cover?": [Schema.FILE],
	"water?": Schema.FILE,
	"roads?": Schema.FILE,
	"placements?": Schema.FILE,
	"navmesh?": Schema.FILE,
	"children?": [TYPE_DICTIONARY],
	"page?": Schema.FILE,
}
const PAGE := {"children": [TYPE_DICTIONARY], "files": TYPE_DICTIONARY}
## About what a parsed page takes for each byte of its file.
const PAGE_GROWTH := 8
const MOST_LEVELS := 32

var level: int
## Its column, level and row.
var address: Vector3i
var origin: Vector3
var bounds: AABB
## Those with the fewest triangles come first.
var lods: Array[Lod] = []
var collider: Listing.File
var roads_collider: Listing.File
var color: Listing.File
var shade: Listing.File
var splats: Array[Listing.File]
var cover: Array[Listing.File]
var water: Listing.File
var roads: Listing.File
var placements: Listing.File
var navmesh: Listing.File
var children: Array[Tile] = []
var page: Listing.File


## A level of detail, of the ground or of a model.
class Lod:
	## Its place in the manifest's list.
	var index := 0
	## It is null for a tile that has no ground to draw.
	var file: Listing.File
	var normal_map: Listing.File
	var triangles := 0
	## In metres.
	var error := 0.0


## The node of `fields` with all below it, from the file at `path`. It is null if any is faulty.
## Its level must be less than `above`, so that no page can lead back to itself.
static func parse(
	reader: Reader, path: String, fields: Dictionary, listing: Listing, above := MOST_LEVELS
) -> Tile:
	if not reader.fits(path, fields, SCHEMA):
		return null
	if fields.level >= above:
		reader.fail(path, "has a wrong `level`")
		return null
	var tile := Tile.new()
	tile._take(fields, listing)
	for child: Dictionary in fields.get("children", []):
		tile.children.append(parse(reader, path, child, listing, tile.level))
	return null if tile.children.has(null) else tile


## The nodes of a page, or null. `above` is the level of the node that names it.
static func read_page(reader: Reader, file: Listing.File, above: int) -> Variant:
	var fields: Variant = reader.json(file.path, PAGE)
	if fields == null:
		return null
	var listing := Listing.new(file.path.get_base_dir(), fields["files"])
	var tiles: Array[Tile] = []
	for child: Dictionary in fields["children"]:
		tiles.append(parse(reader, file.path, child, listing, above))
	reader.bytes_held += PAGE_GROWTH * file.bytes
	if tiles.has(null):
		return null
	return tiles


static func parse_lods(entries: Array, listing: Listing) -> Array[Lod]:
	var parsed: Array[Lod] = []
	for fields: Dictionary in entries:
		var lod := Lod.new()
		lod.index = parsed.size()
		lod.file = listing.file(fields.file)
		lod.normal_map = listing.optional(fields, "normal_map")
		lod.triangles = fields.triangles
		lod.error = fields.error
		parsed.append(lod)
	return parsed


static func least_error(among: Array[Lod]) -> Lod:
	var least := among[0]
	for lod: Lod in among:
		if lod.error <= least.error:
			least = lod
	return least


## What it covers, seen from above.
func area() -> Rect2:
	return Rect2(bounds.position.x, bounds.position.z, bounds.size.x, bounds.size.z)


## The pixel of a map of `size` whose centre lies at `point`, with its fractions.
func texel_at(point: Vector2, size: Vector2i) -> Vector2:
	var last := Vector2(size - Vector2i.ONE)
	return ((point - area().position) / area().size * last).clamp(Vector2.ZERO, last)


func _take(fields: Dictionary, listing: Listing) -> void:
	level = fields.level
	address = Vector3i(fields.x, level, fields.z)
	origin = Schema.vector(fields.get("origin", [0, 0, 0]))
	bounds = Schema.box(fields.bounds)
	color = listing.optional(fields, "color")
	shade = listing.optional(fields, "shade")
	splats = listing.several(fields, "splats")
	cover = listing.several(fields, "cover")
	water = listing.optional(fields, "water")
	roads = listing.optional(fields, "roads")
	placements = listing.optional(fields, "placements")
	navmesh = listing.optional(fields, "navmesh")
	page = listing.optional(fields, "page")

	lods = parse_lods(fields.get("lods", []), listing)
	lods.sort_custom(func(a: Lod, b: Lod) -> bool: return a.triangles < b.triangles)
	if lods.is_empty() and level == 0:
		lods.append(Lod.new())

	collider = listing.optional(fields, "collider")
	if collider == null and level == 0:
		collider = least_error(lods).file
	roads_collider = listing.optional(fields, "roads_collider")
	if roads_collider == null:
		roads_collider = roads
