@tool
extends Node3D
## Chooses the pieces to show, as "Choosing what to show" in Orogen's docs/spec/runtime.md
## specifies.
##
## A pass starts from the root, and may take several frames. What it has chosen is shown in one.
## The pieces above the shown ones stay in memory, so going back to them never waits.

const Asset := preload("../load/asset.gd")
const Deadline := preload("../load/deadline.gd")
const Eye := preload("eye.gd")
const Listing := preload("../read/listing.gd")
const Materials := preload("materials.gd")
const Piece := preload("piece.gd")
const Tile := preload("../read/tile.gd")

## The share of the limit under which a coarser piece comes back.
const HYSTERESIS := 0.8
## The metres that the eye moves before the choice is made again.
const RESTLESSNESS := 2.0
## A guess at the bytes in memory for each byte of a file, until it has been loaded once.
const FILE_GROWTH := 3

var shown: Dictionary[Tile, Piece] = {}
## It rises whenever `shown` changes.
var revision := 0
var memory_budget := 0
## The addresses of the far tiles that must give way to their children, at any distance.
var pinned: Dictionary[Vector3i, bool] = {}

var _materials: Materials
## Within these metres there is cover, which only tiles have.
var _cover_distance := 0.0
var _pieces: Dictionary[Tile.Lod, Piece] = {}
var _faulty: Dictionary[Tile.Lod, Piece] = {}
## The bytes of each piece that has been loaded, by its file.
var _sizes: Dictionary[String, int] = {}
## The most that all other assets have taken. If it could fall, the choice might never settle.
var _reserve := 0
var _last := Pass.new()
var _pass: Pass


class Pass:
	var eye: Eye
	## The loader's count when it began.
	var arrivals := -1
	var memory_budget := 0
	var pinned: Dictionary[Vector3i, bool] = {}
	## The pieces that are over the limit. The worst is last.
	var queue: Array[Piece] = []
	var urgencies := PackedFloat64Array()
	var chosen: Dictionary[Tile, Piece] = {}
	var refined: Dictionary[Tile, bool] = {}
	var kept: Dictionary[Tile.Lod, Piece] = {}
	var pages: Dictionary[Tile, Asset] = {}
	var bytes := 0
	## Whether it lacked something that is on its way.
	var waits := false
	## Whether another pass may choose otherwise, with nothing else changed.
	var is_provisional := false


func _init(materials: Materials) -> void:
	name = "pieces"
	_materials = materials
	for rule in materials.manifest.cover:
		_cover_distance = maxf(_cover_distance, rule.reach)


## Goes on choosing, and tells whether all that `eye` needs is shown.
func advance(eye: Eye, deadline: Deadline) -> bool:
	if _pass == null:
		if _is_current(eye):
			return not _last.waits
		_begin(eye, deadline)
	while not _pass.queue.is_empty():
		if deadline.has_passed():
			return false
		_pass.urgencies.remove_at(_pass.queue.size() - 1)
		_refine(_pass.queue.pop_back(), deadline)
	if not deadline.has_passed():
		_show()
	return false


## Notes that assets take `bytes` in all, and makes room for those that are not its own.
func account_for(bytes: int) -> void:
	if _pass or _last.waits or _last.is_provisional or bytes <= memory_budget:
		return
	var others := bytes - _last.bytes
	if others > _reserve:
		_reserve = others
		_last.is_provisional = true


func _is_current(eye: Eye) -> bool:
	if _last.is_provisional or (_last.waits and _last.arrivals != _materials.loader.arrivals):
		return false
	var has_same_limits := _last.memory_budget == memory_budget and _last.pinned == pinned
	return has_same_limits and eye.is_like(_last.eye, RESTLESSNESS)


func _begin(eye: Eye, deadline: Deadline) -> void:
	_pass = Pass.new()
	_pass.eye = eye
	_pass.arrivals = _materials.loader.arrivals
	_pass.memory_budget = memory_budget
	_pass.pinned = pinned
	var tiles: Array[Tile] = []
	_gather(_materials.manifest.root, tiles)
	for tile: Tile in tiles:
		var piece := _keep(tile, _usable_lods(tile)[0], deadline)
		if piece:
			_choose(piece)


## Adds the topmost nodes at or under `tile` that can be drawn, and tells whether all are known.
func _gather(tile: Tile, into: Array[Tile]) -> bool:
	if _pass.eye.distance_to(tile.bounds) > _pass.eye.view_distance:
		return true
	if _usable_lods(tile).is_empty():
		return _gather_children(tile, into)
	into.append(tile)
	return true


func _gather_children(tile: Tile, into: Array[Tile]) -> bool:
	var children := tile.children
	if tile.page:
		var page := _materials.loader.request_page(tile)
		_pass.pages[tile] = page
		_pass.waits = _pass.waits or not page.is_done
		if page.value == null:
			return page.is_done and tile.lods.is_empty()
		children = page.value
	var are_known := true
	for child: Tile in children:
		are_known = _gather(child, into) and are_known
	return are_known


## A tile all of whose meshes are faulty still shows its water, roads and placements.
func _usable_lods(tile: Tile) -> Array[Tile.Lod]:
	if _faulty.is_empty():
		return tile.lods
	var sound := tile.lods.filter(func(lod: Tile.Lod) -> bool: return not _faulty.has(lod))
	return tile.lods.slice(0, 1) if sound.is_empty() and tile.level == 0 else sound


## Holds a piece in memory for this pass, and returns it if it can be shown.
func _keep(tile: Tile, lod: Tile.Lod, deadline: Deadline) -> Piece:
	var piece: Piece = _pieces.get(lod)
	if piece == null and not deadline.has_passed():
		piece = Piece.new(_materials, tile, lod)
		_pieces[lod] = piece
		add_child(piece)
	if piece and not piece.is_ready and piece.prepare(deadline):
		_measure(piece)
	_pass.bytes += _size(tile, lod)
	if piece:
		_pass.kept[lod] = piece
	if piece and piece.has_faulty_ground() and not _faulty.has(lod):
		_faulty[lod] = piece
		piece = null
	if piece and piece.is_ready:
		return piece
	_pass.waits = true
	_pass.is_provisional = _pass.is_provisional or deadline.has_passed()
	return null


func _measure(piece: Piece) -> void:
	var assets := piece.assets()
	var coarsest: Piece = _pieces.get(piece.tile.lods[0])
	var shared: Array[Asset] = []
	if coarsest and coarsest != piece:
		shared = coarsest.assets()
	var bytes := 0
	for asset: Asset in assets:
		if asset not in shared:
			bytes += asset.bytes
	if piece.lod.file:
		_sizes[piece.lod.file.path] = bytes
	# The pass has reckoned with a guess.
	_pass.is_provisional = true


func _size(tile: Tile, lod: Tile.Lod) -> int:
	if lod.file == null:
		return 0
	if _sizes.has(lod.file.path):
		return _sizes[lod.file.path]
	var bytes := lod.file.bytes
	if lod == tile.lods[0]:
		for file: Listing.File in tile.splats + [tile.color, tile.shade, tile.placements]:
			bytes += file.bytes if file else 0
	return FILE_GROWTH * bytes


## Shows `piece` unless it gives way, for which it is queued if it is over the limit.
func _choose(piece: Piece) -> void:
	var tile := piece.tile
	_pass.chosen[tile] = piece
	var distance := _pass.eye.distance_to(tile.bounds)
	var pixels := piece.lod.error * _pass.eye.pixels_at(distance)
	if tile.level > 0 and (distance < _cover_distance or _pass.pinned.has(tile.address)):
		pixels = INF
	if pixels > _pass.eye.pixel_error * (HYSTERESIS if _last.refined.has(tile) else 1.0):
		var place := _pass.urgencies.bsearch(pixels)
		_pass.urgencies.insert(place, pixels)
		_pass.queue.insert(place, piece)


func _refine(piece: Piece, deadline: Deadline) -> void:
	if piece.tile.level == 0:
		_refine_tile(piece, deadline)
		return
	var tiles: Array[Tile] = []
	if not _gather_children(piece.tile, tiles):
		return
	var bytes := 0
	for tile: Tile in tiles:
		bytes += _size(tile, _usable_lods(tile)[0])
	if not _has_room_for(bytes):
		return

	var children: Array[Piece] = []
	for tile: Tile in tiles:
		children.append(_keep(tile, _usable_lods(tile)[0], deadline))
	if children.has(null):
		return
	_pass.chosen.erase(piece.tile)
	_pass.refined[piece.tile] = true
	for child: Piece in children:
		_choose(child)


func _refine_tile(coarsest: Piece, deadline: Deadline) -> void:
	var tile := coarsest.tile
	var before: Piece = shown.get(tile)
	var lod := _wanted_lod(tile, before)
	if lod == coarsest.lod or not _has_room_for(_size(tile, lod)):
		return
	var piece := _keep(tile, lod, deadline)
	if piece == null and before and before != coarsest:
		piece = _keep(tile, before.lod, deadline)
	if piece:
		_pass.chosen[tile] = piece
		_pass.refined[tile] = true


func _wanted_lod(tile: Tile, before: Piece) -> Tile.Lod:
	var pixels := _pass.eye.pixels_at(_pass.eye.distance_to(tile.bounds))
	var lods := _usable_lods(tile)
	for lod: Tile.Lod in lods:
		var is_coarser := before != null and lod.triangles < before.lod.triangles
		if lod.error * pixels <= _pass.eye.pixel_error * (HYSTERESIS if is_coarser else 1.0):
			return lod
	return Tile.least_error(lods)


func _has_room_for(bytes: int) -> bool:
	return _reserve + _pass.bytes + bytes <= _pass.memory_budget


func _show() -> void:
	if _pass.chosen != shown:
		for tile: Tile in shown:
			if _pass.chosen.get(tile) != shown[tile]:
				shown[tile].visible = false
		for piece: Piece in _pass.chosen.values():
			piece.visible = true
		shown = _pass.chosen
		revision += 1
	for lod: Tile.Lod in _pieces.keys():
		if not _pass.kept.has(lod) and not _faulty.has(lod):
			# At once, or its assets would count as others' until the frame ends.
			_pieces[lod].free()
			_pieces.erase(lod)
	_pass.kept.clear()
	_last = _pass
	_pass = null
