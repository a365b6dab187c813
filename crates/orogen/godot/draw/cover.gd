@tool
extends Node3D
## Keeps blocks of one rule's cover around the eye.

const Asset := preload("../load/asset.gd")
const CoverBlock := preload("cover_block.gd")
const CoverRule := preload("../read/cover_rule.gd")
const CoverSite := preload("cover_site.gd")
const Deadline := preload("../load/deadline.gd")
const Eye := preload("eye.gd")
const Materials := preload("materials.gd")
const Models := preload("models.gd")
const Piece := preload("piece.gd")
const Pieces := preload("pieces.gd")

## The side of a block, as a share of the rule's range. Smaller ones cost draw calls.
const BLOCK_SIDE := 0.4
## The share of the rule's range that the eye moves before the blocks are chosen again.
const RESTLESSNESS := 0.06

var _materials: Materials
var _pieces: Pieces
var _index: int
var _rule: CoverRule
var _slack: float
var _models: Models
## By their tile's column and row, and their own in it.
var _blocks: Dictionary[Vector4i, CoverBlock] = {}
var _loading: Array[CoverBlock] = []
## The eye and all else that the blocks were last chosen and thinned for.
var _eye: Eye
var _revision := -1
var _meshes := 0


## `index` is that of the rule.
func _init(materials: Materials, pieces: Pieces, index: int) -> void:
	_materials = materials
	_pieces = pieces
	_index = index
	_rule = materials.manifest.cover[index]
	_slack = RESTLESSNESS * _rule.reach
	_models = Models.new(materials, _rule)
	name = "cover%d" % index


## Goes on loading, and tells whether all that `eye` needs is shown.
func advance(eye: Eye, deadline: Deadline) -> bool:
	if _revision != _pieces.revision or not eye.is_like(_eye, _slack):
		_eye = eye
		_revision = _pieces.revision
		_choose_blocks()
		_thin()
	for block: CoverBlock in _loading.duplicate():
		if not deadline.has_passed() and block.advance():
			block.thin(_eye, _slack, _models)
			_loading.erase(block)
	var has_models := _models.advance(deadline)
	if _meshes != _models.meshes.size():
		_meshes = _models.meshes.size()
		_thin()
	return has_models and _loading.is_empty()


func _thin() -> void:
	for block: CoverBlock in _blocks.values():
		block.thin(_eye, _slack, _models)


func _choose_blocks() -> void:
	var before := _blocks
	_blocks = {}
	var around := AABB(_eye.position, Vector3.ZERO).grow(_rule.reach)
	for piece: Piece in _pieces.shown.values():
		var is_near := piece.tile.bounds.intersects(around)
		if is_near and _index < piece.tile.cover.size() and piece.lod.file:
			_choose_blocks_of(piece, before)
	for key: Vector4i in before:
		if not _blocks.has(key):
			_loading.erase(before[key])
			before[key].free()


func _choose_blocks_of(piece: Piece, before: Dictionary[Vector4i, CoverBlock]) -> void:
	var tile := piece.tile
	var site := CoverSite.request(_materials.loader, _materials.manifest, tile, piece.lod)
	var corner := tile.area().position
	var counts := (tile.area().size / (BLOCK_SIDE * _rule.reach)).round().maxf(1.0)
	var side := tile.area().size / counts
	var eye := Vector2(_eye.position.x, _eye.position.z)
	var reach := _rule.reach * Vector2.ONE
	var first := Vector2i(((eye - reach - corner) / side).floor().maxf(0.0))
	var end := Vector2i(((eye + reach - corner) / side).ceil().min(counts))
	for row in range(first.y, end.y):
		for column in range(first.x, end.x):
			var from := corner + side * Vector2(column, row)
			var to := corner + side * Vector2(column + 1, row + 1)
			if eye.distance_to(eye.clamp(from, to)) >= _rule.reach:
				continue
			var key := Vector4i(tile.address.x, tile.address.z, column, row)
			_blocks[key] = _keep(before.get(key), site, [from, to])


func _keep(block: CoverBlock, site: Asset, area: Array[Vector2]) -> CoverBlock:
	if block == null:
		block = CoverBlock.new(_materials, _index, area)
		add_child(block)
	if block.site != site:
		block.site = site
		if block not in _loading:
			_loading.append(block)
	return block
