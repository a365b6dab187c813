@tool
## The placements of one name and variation in one part of a tile, as `MultiMesh` buffers.

const Asset := preload("../load/asset.gd")
const Cluster := preload("cluster.gd")
const Loader := preload("../load/loader.gd")
const Placements := preload("../read/placements.gd")
const Reader := preload("../read/reader.gd")
const Tile := preload("../read/tile.gd")

## The floats of a transform, and where its x, y and z lie among them.
const STRIDE := 12
const X := 3
const Y := 7
const Z := 11
## The metres along a part of a large tile.
const TILE_PART := 512.0

var name: String
var variation: int
## The file that it is from.
var path: String
## The box around the placements' origins.
var bounds: AABB
var scales := PackedFloat32Array()
var largest_scale := 0.0
## What `exact` is relative to.
var origin: Vector3
var exact := PackedFloat32Array()
## In the terrain's coordinates, which are precise enough from afar. So clusters can be joined.
var joinable := PackedFloat32Array()


## Its value is the clusters of `tile`, as they stand on `lod`.
static func request(loader: Loader, tile: Tile, lod: Tile.Lod) -> Asset:
	var index := lod.index if lod.file else Placements.FINEST
	var part := TILE_PART if tile.level == 0 else INF
	var key := "clusters %s %d" % [tile.placements.key, index]
	return loader.request(key, _read.bind(tile.placements.path, index, part))


static func floats_of(transform: Transform3D) -> PackedFloat32Array:
	var x := transform.basis.x
	var y := transform.basis.y
	var z := transform.basis.z
	var at := transform.origin
	return [x.x, y.x, z.x, at.x, x.y, y.y, z.y, at.y, x.z, y.z, z.z, at.z]


static func _read(reader: Reader, from: String, lod: int, part: float) -> Array[Cluster]:
	var placements := Placements.read(reader, from, lod)
	var all: Array[Cluster] = []
	for list: Placements.List in placements.lists:
		var clusters: Dictionary[Vector3i, Cluster] = {}
		for index in list.transforms.size():
			var transform := list.transforms[index]
			var at := placements.origin + transform.origin
			var key := Vector3i(floori(at.x / part), list.variations[index], floori(at.z / part))
			if not clusters.has(key):
				var cluster := Cluster.new()
				cluster.name = list.name
				cluster.variation = key.y
				cluster.path = from
				cluster.origin = placements.origin
				cluster.bounds = AABB(at, Vector3.ZERO)
				clusters[key] = cluster
			clusters[key]._add(transform, at)
		reader.bytes_held += 4 * (2 * STRIDE + 1) * list.transforms.size()
		all.append_array(clusters.values())
	return all


func _add(transform: Transform3D, at: Vector3) -> void:
	var scale := transform.basis.x.length()
	scales.append(scale)
	largest_scale = maxf(largest_scale, scale)
	bounds = bounds.expand(at)
	exact.append_array(floats_of(transform))
	joinable.append_array(floats_of(Transform3D(transform.basis, at)))
