@tool
## Some triangles of a tile's colliders. There are few enough to give to physics within a frame.

const Asset := preload("../load/asset.gd")
const Chunk := preload("chunk.gd")
const Column := preload("column.gd")
const Geometry := preload("../read/geometry.gd")
const Listing := preload("../read/listing.gd")
const Loader := preload("../load/loader.gd")
const Manifest := preload("../read/manifest.gd")
const Placements := preload("../read/placements.gd")
const Reader := preload("../read/reader.gd")
const Tile := preload("../read/tile.gd")

const GROUND := "ground"
const ROADS := "roads"
const MOST_TRIANGLES := 512
## About what the physics server keeps.
const BYTES_A_TRIANGLE := 200

## `GROUND`, `ROADS`, or the name of the placements.
var name: String
var is_ground := false
var origin: Vector3
## What it covers, seen from above.
var area: Rect2

var _faces: PackedVector3Array
## Where copies of the faces stand.
var _transforms: Array[Transform3D]


## Its value is the chunks of `tile`. `models` has those that collide, by their placements' names.
static func request(
	loader: Loader, tile: Tile, models: Dictionary[String, Manifest.Model]
) -> Asset:
	var files: Array[Listing.File] = [tile.collider, tile.roads_collider, tile.placements]
	for model: Manifest.Model in models.values():
		for variation: Manifest.Variation in model.variations:
			files.append(variation.collider)
	var key := "chunks %s %s" % [Listing.key_of(files), models.keys()]
	return loader.request(key, _read.bind(tile, models), true)


func make_shape() -> ConcavePolygonShape3D:
	var faces := PackedVector3Array()
	for transform: Transform3D in _transforms:
		faces.append_array(transform * _faces)
	var shape := ConcavePolygonShape3D.new()
	shape.set_faces(faces)
	return shape


## Adds the mesh's triangles that lie over and under `point` to `column`.
func add_to(column: Column, point: Vector2) -> void:
	var foot := Vector3(point.x - origin.x, 0.0, point.y - origin.z)
	for first in range(0, _faces.size(), 3):
		var a := _faces[first]
		var b := _faces[first + 1]
		var c := _faces[first + 2]
		foot.y = maxf(a.y, maxf(b.y, c.y)) + 1.0
		var hit: Variant = Geometry3D.ray_intersects_triangle(foot, Vector3.DOWN, a, b, c)
		if hit != null:
			(column.floors if Geometry.faces_up(a, b, c) else column.roofs).append(origin.y + hit.y)


## What its shape takes.
func bytes() -> int:
	return int(BYTES_A_TRIANGLE * _transforms.size() * _faces.size() / 3.0)


static func _read(
	reader: Reader, tile: Tile, models: Dictionary[String, Manifest.Model]
) -> Array[Chunk]:
	var chunks := _of_ground(reader, tile)
	chunks.append_array(_of_mesh(reader, ROADS, tile.roads_collider))
	if tile.placements and not models.is_empty():
		var placements := Placements.read(reader, tile.placements.path)
		for list: Placements.List in placements.lists:
			if models.has(list.name):
				chunks.append_array(_of_list(reader, list, placements.origin, models[list.name]))
	return chunks


## The finest sound LOD stands in for a faulty collider.
static func _of_ground(reader: Reader, tile: Tile) -> Array[Chunk]:
	var chunks := _of_mesh(reader, GROUND, tile.collider)
	for index in range(tile.lods.size() - 1, -1, -1):
		if chunks.is_empty() and not reader.failures.is_empty():
			chunks = _of_mesh(reader, GROUND, tile.lods[index].file)
	for chunk: Chunk in chunks:
		chunk.is_ground = true
	return chunks


static func _of_mesh(reader: Reader, label: String, file: Listing.File) -> Array[Chunk]:
	var geometry := Geometry.read(reader, file.path, false) if file else null
	var chunks: Array[Chunk] = []
	if geometry == null:
		return chunks
	var faces := geometry.faces()
	var centres := PackedVector3Array()
	for first in range(0, faces.size(), 3):
		centres.append((faces[first] + faces[first + 1] + faces[first + 2]) / 3.0)
	for group: PackedInt32Array in _groups(centres, MOST_TRIANGLES):
		var own := PackedVector3Array()
		for triangle in group:
			own.append_array(faces.slice(3 * triangle, 3 * triangle + 3))
		chunks.append(_make(label, geometry.origin, own, [Transform3D.IDENTITY]))
	reader.bytes_held += 12 * faces.size()
	return chunks


static func _of_list(
	reader: Reader, list: Placements.List, at: Vector3, model: Manifest.Model
) -> Array[Chunk]:
	var chunks: Array[Chunk] = []
	for variation: Manifest.Variation in model.variations:
		var transforms: Array[Transform3D] = []
		var centres := PackedVector3Array()
		for index in list.transforms.size():
			if model.variation(list.variations[index]) == variation:
				transforms.append(list.transforms[index])
				centres.append(list.transforms[index].origin)
		if variation.collider == null or transforms.is_empty():
			continue
		var geometry := Geometry.read(reader, variation.collider.path, false)
		if geometry == null or geometry.primitives.is_empty():
			continue
		geometry.drop_origin()
		var faces := geometry.faces()
		var most := maxi(int(3.0 * MOST_TRIANGLES / faces.size()), 1)
		for group: PackedInt32Array in _groups(centres, most):
			var middle := centres[group[0]].round()
			var own: Array[Transform3D] = []
			for index in group:
				own.append(transforms[index].translated(-middle))
			chunks.append(_make(list.name, at + middle, faces, own))
		reader.bytes_held += Placements.BYTES_EACH * transforms.size()
	return chunks


## The indices of `points` in groups of at most `most` that lie together: a k-d tree's leaves.
static func _groups(points: PackedVector3Array, most: int) -> Array[PackedInt32Array]:
	var groups: Array[PackedInt32Array] = []
	var open: Array[PackedInt32Array] = [PackedInt32Array(range(points.size()))]
	while not open.is_empty():
		var group: PackedInt32Array = open.pop_back()
		if group.size() > most:
			open.append_array(_halves(points, group))
		elif not group.is_empty():
			groups.append(group)
	return groups


static func _halves(points: PackedVector3Array, group: PackedInt32Array) -> Array[PackedInt32Array]:
	var box := AABB(points[group[0]], Vector3.ZERO)
	for index in group:
		box = box.expand(points[index])
	var axis := box.get_longest_axis_index()
	var middle := box.get_center()[axis]
	var low := PackedInt32Array()
	var high := PackedInt32Array()
	for index in group:
		(low if points[index][axis] < middle else high).append(index)
	if low.is_empty() or high.is_empty():
		return [group.slice(0, group.size() >> 1), group.slice(group.size() >> 1)]
	return [low, high]


static func _make(
	label: String, at: Vector3, faces: PackedVector3Array, transforms: Array[Transform3D]
) -> Chunk:
	var own := AABB(faces[0], Vector3.ZERO)
	for corner in faces:
		own = own.expand(corner)
	var box := transforms[0] * own
	for transform: Transform3D in transforms:
		box = box.merge(transform * own)
	var chunk := Chunk.new()
	chunk.name = label
	chunk.origin = at
	chunk.area = Rect2(at.x + box.position.x, at.z + box.position.z, box.size.x, box.size.z)
	chunk._faces = faces
	chunk._transforms = transforms
	return chunk
