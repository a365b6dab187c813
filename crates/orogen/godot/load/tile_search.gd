@tool
## Finds the tiles in some areas, and holds the pages that lead to them.

const Asset := preload("asset.gd")
const Loader := preload("loader.gd")
const Tile := preload("../read/tile.gd")

var tiles: Array[Tile] = []

var _loader: Loader
var _areas: Array[Rect2]
var _pages: Dictionary[Tile, Asset] = {}
var _waiting: Array[Tile] = []


func _init(loader: Loader, root: Tile, areas: Array[Rect2]) -> void:
	_loader = loader
	_areas = areas
	_visit(root)


## Goes on through the pages that have loaded, and tells whether all tiles are found.
func advance(blocks: bool) -> bool:
	var index := 0
	while index < _waiting.size():
		var page := _pages[_waiting[index]]
		if not (blocks or page.is_done):
			index += 1
			continue
		_waiting.remove_at(index)
		if _loader.finish(page) != null:
			for child: Tile in page.value:
				_visit(child)
	return _waiting.is_empty()


## Whether `area` meets any of its own.
func reaches(area: Rect2) -> bool:
	for own: Rect2 in _areas:
		if own.intersects(area, true):
			return true
	return false


func _visit(tile: Tile) -> void:
	if not reaches(tile.area()):
		return
	if tile.level == 0:
		tiles.append(tile)
	elif tile.page:
		_pages[tile] = _loader.request_page(tile)
		_waiting.append(tile)
	for child: Tile in tile.children:
		_visit(child)
