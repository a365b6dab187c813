@tool
## What places cover on one level of a tile: its ground, its density maps and its colours.
##
## It never changes once it is read, so several threads may sow its blocks.

const Asset := preload("../load/asset.gd")
const Cluster := preload("cluster.gd")
const CoverRule := preload("../read/cover_rule.gd")
const CoverSite := preload("cover_site.gd")
const Ground := preload("../read/ground.gd")
const Listing := preload("../read/listing.gd")
const Loader := preload("../load/loader.gd")
const Manifest := preload("../read/manifest.gd")
const Reader := preload("../read/reader.gd")
const Tile := preload("../read/tile.gd")

## The floats of an instance: its transform, white, and the ground's colour with its rank.
const STRIDE := 20
## Instances are sorted into so many bands of rank.
const BANDS := 16
## The shader finds the ground's normal from an instance's lean, so all lean a little.
const LEAST_ALIGN := 0.01
## The byte of a shade map that leaves a colour as it is.
const UNSHADED := 128.0

var _tile: Tile
var _ground: Ground
var _maps: Array[CoverRule.DensityMap] = []
var _color: Image
var _shade: Image
var _splats: Array[Image] = []
var _palette := PackedColorArray()


## The instances of one variation in a block.
class Sowing:
	var variation: int
	## What they are relative to.
	var origin: Vector3
	## The box around their feet.
	var bounds: AABB
	var largest_scale := 0.0
	## The lowest ranks come first.
	var buffer := PackedFloat32Array()
	## The number in each band of rank and in those before it.
	var counts := PackedInt32Array()

	var _bands: Array[PackedFloat32Array] = []

	func add(transform: Transform3D, color: Color, rank: float) -> void:
		if _bands.is_empty():
			bounds = AABB(transform.origin, Vector3.ZERO)
			for _band in BANDS:
				_bands.append(PackedFloat32Array())
		bounds = bounds.expand(transform.origin)
		largest_scale = maxf(largest_scale, transform.basis.x.length())
		var band := _bands[int(rank * BANDS)]
		band.append_array(Cluster.floats_of(transform))
		band.append_array([1.0, 1.0, 1.0, 1.0, color.r, color.g, color.b, rank])

	func finish() -> void:
		for band: PackedFloat32Array in _bands:
			buffer.append_array(band)
			counts.append(int(buffer.size() / float(STRIDE)))
		_bands.clear()


## Its value is a `CoverSite`.
static func request(loader: Loader, manifest: Manifest, tile: Tile, lod: Tile.Lod) -> Asset:
	var palette := PackedColorArray()
	for material: Manifest.GroundMaterial in manifest.materials:
		palette.append(material.color)
	var files: Array[Listing.File] = [lod.file, tile.color, tile.shade]
	var key := "cover site %s %s" % [Listing.key_of(files + tile.splats + tile.cover), palette]
	return loader.request(key, _read.bind(tile, lod, manifest.cover, palette))


## The work of a job whose result is the `Sowing`s of the rule at `index` in `area`.
func sowing_work(rule: CoverRule, index: int, area: Array[Vector2]) -> Callable:
	# Unlike a method's `Callable`, a lambda keeps this site alive.
	return func(reader: Reader) -> Array[Sowing]: return _sow(reader, rule, index, area)


func _sow(reader: Reader, rule: CoverRule, index: int, area: Array[Vector2]) -> Array[Sowing]:
	var sowings: Dictionary[int, Sowing] = {}
	var map := _maps[index]
	if map == null:
		return []
	var origin := _ground.origin
	for instance: CoverRule.Instance in rule.instances(map, area[0], area[1]):
		var foot := Vector2(instance.x - origin.x, instance.z - origin.z)
		var hit := _ground.sample(foot)
		if hit == null:
			continue
		if not sowings.has(instance.variation):
			sowings[instance.variation] = Sowing.new()
			sowings[instance.variation].variation = instance.variation
			sowings[instance.variation].origin = origin
		var up := Vector3.UP.lerp(hit.normal, maxf(rule.align, LEAST_ALIGN)).normalized()
		var turn := Quaternion(Vector3.UP, deg_to_rad(instance.rotation))
		var basis := Basis(_arc_to(up) * turn) * instance.scale
		var color := _color_at(Vector2(instance.x, instance.z), hit.color)
		var transform := Transform3D(basis, Vector3(foot.x, hit.height, foot.y))
		sowings[instance.variation].add(transform, color, instance.rank)
	for sowing: Sowing in sowings.values():
		sowing.finish()
		# The graphics card has a copy.
		reader.bytes_held += 2 * 4 * sowing.buffer.size()
	return sowings.values()


## The shortest arc from +Y. Godot's own takes small angles for none.
static func _arc_to(up: Vector3) -> Quaternion:
	return Quaternion(up.z, 0.0, -up.x, 1.0 + up.y).normalized()


static func _read(
	reader: Reader, tile: Tile, lod: Tile.Lod, rules: Array[CoverRule], palette: PackedColorArray
) -> CoverSite:
	var site := CoverSite.new()
	site._tile = tile
	site._palette = palette
	site._ground = Ground.read(reader, lod.file.path, true)
	if site._ground == null:
		return null
	for index in mini(rules.size(), tile.cover.size()):
		var image := _image(reader, tile.cover[index])
		site._maps.append(rules[index].density_map(image, tile.area().position) if image else null)
	site._color = _image(reader, tile.color)
	if site._color == null:
		site._shade = _image(reader, tile.shade)
		for file: Listing.File in tile.splats:
			site._splats.append(_image(reader, file))
	if site._splats.has(null):
		site._splats.clear()
	return site


static func _image(reader: Reader, file: Listing.File) -> Image:
	var image := reader.image(file.path) if file else null
	reader.bytes_held += image.get_data_size() if image else 0
	return image


## The ground's baked colour, in linear light.
func _color_at(point: Vector2, of_mesh: Color) -> Color:
	if _color:
		return _texel(_color, point).srgb_to_linear()
	if _splats.is_empty():
		return of_mesh
	var color := Color(0, 0, 0)
	for map in _splats.size():
		var weights := _texel(_splats[map], point)
		for channel in mini(4, _palette.size() - 4 * map):
			color += _palette[4 * map + channel] * weights[channel]
	return color * _texel(_shade, point) * (255.0 / UNSHADED) if _shade else color


func _texel(image: Image, point: Vector2) -> Color:
	return image.get_pixelv(Vector2i(_tile.texel_at(point, image.get_size()).round()))
