@tool
## Gives each placement its level of detail, and gathers them into few batches, on a worker thread.
##
## A batch has one mesh, from all tiles. One with many triangles is cut into sectors around the eye,
## so that Godot can cull most of them.

const Cluster := preload("cluster.gd")
const Eye := preload("eye.gd")
const Manifest := preload("../read/manifest.gd")
const Reader := preload("../read/reader.gd")
const Tile := preload("../read/tile.gd")

const SECTORS := 8
## With fewer triangles than this, a draw call costs more than culling saves.
const TRIANGLES_TO_CULL := 50_000
## Within these metres, placements are relative to a point near the eye. Beyond, they are rounded.
const NEAR := 128.0
## A model whose radius takes fewer pixels is left out.
const LEAST_PIXELS := 0.5

var eye: Eye
var manifest: Manifest
## Those of each shown piece.
var clusters: Array[Array] = []
## The levels that can be drawn.
var loaded: Dictionary[Tile.Lod, bool] = {}
## For a name, the files whose placements are the game's scenes. An empty set stands for all.
var replaced: Dictionary[String, Dictionary] = {}

var batches: Array[Batch] = []
## The levels that it would have drawn.
var wanted: Dictionary[Tile.Lod, Manifest.Variation] = {}

var _near: Dictionary[Tile.Lod, Array] = {}
var _far: Dictionary[Tile.Lod, Array] = {}


class Batch:
	var lod: Tile.Lod
	var origin: Vector3
	var buffer := PackedFloat32Array()
	## Relative to `origin`.
	var bounds: AABB
	## It is equal for equal batches.
	var digest: int

	func add(floats: PackedFloat32Array, box: AABB) -> void:
		bounds = box if buffer.is_empty() else bounds.merge(box)
		buffer.append_array(floats)

	func count() -> int:
		return int(buffer.size() / float(Cluster.STRIDE))


## The coarsest level of `variation` within the limit, where a metre of it takes `pixels`.
static func level(variation: Manifest.Variation, pixels: float, limit: float) -> Tile.Lod:
	var index := variation.lods.size() - 1
	while index > 0 and variation.lods[index].error * pixels > limit:
		index -= 1
	return variation.lods[index]


func run(reader: Reader) -> void:
	for of_piece: Array in clusters:
		for cluster: Cluster in of_piece:
			var placement: Manifest.Placement = manifest.placements.get(cluster.name)
			if placement and placement.model and not _is_replaced(cluster):
				_add_cluster(cluster, placement.model.variation(cluster.variation))
	for sectors: Array in _near.values() + _far.values():
		_finish(sectors.filter(func(batch: Batch) -> bool: return batch != null))
	for batch: Batch in batches:
		batch.digest = [batch.lod, batch.origin, batch.buffer].hash()
		reader.bytes_held += 4 * batch.buffer.size()
	_near.clear()
	_far.clear()


func _is_replaced(cluster: Cluster) -> bool:
	if not replaced.has(cluster.name):
		return false
	return replaced[cluster.name].is_empty() or replaced[cluster.name].has(cluster.path)


func _add_cluster(cluster: Cluster, variation: Manifest.Variation) -> void:
	var distance := eye.distance_to(cluster.bounds)
	var pixels := cluster.largest_scale * eye.pixels_at(distance)
	if variation.radius * pixels < LEAST_PIXELS or distance > eye.view_distance:
		return
	var finest := level(variation, pixels, eye.pixel_error)
	if distance < NEAR or finest != variation.lods[-1]:
		_add_each(cluster, variation)
		return
	var lod := _drawn(variation, finest)
	if lod:
		var box := cluster.bounds.grow(variation.radius * cluster.largest_scale)
		var towards := cluster.bounds.get_center() - eye.position
		_batch(_far, lod, towards, Vector3.ZERO).add(cluster.joinable, box)


func _add_each(cluster: Cluster, variation: Manifest.Variation) -> void:
	var origin := eye.position.snappedf(NEAR)
	var shift := cluster.origin - origin
	var local_eye := eye.position - origin
	for index in cluster.scales.size():
		var floats := cluster.exact.slice(index * Cluster.STRIDE, (index + 1) * Cluster.STRIDE)
		var at := Vector3(floats[Cluster.X], floats[Cluster.Y], floats[Cluster.Z]) + shift
		var scale := cluster.scales[index]
		var pixels := scale * eye.pixels_at(at.distance_to(local_eye))
		var lod := _drawn(variation, level(variation, pixels, eye.pixel_error))
		if lod == null:
			continue
		floats[Cluster.X] = at.x
		floats[Cluster.Y] = at.y
		floats[Cluster.Z] = at.z
		var box := AABB(at, Vector3.ZERO).grow(variation.radius * scale)
		_batch(_near, lod, at - local_eye, origin).add(floats, box)


## What stands in for `lod` while it loads: the next coarser that is there, or else the next finer.
func _drawn(variation: Manifest.Variation, lod: Tile.Lod) -> Tile.Lod:
	if loaded.has(lod):
		return lod
	wanted[lod] = variation
	for index: int in range(lod.index, variation.lods.size()) + range(lod.index, -1, -1):
		if loaded.has(variation.lods[index]):
			return variation.lods[index]
	return null


func _batch(
	among: Dictionary[Tile.Lod, Array], lod: Tile.Lod, towards: Vector3, origin: Vector3
) -> Batch:
	if not among.has(lod):
		among[lod] = []
		among[lod].resize(SECTORS)
	var sectors := among[lod]
	var sector := posmod(floori(atan2(towards.z, towards.x) / TAU * SECTORS), SECTORS)
	if sectors[sector] == null:
		var batch := Batch.new()
		batch.lod = lod
		batch.origin = origin
		sectors[sector] = batch
	return sectors[sector]


func _finish(sectors: Array) -> void:
	var first: Batch = sectors[0]
	var triangles := 0
	for batch: Batch in sectors:
		triangles += batch.count() * batch.lod.triangles
	if triangles >= TRIANGLES_TO_CULL:
		batches.append_array(sectors)
		return
	for batch: Batch in sectors.slice(1):
		first.add(batch.buffer, batch.bounds)
	batches.append(first)
