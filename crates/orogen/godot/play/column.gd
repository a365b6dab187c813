@tool
## The surfaces of ground and rock that a vertical line crosses.

## Heights that differ by less are the same.
const TOLERANCE := 0.001

## The heights of those that face up, and of those that face down, in no order.
var floors := PackedFloat64Array()
var roofs := PackedFloat64Array()


## The first floor under `height`, or -INF.
func floor_below(height: float) -> float:
	return _below(floors, height)


## The floor on top of the rock that `height` lies in. In the air it is INF.
func way_out(height: float) -> float:
	var level := height + TOLERANCE
	var top := _above(floors, level)
	# Either side would tell, but the line can slip between two triangles.
	var is_in_air := _above(roofs, level) < top or floor_below(level) > _below(roofs, level)
	return INF if is_in_air else top


static func _below(heights: PackedFloat64Array, limit: float) -> float:
	var highest := -INF
	for height in heights:
		if height <= limit:
			highest = maxf(highest, height)
	return highest


static func _above(heights: PackedFloat64Array, limit: float) -> float:
	var lowest := INF
	for height in heights:
		if height > limit:
			lowest = minf(lowest, height)
	return lowest
