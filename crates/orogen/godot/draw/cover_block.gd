@tool
extends Node3D
## The cover of one rule on one square of a tile.

const Asset := preload("../load/asset.gd")
const Batching := preload("batching.gd")
const CoverRule := preload("../read/cover_rule.gd")
const CoverSite := preload("cover_site.gd")
const Eye := preload("eye.gd")
const Manifest := preload("../read/manifest.gd")
const Materials := preload("materials.gd")
const Models := preload("models.gd")
const Tile := preload("../read/tile.gd")

## The site of the level that is shown. Until that is sown, the cover stays as it was.
var site: Asset

var _materials: Materials
var _index: int
var _rule: CoverRule
var _area: Array[Vector2]
var _sown_site: Asset
var _sowing: Asset
var _shown: Asset
var _nodes: Dictionary[CoverSite.Sowing, MultiMeshInstance3D] = {}


## `index` is that of the rule, and `area` holds its least and its greatest corner.
func _init(materials: Materials, index: int, area: Array[Vector2]) -> void:
	_materials = materials
	_index = index
	_rule = materials.manifest.cover[index]
	_area = area


## Goes on loading, and tells whether its instances are there.
func advance() -> bool:
	if not site.is_done:
		return false
	if site.value == null:
		return true
	if _sown_site != site:
		var key := "cover %d %s %s" % [site.get_instance_id(), _rule.key, _area]
		var loaded: CoverSite = site.value
		_sowing = _materials.loader.request(key, loaded.sowing_work(_rule, _index, _area))
		_sown_site = site
	if _sowing.is_done and _shown != _sowing:
		_shown = _sowing
		_replace_nodes()
	return _sowing.is_done


## Draws the instances and the level that `eye` needs, until it has moved `slack` metres.
func thin(eye: Eye, slack: float, models: Models) -> void:
	for sowing: CoverSite.Sowing in _nodes:
		var variation := _variation(sowing)
		var distance := eye.distance_to(
			AABB(sowing.bounds.position + sowing.origin, sowing.bounds.size)
		)
		var rank := _rule.highest_rank(distance - slack)
		var pixels := sowing.largest_scale * eye.pixels_at(distance)
		var lod := Batching.level(variation, pixels, eye.pixel_error)
		var node := _nodes[sowing]
		node.visible = rank > 0.0
		if not node.visible:
			continue
		models.request(variation, lod)
		for other: Tile.Lod in [lod] + variation.lods:
			if models.meshes.has(other):
				if node.multimesh.mesh != models.meshes[other]:
					node.multimesh.mesh = models.meshes[other]
				break
		var band := mini(int(rank * CoverSite.BANDS), CoverSite.BANDS - 1)
		node.multimesh.visible_instance_count = sowing.counts[band]


func _variation(sowing: CoverSite.Sowing) -> Manifest.Variation:
	return _materials.manifest.models[_rule.model].variation(sowing.variation)


func _replace_nodes() -> void:
	for node: MultiMeshInstance3D in _nodes.values():
		node.free()
	_nodes.clear()
	for sowing: CoverSite.Sowing in _shown.value:
		var multimesh := MultiMesh.new()
		multimesh.transform_format = MultiMesh.TRANSFORM_3D
		# The compatibility renderer has no custom data without colours.
		multimesh.use_colors = true
		multimesh.use_custom_data = true
		multimesh.instance_count = sowing.counts[-1]
		multimesh.custom_aabb = sowing.bounds.grow(_variation(sowing).radius * sowing.largest_scale)
		multimesh.buffer = sowing.buffer
		var node := MultiMeshInstance3D.new()
		node.multimesh = multimesh
		node.position = sowing.origin
		node.layers = _materials.settings.render_layers
		node.cast_shadow = GeometryInstance3D.SHADOW_CASTING_SETTING_OFF
		add_child(node)
		_nodes[sowing] = node
