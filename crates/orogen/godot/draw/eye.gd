@tool
## A camera as the choice of detail sees it, in the terrain's own coordinates.

const Eye := preload("eye.gd")

const LEAST_DISTANCE := 0.01

var position: Vector3
var pixel_error: float
var view_distance: float

## The pixels that a metre takes, a metre away.
var _focal_length: float
var _is_orthogonal: bool


func _init(camera: Camera3D, terrain: Node3D) -> void:
	var size: Vector2i = camera.get_viewport().get("size")
	position = terrain.to_local(camera.global_position)
	_focal_length = absf(camera.get_camera_projection().y.y) * size.y / 2.0
	_is_orthogonal = camera.projection == Camera3D.PROJECTION_ORTHOGONAL


func distance_to(box: AABB) -> float:
	return position.distance_to(position.clamp(box.position, box.end))


## The pixels that a metre takes at `distance`.
func pixels_at(distance: float) -> float:
	return _focal_length if _is_orthogonal else _focal_length / maxf(distance, LEAST_DISTANCE)


## Whether it sees as `other` does, from at most `metres` away.
func is_like(other: Eye, metres: float) -> bool:
	return (
		other != null
		and position.distance_to(other.position) <= metres
		and _focal_length == other._focal_length
		and pixel_error == other.pixel_error
		and view_distance == other.view_distance
	)
