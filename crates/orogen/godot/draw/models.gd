@tool
## The levels of models that have been asked for, as meshes with their materials.

const CoverRule := preload("../read/cover_rule.gd")
const Deadline := preload("../load/deadline.gd")
const Drawable := preload("drawable.gd")
const Manifest := preload("../read/manifest.gd")
const Materials := preload("materials.gd")
const Tile := preload("../read/tile.gd")
const Uploads := preload("uploads.gd")

## The levels that can be drawn.
var meshes: Dictionary[Tile.Lod, ArrayMesh] = {}

var _materials: Materials
var _rule: CoverRule
var _drawables: Dictionary[Tile.Lod, Drawable] = {}
var _loading: Dictionary[Tile.Lod, Manifest.Variation] = {}


## With `rule`, they are drawn as its cover.
func _init(materials: Materials, rule: CoverRule = null) -> void:
	_materials = materials
	_rule = rule


func request(variation: Manifest.Variation, lod: Tile.Lod) -> void:
	if _drawables.has(lod):
		return
	var shape := Uploads.model(_materials.loader, lod.file, _rule.name if _rule else "")
	var images := _materials.manifest.models[variation.model].images
	_drawables[lod] = Drawable.new(_materials, shape, images)
	_loading[lod] = variation


## Takes in the levels that have loaded, and tells whether none is left.
func advance(deadline: Deadline) -> bool:
	for lod: Tile.Lod in _loading.keys():
		if deadline.has_passed():
			break
		if _drawables[lod].is_done(true):
			var variation := _loading[lod]
			_loading.erase(lod)
			_take(variation, lod)
	return _loading.is_empty()


func _take(variation: Manifest.Variation, lod: Tile.Lod) -> void:
	var drawable := _drawables[lod]
	var shape := drawable.shape()
	if shape == null:
		# Another level stands in for a faulty one.
		request(variation, variation.lods[lod.index - 1])
		return
	var own: Material = _materials.settings.model_materials.get(variation.model)
	for index in shape.materials.size():
		var material := drawable.material(shape.materials[index], own, _rule)
		shape.mesh.surface_set_material(index, material)
	meshes[lod] = shape.mesh
