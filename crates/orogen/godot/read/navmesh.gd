@tool
## One kind of area of a tile's navmesh.

const Geometry := preload("geometry.gd")
const Navmesh := preload("navmesh.gd")
const Reader := preload("reader.gd")

## About what the mesh and the navigation server keep.
const BYTES_A_TRIANGLE := 500

## `ground`, `road` or `shallows`.
var kind: String
## In the terrain's coordinates. Neighbours then agree to the bit, however the terrain is moved.
var mesh := NavigationMesh.new()
## The middle of its largest triangle.
var middle: Vector3


## All kinds in a file. There are none after a failure.
static func read(reader: Reader, path: String) -> Array[Navmesh]:
	var found: Array[Navmesh] = []
	var geometry := Geometry.read(reader, path, false)
	if geometry:
		geometry.drop_origin()
		for primitive: Geometry.Primitive in geometry.primitives:
			var navmesh := _of_primitive(primitive)
			reader.bytes_held += BYTES_A_TRIANGLE * navmesh.mesh.get_polygon_count()
			found.append(navmesh)
	return found


static func _of_primitive(primitive: Geometry.Primitive) -> Navmesh:
	var navmesh := Navmesh.new()
	navmesh.kind = primitive.name
	navmesh.mesh.vertices = primitive.vertices
	var largest := -INF
	for first in range(0, primitive.indices.size(), 3):
		var corners := primitive.indices.slice(first, first + 3)
		navmesh.mesh.add_polygon(corners)
		var a := primitive.vertices[corners[0]]
		var b := primitive.vertices[corners[1]]
		var c := primitive.vertices[corners[2]]
		var size := (b - a).cross(c - a).length_squared()
		if size > largest:
			largest = size
			navmesh.middle = (a + b + c) / 3.0
	return navmesh
