@tool
## The places around which something is kept. They are rounded to cells, so that they seldom change.

const Foci := preload("foci.gd")

const CELLS_IN_REACH := 4
## A point is well inside while it is at most so many cells from a place.
const SAFE_CELLS := 2
const LEAST_REACH := 16.0

var _side: float
var _cells: Dictionary[Vector2i, bool] = {}


## All within `reach` metres of `points` is kept, as seen from above.
func _init(points: PackedVector3Array, reach: float) -> void:
	_side = maxf(reach, LEAST_REACH) / CELLS_IN_REACH
	for point in points:
		_cells[_cell_of(point)] = true


func equals(other: Foci) -> bool:
	return other != null and _side == other._side and _cells == other._cells


func areas() -> Array[Rect2]:
	var found: Array[Rect2] = []
	for cell: Vector2i in _cells:
		found.append(Rect2(Vector2(cell) * _side, Vector2.ONE * _side).grow(CELLS_IN_REACH * _side))
	return found


## Whether all of `points` are well inside its areas.
func surrounds(points: PackedVector3Array) -> bool:
	for point in points:
		var own := _cell_of(point)
		if not _cells.has(own) and not _is_near(own):
			return false
	return true


func _is_near(cell: Vector2i) -> bool:
	for row in range(-SAFE_CELLS, SAFE_CELLS + 1):
		for column in range(-SAFE_CELLS, SAFE_CELLS + 1):
			if _cells.has(cell + Vector2i(column, row)):
				return true
	return false


func _cell_of(point: Vector3) -> Vector2i:
	return Vector2i((Vector2(point.x, point.z) / _side).floor())
