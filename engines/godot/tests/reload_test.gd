extends "suite.gd"

const RECIPE := """Grid(size: (256, 256), control: Heights([[0, 4], [2, 9]]), levels: 7,
	displace: (amplitude: 3), materials: [(name: "earth", color: (120, 100, 80))],
	layers: [Prop(name: "mark", at: (200, 200)), %s], output: (tile: 32, format: %s))"""
const PAD := "Flatten(area: Circle(center: (32, 32), radius: 8), height: 12, blend: 4)"


func test_an_edit_replaces_only_its_tile_and_lifts_who_stands_there() -> void:
	for format: String in ["Glb", "Gltf"]:
		await _edit(format)


func test_a_terrain_that_is_built_later_appears() -> void:
	var stage := open("later")
	await stage.settle()
	check_one_error("`res://assets/terrain/later/later_stream.json` is missing. Run `orogen build`")
	build("later", "Grid(%s)" % HILL)
	await stage.until(func() -> bool: return ground_area(stage) > 0.0)
	check(stage.terrain.status.errors.is_empty(), "no error to be left")


func _edit(format: String) -> void:
	build("edited", RECIPE % ["", format])
	var stage := open("edited")
	var scene := PackedScene.new()
	scene.pack(stage.camera)
	stage.terrain.camera = stage.camera
	stage.terrain.scenes = {"mark": scene}
	stage.terrain.pixel_error = 0.001
	stage.look(Vector3(128, 40, 128), Vector3.ZERO)
	var body := add_character(stage, stage.over(32, 32, 0.2))
	await stage.settle()
	var before := _meshes(stage)
	var marks := stage.drawn("Camera3D")
	check_equal(before.size(), 16, "the tiles")

	build("edited", RECIPE % [PAD, format])
	var is_replaced := func() -> bool:
		check_near(ground_area(stage), 256.0 * 256.0, 1.0, "the area")
		check(body.test_move(body.transform, Vector3.DOWN), "ground under the character")
		return _meshes(stage).any(func(mesh: Mesh) -> bool: return mesh not in before)
	await stage.until(is_replaced)
	var kept := _meshes(stage).filter(func(mesh: Mesh) -> bool: return mesh in before)
	check_equal(kept.size(), 15, "the meshes that were kept")
	check_equal(stage.drawn("Camera3D"), marks, "the game's scenes")
	check_near(stage.terrain.height_at(body.position), 12.0, 0.01, "the new height")
	check_near(body.position.y, 12.2, 0.05, "the character's height")
	stage.free()


static func _meshes(stage: Stage) -> Array:
	return meshes_called(stage, "ground").map(func(node: MeshInstance3D) -> Mesh: return node.mesh)
