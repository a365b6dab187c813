extends "suite.gd"
## Each kind of terrain and of output is shown, or gives one error that says what to change.

const MATERIALS := """materials: [(name: "low", color: (90, 120, 60)),
	(name: "high", color: (200, 200, 200), mask: Height(above: 8))]"""
const THINGS := """layers: [Road(points: [(4, 8), (60, 10)], width: 3, color: (90, 90, 90))],
	scatter: [(name: "stones", model: Boulder, density: 50)],
	cover: [(name: "pebbles", model: Pebbles, density: 500)]"""


func test_every_output_of_a_grid_is_drawn_and_collides() -> void:
	var outputs: Array[String] = [
		"",
		"tile: 16, format: Gltf",
		"tile: 16, lods: [Step(1), Step(4)], seams: Skirts",
		"tile: 16, lods: [Step(1), MaxError(1)], normal_map: true",
		"tile: 16, quantize: true, collider: Step(1), godot_collider: true",
		"tile: 16, splat_maps: false, normals: Flat",
		"tile: 16, color: Baked, splat_maps: false, uv: Repeat(4)",
		"tile: 16, color: Splat, placements: Binary",
	]
	for output: String in outputs:
		build("output", "Grid(%s, %s, %s, output: (%s))" % [HILL, MATERIALS, THINGS, output])
		var stage := await _check_hill("output", output)
		check(not meshes_called(stage, "roads").is_empty(), "a road with " + output)
		check(not instances(stage, "cover0").is_empty(), "cover with " + output)
		for foot in instances(stage, "instances"):
			check_near(foot.y, stage.terrain.height_at(foot), 1.0, "a stone with " + output)
		stage.free()


func test_a_name_may_have_spaces_and_any_letters_and_end_like_a_stream_manifest() -> void:
	for label: String in ["Große Höhe 100%", "mountain_stream"]:
		build(label, "Grid(%s, %s, %s, output: (format: Gltf))" % [HILL, MATERIALS, THINGS])
		var stage := await _check_hill(label, label)
		stage.terrain.manifest = stage.terrain.manifest.replace(".json", "_stream.json")
		await stage.settle()
		check_near(ground_area(stage), 64.0 * 64.0, 1.0, "the area by the stream manifest")
		stage.free()


func test_the_last_of_32_materials_is_found() -> void:
	var materials := '(name: "m0", color: (0, 0, 0))'
	for index in range(1, 32):
		var mask := "Height(above: %s)" % (0.4 * index)
		materials += ', (name: "m%d", color: (%d, 90, 90), mask: %s)' % [index, 8 * index, mask]
	build("many", "Grid(%s, materials: [%s])" % [HILL, materials])
	var stage := await _check_hill("many", "32 materials")
	check_equal(stage.terrain.material_at(Vector3(32, 0, 32)), "m31", "the summit's material")


func test_a_grid_without_lods_has_colliders_and_placements() -> void:
	build(
		"unseen", "Grid(%s, %s, output: (tile: 16, lods: [], collider: Step(1)))" % [HILL, THINGS]
	)
	var stage := await _settled("unseen")
	check_equal(ground_area(stage), 0.0, "the area")
	check(not instances(stage, "instances").is_empty(), "stones")
	check(not ray(stage, Vector3(33, 50, 33), Vector3(33, -50, 33)).is_empty(), "a collider")


func test_meshes_and_profiles_are_drawn_and_collide() -> void:
	var base := "Inline(vertices: [(0, 5, 0), (0, 5, 80), (80, 5, 0)], triangles: [(0, 1, 2)])"
	build("solid", "Mesh(base: %s)" % base)
	build("side", "Profile(curve: Points(points: [(0, 5), (80, 5)]), floor: 0, depth: 4)")
	for label: String in ["solid", "side"]:
		var stage := await _settled(label)
		var point := Vector3(20.3, 0, 10.1 if label == "solid" else -1.1)
		check(ground_area(stage) > 0.0, "the ground of " + label)
		check_near(stage.terrain.height_at(point), 5.0, 0.001, "the height of " + label)
		check(not ray(stage, point + 9 * Vector3.UP, point).is_empty(), "a collider of " + label)


func test_a_hole_has_no_height() -> void:
	var hole := "Circle(center: (16, 16), radius: 28)"
	build("holed", "Grid(%s, holes: [%s], output: (tile: 16))" % [HILL, hole])
	var stage := await _settled("holed")
	check(is_nan(stage.terrain.height_at(Vector3(16, 0, 16))), "no height")
	check(ray(stage, Vector3(16, 50, 16), Vector3(16, -50, 16)).is_empty(), "no collider")


func test_compressed_meshes_give_one_error() -> void:
	build("packed", "Grid(%s, output: (tile: 16, compress: true))" % HILL)
	await _settled("packed")
	check_one_error("Remove `compress: true`")


func test_a_material_without_splat_maps_gives_one_error() -> void:
	build("unsplat", "Grid(%s, %s, output: (splat_maps: false))" % [HILL, MATERIALS])
	var terrain := open("unsplat").terrain
	for x: float in [10.0, 20.0]:
		check_equal(terrain.material_at(Vector3(x, 0, 10)), "", "the material")
	check_one_error("Remove `splat_maps: false`")


func _settled(label: String) -> Stage:
	var stage := open(label)
	stage.look(Vector3(32, 17, 32), Vector3.ZERO)
	await stage.settle()
	return stage


func _check_hill(label: String, what: String) -> Stage:
	var stage := await _settled(label)
	var hit := ray(stage, Vector3(32.01, 50, 32.02), Vector3(32.01, -50, 32.02))
	check_near(ground_area(stage), 64.0 * 64.0, 1.0, "the area with " + what)
	check_near(stage.terrain.height_at(Vector3(32, 0, 32)), 14.0, 0.01, "the summit with " + what)
	check(not hit.is_empty(), "a collider with " + what)
	return stage
