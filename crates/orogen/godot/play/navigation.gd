@tool
extends Node3D
## Keeps the navmesh around some places on the world's navigation map.
##
## A region has one cost, so a tile has one for each kind of area. Rebuilt tiles all replace the old
## in one frame, or their borders would not meet. New ones are added over several frames.

const Asset := preload("../load/asset.gd")
const Foci := preload("foci.gd")
const Loader := preload("../load/loader.gd")
const Manifest := preload("../read/manifest.gd")
const Navmesh := preload("../read/navmesh.gd")
const Settings := preload("../settings.gd")
const Tile := preload("../read/tile.gd")
const TileSearch := preload("../load/tile_search.gd")

## A frame adds no further tile once it has added so many.
const TRIANGLES_A_FRAME := 2000
## The metres within which the map has a point.
const TOLERANCE := 0.05

var _loader: Loader
var _manifest: Manifest
var _settings: Settings
var _foci: Foci
var _search: TileSearch
var _has_tiles := false
## The navmeshes of the tiles that have been found, and those on the map, by their addresses.
var _wanted: Dictionary[Vector3i, Asset] = {}
var _added: Dictionary[Vector3i, AddedTile] = {}
var _unread: Array[Asset] = []
var _is_replaced := false
var _unadded: Array[Vector3i] = []
## The region that was added last, until the map has it.
var _awaited: NavigationRegion3D
var _awaited_point: Vector3
var _asked_iteration := 0


class AddedTile:
	var asset: Asset
	var regions: Array[NavigationRegion3D] = []


func _init(loader: Loader) -> void:
	name = "navigation"
	_loader = loader


## The old regions stay until the new have been read.
func follow(manifest: Manifest, settings: Settings) -> void:
	_manifest = manifest
	_settings = settings
	_foci = null
	for tile: AddedTile in _added.values():
		for region: NavigationRegion3D in tile.regions:
			_configure(region)


func is_needed() -> bool:
	return _manifest.has_navmesh or not _added.is_empty()


## Goes on loading, and tells whether the map has all around `foci`.
func advance(foci: Foci) -> bool:
	if _foci == null or (_is_replaced and not foci.equals(_foci)):
		_foci = foci
		_search = TileSearch.new(_loader, _manifest.root, foci.areas())
		_has_tiles = false
		_is_replaced = false
	if not _is_replaced:
		if not _read():
			return false
		_replace()
	var triangles := 0
	while not _unadded.is_empty() and triangles < TRIANGLES_A_FRAME:
		triangles += _add(_unadded.pop_back())
	return _unadded.is_empty() and _is_on_map()


## Tells whether all that is wanted has been read.
func _read() -> bool:
	if not _has_tiles and _search.advance(false):
		_has_tiles = true
		var wanted: Dictionary[Vector3i, Asset] = {}
		for tile: Tile in _search.tiles:
			if tile.navmesh:
				var work := Navmesh.read.bind(tile.navmesh.path)
				wanted[tile.address] = _loader.request("navmesh " + tile.navmesh.key, work)
		_wanted = wanted
		_unread = wanted.values()
	while not _unread.is_empty() and _unread[-1].is_done:
		_unread.pop_back()
	return _has_tiles and _unread.is_empty()


func _replace() -> void:
	for address: Vector3i in _added.keys():
		if _added[address].asset != _wanted.get(address):
			_remove(address)
			if _wanted.has(address):
				_add(address)
	_unadded = _wanted.keys().filter(
		func(address: Vector3i) -> bool: return not _added.has(address)
	)
	_is_replaced = true


## Returns its triangles.
func _add(address: Vector3i) -> int:
	var tile := AddedTile.new()
	tile.asset = _wanted[address]
	_added[address] = tile
	var triangles := 0
	for navmesh: Navmesh in tile.asset.value:
		_awaited = _make_region(navmesh)
		_awaited_point = navmesh.middle
		tile.regions.append(_awaited)
		triangles += navmesh.mesh.get_polygon_count()
	return triangles


func _remove(address: Vector3i) -> void:
	for region: NavigationRegion3D in _added[address].regions:
		region.free()
	_added.erase(address)


func _make_region(navmesh: Navmesh) -> NavigationRegion3D:
	var map := get_world_3d().navigation_map
	navmesh.mesh.cell_size = NavigationServer3D.map_get_cell_size(map)
	navmesh.mesh.cell_height = NavigationServer3D.map_get_cell_height(map)
	var region := NavigationRegion3D.new()
	region.set_meta(&"orogen", navmesh.kind)
	# Tiles share their edges exactly. Godot's search for near ones takes quadratic time.
	region.use_edge_connections = false
	# Regions that were built in the background would reach the map one by one.
	NavigationServer3D.region_set_use_async_iterations(region.get_rid(), false)
	region.navigation_mesh = navmesh.mesh
	_configure(region)
	add_child(region)
	return region


func _configure(region: NavigationRegion3D) -> void:
	region.navigation_layers = _settings.navigation_layers
	region.travel_cost = _settings.travel_costs.get(region.get_meta(&"orogen"), 1.0)


## The map is built in the background, and does not tell which regions an iteration of it has.
func _is_on_map() -> bool:
	var map := get_world_3d().navigation_map
	if not is_instance_valid(_awaited) or not NavigationServer3D.map_is_active(map):
		return true
	var iteration := NavigationServer3D.map_get_iteration_id(map)
	if iteration in [0, _asked_iteration]:
		return false
	_asked_iteration = iteration
	var point := to_global(_awaited_point)
	# The owner may be a region of the game's that lies on ours, but not one that was replaced.
	var holder := NavigationServer3D.map_get_closest_point_owner(map, point)
	var nearest := NavigationServer3D.map_get_closest_point(map, point)
	if holder in NavigationServer3D.map_get_regions(map) and nearest.distance_to(point) < TOLERANCE:
		_awaited = null
	return _awaited == null
