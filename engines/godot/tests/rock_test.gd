extends "suite.gd"

const SPEED := 7.0
## The points of the cavern's cave, short of its end.
const CAVE: Array[Vector3] = [Vector3(128, 0, 190), Vector3(128, 0, 130), Vector3(103, -3.6, 85)]
## A level cave under a plateau, which opens on no side.
const VAULT := """Grid(size: (64, 64), control: Heights([[0, 0], [0, 0]]), levels: 6,
	layers: [Raise(height: %s)], materials: [(name: "turf", color: (60, 120, 40))],
	solids: [Cave(name: "vault", points: [(12, %s, 30), (52, %s, 30)], width: 8, height: 6)],
	output: (tile: 32, %s))"""
const IN_VAULT := Vector3(24.3, 1, 30.2)


func test_a_character_walks_into_the_cave_and_out_without_a_snag_or_a_fall() -> void:
	var stage := open("cavern")
	stage.camera.free()
	stage.terrain.collider_distance = 32.0
	for aside: float in [0.0, -1.5, 1.5]:
		var body := add_character(stage, CAVE[0] + Vector3(aside, 0.3, 0))
		for _step in 30:
			await step(body)
		for index: int in [1, 2, 1, 0]:
			if not await _walk(stage, body, CAVE[index] + aside * Vector3.RIGHT):
				return
			check_near(body.position.y, CAVE[index].y, 0.7, "its height")
		body.free()


func test_there_is_a_floor_in_a_cave_and_under_an_arch() -> void:
	var terrain := open("cavern").terrain
	for point: Vector3 in [CAVE[1], CAVE[2]]:
		check_near(terrain.height_at(point), 40.0, 0.2, "the hill's height")
		check_near(terrain.floor_at(point + 50 * Vector3.UP), 40.0, 0.2, "the floor on the hill")
		for metres: float in [2.0, 20.0]:
			check_near(terrain.floor_at(point + metres * Vector3.UP), point.y, 0.5, "the floor")
		check(is_nan(terrain.floor_at(point + 2 * Vector3.DOWN)), "nothing under the floor")
	var under_arch := Vector3(50, 1, 220)
	check(terrain.height_at(under_arch) > 10.0, "the arch's top")
	check_near(terrain.floor_at(under_arch), 0.0, 0.2, "the ground under the arch")


func test_a_rebuild_lifts_a_body_in_a_cave_only_as_far_as_it_is_buried() -> void:
	build("vault", VAULT % [20, 0, 0, ""])
	var stage := open("vault")
	var body := add_character(stage, IN_VAULT)
	await stage.settle()
	# The plateau rises, the cave's floor does, and the cave is moved away from under the body.
	for edit: Array in [[30, 0, 1.0], [30, 2, 3.0], [30, 15, 16.0], [30, -40, 31.0]]:
		build("vault", VAULT % [edit[0], edit[1], edit[1], ""])
		await stage.terrain.reloaded
		check_near(body.position.y, edit[2], 0.6, "its height after %s" % [edit])


func test_the_walker_starts_in_the_cave_where_it_is_put() -> void:
	var stage := open("cavern")
	var walker := OrogenWalker.new()
	walker.position = CAVE[1] + Vector3.UP
	stage.add_child(walker)
	for _step in 60:
		await get_tree().physics_frame
	check(walker.is_on_floor(), "a floor")
	check_near(walker.position.y, 0.0, 0.5, "its height")


func test_every_output_has_rock_that_is_drawn_and_collides() -> void:
	var outputs: Array[String] = [
		"quantize: true",
		"format: Gltf, collider: MaxError(0.2)",
		"color: Splat, lods: [MaxError(0.5)], normal_map: true",
		"color: Baked, splat_maps: false",
		"color: Vertices, splat_maps: false",
	]
	for output: String in outputs:
		build("vault", VAULT % [20, 0, 0, output])
		var stage := open("vault")
		stage.look(IN_VAULT, Vector3.ZERO)
		await stage.settle()
		var rocks := _materials(stage).filter(_is_rock)
		check_equal(rocks.is_empty(), "Vertices" in output, "no ground's shader with " + output)
		for rock: ShaderMaterial in rocks:
			check(not rock.get_shader_parameter(&"has_normal_map"), "no normal map on rock")
		check(_materials(stage).size() > 4, "more than four tiles' ground with " + output)
		check_near(stage.terrain.floor_at(IN_VAULT), 0.0, 0.5, "the floor with " + output)
		var roof: Vector3 = ray(stage, IN_VAULT, IN_VAULT + 30 * Vector3.UP).position
		check_near(roof.y, 6.0, 1.5, "the roof with " + output)
		stage.free()


func test_the_games_own_material_is_told_of_rock() -> void:
	var stage := open("cavern")
	var own := ShaderMaterial.new()
	own.shader = Shader.new()
	own.shader.code = "shader_type spatial; uniform bool is_rock; uniform ivec2 rock_materials;"
	stage.terrain.ground_material = own
	stage.look(CAVE[1] + Vector3.UP, CAVE[2])
	await stage.settle()
	var rocks := _materials(stage).filter(_is_rock)
	var walls: Array[int] = []
	for rock: ShaderMaterial in rocks:
		check_equal(rock.shader, own.shader, "its shader")
		walls.append(rock.get_shader_parameter(&"rock_materials").x)
	check(1 in walls, "the material of the cave's walls in %s" % [walls])


func test_cover_grows_under_an_arch_and_not_on_it() -> void:
	var recipe := """Grid(size: (64, 64), control: Heights([[0, 0], [0, 0]]), levels: 6,
		solids: [Arch(name: "gate", from: (12, 32), to: (52, 32), height: 14, thickness: 5)],
		cover: [(name: "grass", model: Tuft, density: 2000, range: 60)])"""
	build("arched", recipe)
	var stage := open("arched")
	stage.look(Vector3(32, 2, 30), Vector3.ZERO)
	await stage.settle()
	var sheltered := 0
	for foot in instances(stage, "cover0"):
		check_near(foot.y, 0.0, 0.1, "a tuft's height")
		sheltered += int(stage.terrain.height_at(foot) > 10.0)
	check(sheltered > 0, "tufts under the arch")


## Tells whether it got there.
func _walk(stage: Stage, body: CharacterBody3D, target: Vector3) -> bool:
	var flat := Vector3(1, 0, 1)
	while ((target - body.position) * flat).length() > 0.5:
		var before := body.position
		await step(body, SPEED * ((target - before) * flat).normalized())
		var moves := body.position.distance_to(before) > 0.7 * SPEED / 60.0
		var gap := body.position.y - stage.terrain.floor_at(body.position + Vector3.UP)
		var is_sound := moves and absf(gap) < 0.3
		check(is_sound, "no snag and no fall from %s to %s" % [before, body.position])
		if not is_sound:
			return false
	return true


static func _materials(stage: Stage) -> Array[Material]:
	var materials: Array[Material] = []
	for ground: MeshInstance3D in meshes_called(stage, "ground"):
		for surface in ground.mesh.get_surface_count():
			materials.append(ground.get_active_material(surface))
	return materials


static func _is_rock(material: ShaderMaterial) -> bool:
	return material.get_shader_parameter(&"is_rock") == true
