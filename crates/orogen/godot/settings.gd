@tool
## What a game has put in place of Orogen's own. A change of any makes a new view.

const Manifest := preload("read/manifest.gd")

var ground_material: Material
var water_material: Material
var road_material: Material
var model_materials: Dictionary[String, Material]
var scenes: Dictionary[String, PackedScene]
var render_layers: int
var collision_layer: int
var physics_material: PhysicsMaterial
var navigation_layers: int
## By the kind of area of the navmesh.
var travel_costs: Dictionary[String, float]


## The game's scene for each name of `manifest` that has one, by that name or by its model's.
func scenes_by_name(manifest: Manifest) -> Dictionary[String, PackedScene]:
	var found: Dictionary[String, PackedScene] = {}
	for name: String in manifest.placements:
		var scene: PackedScene = scenes.get(name, scenes.get(manifest.placements[name].model_name))
		if scene:
			found[name] = scene
	return found
