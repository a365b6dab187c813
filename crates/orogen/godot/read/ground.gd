@tool
## The triangles of a mesh that face up, which can be asked what lies under a point. Any thread may
## ask.

const Geometry := preload("geometry.gd")
const Ground := preload("ground.gd")
const Reader := preload("reader.gd")

## A ray can slip between two triangles, or past the border. These metres move it off any edge.
const NUDGES: Array[Vector2] = [
	Vector2.ZERO,
	Vector2(0.001, 0.0007),
	Vector2(-0.001, -0.0007),
	Vector2(0.0007, -0.001),
	Vector2(-0.0007, 0.001),
]
const BYTES_A_TRIANGLE := 180

## What points are relative to.
var origin: Vector3

var _primitives: Array[Geometry.Primitive]
var _triangles := TriangleMesh.new()
var _top := -INF


class Hit:
	var height: float
	var normal: Vector3
	## That of the mesh's material and vertices, in linear light.
	var color: Color


## It is null after a failure, and if nothing faces up. With `is_for_cover` it leaves out rock, and
## has what `sample` needs.
static func read(reader: Reader, path: String, is_for_cover: bool) -> Ground:
	var geometry := Geometry.read(reader, path, is_for_cover)
	if geometry == null:
		return null
	for primitive: Geometry.Primitive in geometry.primitives:
		var is_left_out := is_for_cover and primitive.material.is_rock
		primitive.indices = PackedInt32Array() if is_left_out else _facing_up(primitive)
	var faces := geometry.faces()
	if faces.is_empty():
		return null
	var ground := Ground.new()
	ground.origin = geometry.origin
	ground._primitives = geometry.primitives
	ground._triangles.create_from_faces(faces)
	for corner in faces:
		ground._top = maxf(ground._top, corner.y)
	reader.bytes_held += int(BYTES_A_TRIANGLE * faces.size() / 3.0)
	return ground


## The height of its first surface under `point`, or NAN.
func height_below(point: Vector3) -> float:
	var found := _cast(point)
	return NAN if found.is_empty() else found.position.y


## Its highest surface at `point`, or null.
func sample(point: Vector2) -> Hit:
	var found := _cast(Vector3(point.x, INF, point.y))
	if found.is_empty():
		return null
	var first: int = 3 * found.face_index
	for primitive: Geometry.Primitive in _primitives:
		if first < primitive.indices.size():
			return _interpolate(primitive, first, found.position)
		first -= primitive.indices.size()
	return null


func _cast(point: Vector3) -> Dictionary:
	for nudge: Vector2 in NUDGES:
		var start := Vector3(point.x + nudge.x, minf(point.y, _top + 1.0), point.z + nudge.y)
		var found := _triangles.intersect_ray(start, Vector3.DOWN)
		if not found.is_empty():
			return found
	return {}


static func _facing_up(primitive: Geometry.Primitive) -> PackedInt32Array:
	var vertices := primitive.vertices
	var indices := primitive.indices
	var kept := PackedInt32Array()
	for first in range(0, indices.size(), 3):
		var a := vertices[indices[first]]
		if Geometry.faces_up(a, vertices[indices[first + 1]], vertices[indices[first + 2]]):
			kept.append_array(indices.slice(first, first + 3))
	return kept


static func _interpolate(primitive: Geometry.Primitive, first: int, at: Vector3) -> Hit:
	var a := primitive.indices[first]
	var b := primitive.indices[first + 1]
	var c := primitive.indices[first + 2]
	var vertices := primitive.vertices
	var share := Geometry3D.get_triangle_barycentric_coords(
		at, vertices[a], vertices[b], vertices[c]
	)
	var hit := Hit.new()
	hit.height = at.y
	hit.normal = Vector3.UP
	if primitive.arrays[Mesh.ARRAY_NORMAL] != null and share != Vector3.ZERO:
		var normals: PackedVector3Array = primitive.arrays[Mesh.ARRAY_NORMAL]
		hit.normal = (Basis(normals[a], normals[b], normals[c]) * share).normalized()
	var factor: Vector4 = primitive.material.uniforms[&"color_factor"]
	hit.color = Color(factor.x, factor.y, factor.z)
	if primitive.arrays[Mesh.ARRAY_COLOR] != null:
		var colors: PackedColorArray = primitive.arrays[Mesh.ARRAY_COLOR]
		var mixed := colors[a] * share.x + colors[b] * share.y + colors[c] * share.z
		hit.color *= mixed.srgb_to_linear()
	return hit
