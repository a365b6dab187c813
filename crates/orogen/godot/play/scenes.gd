@tool
extends Node3D
## Instances the game's own scenes: for all props, and for rows and scatter near some places.
##
## An instance stays as it is for as long as its placement does, whatever else is rebuilt.

const Asset := preload("../load/asset.gd")
const Deadline := preload("../load/deadline.gd")
const Foci := preload("foci.gd")
const Listing := preload("../read/listing.gd")
const Loader := preload("../load/loader.gd")
const Manifest := preload("../read/manifest.gd")
const Placements := preload("../read/placements.gd")
const Settings := preload("../settings.gd")
const Tile := preload("../read/tile.gd")
const TileSearch := preload("../load/tile_search.gd")

## For a name, the files whose placements are scenes. An empty set stands for all.
var replaced: Dictionary[String, Dictionary] = {}
## The addresses of the far tiles over those files' tiles.
var pinned: Dictionary[Vector3i, bool] = {}

var _loader: Loader
var _manifest: Manifest
var _scenes: Dictionary[String, PackedScene] = {}
var _foci: Foci
var _search: TileSearch
var _has_tiles := false
## By the placements' name and the path of their file.
var _groups: Dictionary[Array, Group] = {}
var _unfinished: Array[Group] = []
var _leaving: Array = []


## The instances of one name from one file.
class Group:
	var name: String
	var scene: PackedScene
	var asset: Asset
	var is_read := false
	## By their scene, transform and variation. The game may have freed any.
	var nodes: Dictionary[Array, Variant] = {}
	var unmade: Array[Array] = []


func _init(loader: Loader) -> void:
	name = "scenes"
	_loader = loader


func follow(manifest: Manifest, settings: Settings) -> void:
	_manifest = manifest
	_scenes = settings.scenes_by_name(manifest)
	_foci = null


## Goes on instancing, and tells whether all around `foci` is there. With `blocks` it then is.
func advance(foci: Foci, deadline: Deadline, blocks: bool) -> bool:
	if _scenes.is_empty() and _groups.is_empty() and _leaving.is_empty():
		return true
	if not foci.equals(_foci) and (_foci == null or _has_tiles or blocks):
		_foci = foci
		_search = TileSearch.new(_loader, _manifest.root, foci.areas())
		_has_tiles = false
	if not _has_tiles and _search.advance(blocks):
		_has_tiles = true
		_choose_groups()
	for group: Group in _unfinished.duplicate():
		if (blocks or group.asset.is_done) and _fill(group, deadline):
			_unfinished.erase(group)
	while not _leaving.is_empty() and not deadline.has_passed():
		_remove(_leaving.pop_back())
	return _has_tiles and _unfinished.is_empty() and _leaving.is_empty()


func _choose_groups() -> void:
	var before := _groups
	_groups = {}
	replaced = {}
	pinned = {}
	for label: String in _scenes:
		var placement := _manifest.placements[label]
		var is_prop := placement.kind == "prop"
		var files := placement.files if is_prop else _near_files()
		var paths := {}
		for file: Listing.File in files:
			var key := [label, file.path]
			_groups[key] = _keep(before.get(key), label, file)
			paths[file.path] = true
		if not files.is_empty():
			replaced[label] = {} if is_prop else paths
	for key: Array in before:
		if not _groups.has(key):
			_unfinished.erase(before[key])
			_leaving.append_array(before[key].nodes.values())


func _near_files() -> Array[Listing.File]:
	var files: Array[Listing.File] = []
	for tile: Tile in _search.tiles:
		if tile.placements == null:
			continue
		files.append(tile.placements)
		for level in range(1, _manifest.root.level + 1):
			pinned[Vector3i(tile.address.x >> level, level, tile.address.z >> level)] = true
	return files


func _keep(group: Group, label: String, file: Listing.File) -> Group:
	var asset := _loader.request("placements " + file.key, Placements.hold.bind(file.path))
	if group == null:
		group = Group.new()
		group.name = label
	if group.asset != asset or group.scene != _scenes[label]:
		group.asset = asset
		group.scene = _scenes[label]
		group.is_read = false
		if group not in _unfinished:
			_unfinished.append(group)
	return group


## Tells whether all of its instances are there.
func _fill(group: Group, deadline: Deadline) -> bool:
	if not group.is_read and not deadline.has_passed():
		_read(group)
	while group.is_read and not group.unmade.is_empty() and not deadline.has_passed():
		var key: Array = group.unmade.pop_back()
		var node := group.scene.instantiate()
		if node is Node3D:
			node.set(&"transform", key[1])
		node.set_meta(&"orogen", group.name)
		node.set_meta(&"orogen_variation", key[2])
		group.nodes[key] = node
		add_child(node)
	return group.is_read and group.unmade.is_empty()


func _read(group: Group) -> void:
	var placements: Placements = _loader.finish(group.asset)
	var before := group.nodes
	group.nodes = {}
	group.unmade.clear()
	group.is_read = true
	for list: Placements.List in placements.lists:
		if list.name != group.name:
			continue
		for index in list.transforms.size():
			var placed := list.transforms[index].translated(placements.origin)
			var key := [group.scene, placed, list.variations[index]]
			if before.has(key):
				group.nodes[key] = before[key]
				before.erase(key)
			else:
				group.unmade.append(key)
	_leaving.append_array(before.values())


func _remove(instance: Variant) -> void:
	if is_instance_valid(instance):
		var node: Node = instance
		if node.get_parent() == self:
			remove_child(node)
			node.queue_free()
