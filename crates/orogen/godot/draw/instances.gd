@tool
extends Node3D
## Draws the placements of the shown pieces.

const Asset := preload("../load/asset.gd")
const Batching := preload("batching.gd")
const Deadline := preload("../load/deadline.gd")
const Eye := preload("eye.gd")
const Materials := preload("materials.gd")
const Models := preload("models.gd")
const Piece := preload("piece.gd")
const Pieces := preload("pieces.gd")
const Tile := preload("../read/tile.gd")

## The metres that the eye moves before levels are chosen again.
const RESTLESSNESS := 2.0

## As `Batching.replaced`.
var replaced: Dictionary[String, Dictionary] = {}

var _materials: Materials
var _pieces: Pieces
var _models: Models
## The shown batches and the coming ones, by their digests.
var _nodes: Dictionary[int, MultiMeshInstance3D] = {}
var _retired: Array[Node] = []
## The clusters of each shown piece, and the revision of the pieces that they are of.
var _clusters: Array[Array] = []
var _revision := -1
var _batching: Batching
var _batched: Asset
var _shown_asset: Asset
## The eye and all else that the latest batching was given.
var _eye: Eye
var _inputs := []


func _init(materials: Materials, pieces: Pieces) -> void:
	name = "instances"
	_materials = materials
	_pieces = pieces
	_models = Models.new(materials)


## Goes on batching, and tells whether all that `eye` needs is shown.
func advance(eye: Eye, deadline: Deadline) -> bool:
	var has_models := _models.advance(deadline)
	while not _retired.is_empty() and not deadline.has_passed():
		_retired[-1].free()
		_retired.pop_back()
	if _batched:
		if _batched.is_done and _upload(deadline) and not deadline.has_passed():
			_show()
		return false
	var inputs := [_pieces.revision, _models.meshes.size(), replaced]
	if inputs == _inputs and eye.is_like(_eye, RESTLESSNESS):
		return has_models and _retired.is_empty()
	_inputs = inputs
	_eye = eye
	_begin()
	return false


func _begin() -> void:
	var batching := Batching.new()
	batching.eye = _eye
	batching.manifest = _materials.manifest
	batching.replaced = replaced
	if _revision != _pieces.revision:
		_revision = _pieces.revision
		_clusters = []
		for piece: Piece in _pieces.shown.values():
			_clusters.append(piece.clusters)
	batching.clusters = _clusters
	for lod: Tile.Lod in _models.meshes:
		batching.loaded[lod] = true
	_batching = batching
	_batched = _materials.loader.request("", _run.bind(batching), true)


## A method's `Callable` would not keep `batching` alive.
static func _run(reader: Batching.Reader, batching: Batching) -> Variant:
	batching.run(reader)
	return null


## Makes hidden nodes for the new batches, and tells whether all have one.
func _upload(deadline: Deadline) -> bool:
	for batch: Batching.Batch in _batching.batches:
		if _nodes.has(batch.digest):
			continue
		if deadline.has_passed():
			return false
		var multimesh := MultiMesh.new()
		multimesh.transform_format = MultiMesh.TRANSFORM_3D
		multimesh.mesh = _models.meshes[batch.lod]
		multimesh.instance_count = batch.count()
		multimesh.custom_aabb = batch.bounds
		multimesh.buffer = batch.buffer
		var node := MultiMeshInstance3D.new()
		node.multimesh = multimesh
		node.position = batch.origin
		node.layers = _materials.settings.render_layers
		node.visible = false
		add_child(node)
		_nodes[batch.digest] = node
	return true


func _show() -> void:
	var before := _nodes
	_nodes = {}
	for batch: Batching.Batch in _batching.batches:
		_nodes[batch.digest] = before[batch.digest]
		_nodes[batch.digest].visible = true
	for digest: int in before:
		if not _nodes.has(digest):
			before[digest].visible = false
			_retired.append(before[digest])
	for lod: Tile.Lod in _batching.wanted:
		_models.request(_batching.wanted[lod], lod)
	_shown_asset = _batched
	_batched = null
	_batching = null
