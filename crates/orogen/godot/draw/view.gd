@tool
extends Node3D
## All that is drawn of one manifest. A rebuilt terrain gets a new view, which shares with the old
## one every asset whose files are the same.

const Asset := preload("../load/asset.gd")
const Cover := preload("cover.gd")
const Deadline := preload("../load/deadline.gd")
const Eye := preload("eye.gd")
const Instances := preload("instances.gd")
const Materials := preload("materials.gd")
const Piece := preload("piece.gd")
const Pieces := preload("pieces.gd")
const Uploads := preload("uploads.gd")

## Until it has settled once, it takes so many times as long of each frame.
const FIRST_HASTE := 5.0
## A camera that never rests may never let it settle.
const LONGEST_HASTE_MSEC := 5000

var pieces: Pieces
var instances: Instances

var _materials: Materials
## The `advance` of each part. They take turns at being first, since that may take all the time.
var _turns: Array[Callable] = []
var _horizon: Asset
var _has_horizon := false
var _haste_due_msec := Time.get_ticks_msec() + LONGEST_HASTE_MSEC


func _init(materials: Materials) -> void:
	name = "view"
	physics_interpolation_mode = PHYSICS_INTERPOLATION_MODE_OFF
	_materials = materials
	pieces = Pieces.new(materials)
	add_child(pieces)
	instances = Instances.new(materials, pieces)
	add_child(instances)
	_turns = [pieces.advance, instances.advance]
	var manifest := materials.manifest
	for index in manifest.cover.size():
		if manifest.models.has(manifest.cover[index].model):
			var cover := Cover.new(materials, pieces, index)
			add_child(cover)
			_turns.append(cover.advance)
	if manifest.horizon:
		_horizon = Uploads.shape(materials.loader, manifest.horizon)


## Goes on loading for about `milliseconds`, and tells whether all that `eye` needs is shown.
func advance(eye: Eye, milliseconds: float) -> bool:
	var haste := FIRST_HASTE if Time.get_ticks_msec() < _haste_due_msec else 1.0
	var deadline := Deadline.new(haste * milliseconds)
	var is_settled := true
	_turns.push_back(_turns.pop_front())
	for turn: Callable in _turns:
		is_settled = not deadline.has_passed() and turn.call(eye, deadline) and is_settled
	is_settled = _materials.advance() and is_settled
	is_settled = _add_horizon() and is_settled
	if is_settled:
		_haste_due_msec = 0
	return is_settled


## Tells whether it is done.
func _add_horizon() -> bool:
	if _horizon and _horizon.is_done and not _has_horizon:
		Piece.add_water(self, _horizon.value, _materials, true)
		_has_horizon = true
	return _horizon == null or _has_horizon
