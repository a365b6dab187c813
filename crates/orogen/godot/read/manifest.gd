@tool
## A terrain's stream manifest. It never changes once it is read, so any thread may use it.

const CoverRule := preload("cover_rule.gd")
const Listing := preload("listing.gd")
const Manifest := preload("manifest.gd")
const Reader := preload("reader.gd")
const Schema := preload("schema.gd")
const Tile := preload("tile.gd")

const FORMAT := 1
const ENDING := "_stream.json"
const MOST_MATERIALS := 32

const MATERIAL := {"name": Schema.TEXT, "color": Schema.TRIPLE, "surface?": Schema.TEXT}
const SURFACE := {
	"name": Schema.TEXT,
	"size": Schema.POSITIVE,
	"resolution": [Vector2(1, 2048), 2],
	"color": Schema.FILE,
	"normal": Schema.FILE,
	"height_roughness": Schema.FILE,
	"mean": Schema.TRIPLE,
	"regular?": TYPE_BOOL,
}
const VARIATION := {"bounds": Schema.BOX, "lods": [Tile.LOD], "collider?": {"file": Schema.FILE}}
const MODEL := {"name": Schema.TEXT, "images?": [Schema.FILE], "variations": [VARIATION]}
const PLACEMENT := {
	"name": Schema.TEXT,
	"kind": Schema.TEXT,
	"model?": Schema.TEXT,
	"files?": [Schema.FILE],
}
const SCHEMA := {
	"bounds": Schema.BOX,
	"materials?": [MATERIAL],
	"surfaces?": [SURFACE],
	"models?": [MODEL],
	"cover?": [CoverRule.SCHEMA],
	"placements?": [PLACEMENT],
	"horizon?": Schema.FILE,
	"navmesh?": TYPE_DICTIONARY,
	"root": TYPE_DICTIONARY,
	"files": TYPE_DICTIONARY,
}

var listing: Listing
var bounds: AABB
var materials: Array[GroundMaterial] = []
var surfaces: Dictionary[String, Surface] = {}
var models: Dictionary[String, Model] = {}
var cover: Array[CoverRule] = []
var placements: Dictionary[String, Placement] = {}
var horizon: Listing.File
var has_navmesh: bool
var root: Tile


class Surface:
	## The metres that its images span along u and v.
	var size: Vector2
	var resolution: Vector2i
	## Its colour, normal, and height with roughness.
	var images: Array[Listing.File] = []
	var mean: Color
	var is_regular: bool


class GroundMaterial:
	var name: String
	var color: Color
	## It is null for a plain colour.
	var surface: Surface


class Variation:
	## The name of its model.
	var model: String
	## The metres from its origin that reach all of it.
	var radius: float
	## The finest comes first.
	var lods: Array[Tile.Lod]
	var collider: Listing.File


class Model:
	var images: Array[Listing.File]
	var variations: Array[Variation] = []

	func variation(index: int) -> Variation:
		return variations[index % variations.size()]


## All that stands on the terrain under one name.
class Placement:
	var kind: String
	var model_name: String
	## It is null for markers.
	var model: Model
	## The files that hold any of a prop or a row.
	var files: Array[Listing.File]


## The stream manifest's path, from its own or from that of the whole manifest.
static func stream_path(path: String) -> String:
	# A terrain's own name may end in `_stream`. It is also that of its folder.
	var is_whole := path.get_file().get_basename() == path.get_base_dir().get_file()
	return path if path.ends_with(ENDING) and not is_whole else path.get_basename() + ENDING


## It is null after a failure.
static func read(reader: Reader, path: String) -> Manifest:
	var parsed: Variant = reader.json(path, {"format": Schema.COUNT})
	if parsed == null:
		return null
	var fields: Dictionary = parsed
	if fields.format > FORMAT:
		var reason := "has format %d, and this add-on reads %d" % [fields.format, FORMAT]
		reader.fail(path, reason, "Run `orogen init` to update the add-on")
		return null
	if not reader.fits(path, fields, SCHEMA):
		return null

	var manifest := Manifest.new()
	manifest.take(path.get_base_dir(), fields)
	manifest.root = Tile.parse(reader, path, fields.root, manifest.listing)
	if manifest.materials.size() > MOST_MATERIALS:
		reader.fail(path, "has more than %d materials" % MOST_MATERIALS)
	return null if reader.failures.has(path) else manifest


## Takes all but the tiles from `fields`, which fit the schema.
func take(folder: String, fields: Dictionary) -> void:
	listing = Listing.new(folder, fields.files)
	bounds = Schema.box(fields.bounds)
	horizon = listing.optional(fields, "horizon")
	has_navmesh = fields.has("navmesh")
	for entry: Dictionary in fields.get("surfaces", []):
		surfaces[entry.name] = _surface(entry)
	for entry: Dictionary in fields.get("materials", []):
		materials.append(_material(entry))
	for entry: Dictionary in fields.get("models", []):
		var model := _model(entry)
		if not model.variations.is_empty():
			models[entry.name] = model
	for entry: Dictionary in fields.get("cover", []):
		cover.append(CoverRule.new(entry))
	for entry: Dictionary in fields.get("placements", []):
		placements[entry.name] = _placement(entry)


func _surface(fields: Dictionary) -> Surface:
	var surface := Surface.new()
	surface.resolution = Vector2i(fields.resolution[0], fields.resolution[1])
	var width: float = fields["size"]
	surface.size = Vector2(width, width * surface.resolution.y / surface.resolution.x)
	for image: String in ["color", "normal", "height_roughness"]:
		surface.images.append(listing.file(fields[image]))
	surface.mean = Schema.color(fields.mean)
	surface.is_regular = fields.get("regular", false)
	return surface


func _material(fields: Dictionary) -> GroundMaterial:
	var material := GroundMaterial.new()
	material.name = fields.name
	material.color = Schema.color(fields.color)
	material.surface = surfaces.get(fields.get("surface", ""))
	return material


func _model(fields: Dictionary) -> Model:
	var model := Model.new()
	model.images = listing.several(fields, "images")
	for entry: Dictionary in fields.variations:
		var variation := Variation.new()
		var box := Schema.box(entry.bounds)
		variation.model = fields.name
		variation.radius = box.position.abs().max(box.end.abs()).length()
		variation.lods = Tile.parse_lods(entry.lods, listing)
		variation.collider = listing.optional(entry.get("collider", {}), "file")
		if not variation.lods.is_empty():
			model.variations.append(variation)
	return model


func _placement(fields: Dictionary) -> Placement:
	var placement := Placement.new()
	placement.kind = fields.kind
	placement.model_name = fields.get("model", "")
	placement.model = models.get(placement.model_name)
	placement.files = listing.several(fields, "files")
	return placement
