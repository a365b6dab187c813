@tool
## Answers a game's questions about one manifest, in the terrain's coordinates.
##
## Each reads the files that it needs at once, so no answer depends on where the camera is.

const Asset := preload("../load/asset.gd")
const Ground := preload("../read/ground.gd")
const Listing := preload("../read/listing.gd")
const Loader := preload("../load/loader.gd")
const Manifest := preload("../read/manifest.gd")
const Placements := preload("../read/placements.gd")
const Reader := preload("../read/reader.gd")
const Tile := preload("../read/tile.gd")
const TileSearch := preload("../load/tile_search.gd")

## So many of the latest assets stay in memory.
const KEPT_ASSETS := 16
## A point that is at most so many metres under a floor stands on it.
const FLOOR_TOLERANCE := 0.05

var _loader: Loader
var _manifest: Manifest
## The one that was used last is last.
var _kept: Dictionary[Asset, bool] = {}
var _has_missed_splats := false


func _init(loader: Loader, manifest: Manifest) -> void:
	_loader = loader
	_manifest = manifest


func height_at(point: Vector2) -> float:
	var files: Array[Listing.File] = []
	for tile: Tile in _tiles_at(_manifest.root, point):
		files.append(tile.collider)
	return _height_below(Vector3(point.x, INF, point.y), files)


func floor_at(point: Vector3) -> float:
	var files: Array[Listing.File] = []
	for tile: Tile in _tiles_at(_manifest.root, Vector2(point.x, point.z)):
		files.append_array([tile.collider, tile.roads_collider])
	return _height_below(point + FLOOR_TOLERANCE * Vector3.UP, files)


func weights_at(point: Vector2) -> Dictionary[String, float]:
	var weights: Dictionary[String, float] = {}
	var tiles := _tiles_at(_manifest.root, point)
	if tiles.is_empty() or _manifest.materials.is_empty():
		return weights
	var tile := tiles[0]
	if tile.splats.is_empty() and not _has_missed_splats:
		_has_missed_splats = true
		push_error("Orogen: materials at a point need splat maps. Remove `splat_maps: false`.")
	for map in tile.splats.size():
		var file := tile.splats[map]
		var image: Image = _use(_loader.request("image " + file.key, _image.bind(file.path)))
		if image == null:
			return {}
		var shares := _bilinear(image, tile.texel_at(point, image.get_size()))
		for channel in mini(4, _manifest.materials.size() - 4 * map):
			weights[_manifest.materials[4 * map + channel].name] = shares[channel]
	return weights


func placements(name: String) -> Array[Transform3D]:
	var found: Array[Transform3D] = []
	if not _manifest.placements.has(name):
		return found
	var assets: Array[Asset] = []
	for file: Listing.File in _files_of(_manifest.placements[name]):
		assets.append(_loader.request("placements " + file.key, Placements.hold.bind(file.path)))
	for asset: Asset in assets:
		var of_file: Placements = _loader.finish(asset)
		for list: Placements.List in of_file.lists:
			if list.name == name:
				for transform: Transform3D in list.transforms:
					found.append(transform.translated(of_file.origin))
	return found


## Any of `colliders` may be null.
func _height_below(point: Vector3, colliders: Array[Listing.File]) -> float:
	var highest := NAN
	for file: Listing.File in colliders:
		if file == null:
			continue
		var work := Ground.read.bind(file.path, false)
		var ground: Ground = _use(_loader.request("ground " + file.key, work))
		if ground:
			var height := ground.origin.y + ground.height_below(point - ground.origin)
			highest = height if is_nan(highest) or height > highest else highest
	return highest


func _files_of(placement: Manifest.Placement) -> Array[Listing.File]:
	if placement.kind != "scatter":
		return placement.files
	var search := TileSearch.new(_loader, _manifest.root, [_manifest.root.area()])
	search.advance(true)
	var files: Array[Listing.File] = []
	for tile: Tile in search.tiles:
		if tile.placements:
			files.append(tile.placements)
	return files


## On a seam there are several.
func _tiles_at(tile: Tile, point: Vector2) -> Array[Tile]:
	var found: Array[Tile] = []
	if not tile.area().intersects(Rect2(point, Vector2.ZERO), true):
		return found
	if tile.level == 0:
		found.append(tile)
	var children: Variant = _use(_loader.request_page(tile)) if tile.page else tile.children
	if children != null:
		for child: Tile in children:
			found.append_array(_tiles_at(child, point))
	return found


func _use(asset: Asset) -> Variant:
	_kept.erase(asset)
	_kept[asset] = true
	if _kept.size() > KEPT_ASSETS:
		_kept.erase(_kept.keys()[0])
	return _loader.finish(asset)


static func _image(reader: Reader, path: String) -> Image:
	var image := reader.image(path)
	reader.bytes_held += image.get_data_size() if image else 0
	return image


static func _bilinear(image: Image, texel: Vector2) -> Color:
	var first := Vector2i(texel)
	var last := (first + Vector2i.ONE).min(image.get_size() - Vector2i.ONE)
	var within := texel - Vector2(first)
	var north := image.get_pixelv(first).lerp(image.get_pixel(last.x, first.y), within.x)
	var south := image.get_pixel(first.x, last.y).lerp(image.get_pixelv(last), within.x)
	return north.lerp(south, within.y)
