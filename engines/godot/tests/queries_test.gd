extends "suite.gd"


func test_heights_are_those_of_the_heightmap_on_seams_and_borders_too() -> void:
	_check_heights("hamlet")


func test_heights_hold_65_km_from_the_origin() -> void:
	_check_heights("remote")


func test_a_moved_and_turned_terrain_answers_in_global_coordinates() -> void:
	var terrain := open("hamlet").terrain
	var height := terrain.height_at(Vector3(50, 0, 70))
	terrain.position = Vector3(1000, 10, 0)
	terrain.rotation.y = PI / 2.0
	check_near(terrain.height_at(Vector3(1070, 0, -50)), height + 10.0, 0.001, "the height")
	check(is_nan(terrain.height_at(Vector3(50, 0, 70))), "no ground where it was")
	check_near(terrain.placements("spawn")[0].origin.x, 1112.0, 0.01, "the marker's x")


func test_materials_follow_their_masks() -> void:
	var terrain := open("hamlet").terrain
	for z in range(3, 256, 11):
		var point := Vector3(77.7, 0, z)
		var height := terrain.height_at(point)
		if absf(height - 3.0) > 1.5:
			check_equal(
				terrain.material_at(point), "shore" if height < 3.0 else "meadow", str(point)
			)
		var weights := terrain.weights_at(point)
		check_near(weights["meadow"] + weights["shore"], 1.0, 0.001, "the weights' sum")
	check_equal(terrain.material_at(Vector3(-1, 0, 5)), "", "the material off the terrain")


func test_placements_are_found_by_name_without_a_camera() -> void:
	var stage := open("hamlet")
	stage.camera.free()
	var spawn := stage.terrain.placements("spawn")
	check_equal(spawn.size(), 1, "the markers")
	check_equal(Vector2(spawn[0].origin.x, spawn[0].origin.z), Vector2(100, 112), "its place")
	check(spawn[0].basis.z.is_equal_approx(Vector3.RIGHT), "`turn: 270` to face east")
	check_equal(stage.terrain.placements("fence").size(), 20, "the pieces of 50 m of fence")
	check_equal(stage.terrain.placements("nothing").size(), 0, "those of an unknown name")


func test_binary_placements_equal_those_in_json() -> void:
	var recipe := FileAccess.get_file_as_string("res://pipeline/hamlet.ron")
	build("binary", recipe.replace("output: (", "output: (placements: Binary, "))
	var binary := open("binary").terrain
	var text := open("hamlet").terrain
	for label: String in ["fence", "home", "spawn", "stones"]:
		var found := binary.placements(label)
		var expected := text.placements(label)
		check_equal(found.size(), expected.size(), "the number of `%s`" % label)
		for index in found.size():
			var apart := (found[index] * Vector3.ONE).distance_to(expected[index] * Vector3.ONE)
			check_near(apart, 0.0, 0.01, "the distance between two of `%s`" % label)


func _check_heights(label: String) -> void:
	var terrain := open(label).terrain
	var path := "res://assets/terrain/%s/%s_height.r32" % [label, label]
	var heights := FileAccess.get_file_as_bytes(path).to_float32_array()
	var side := roundi(sqrt(heights.size()))
	for row in range(0, side, 4):
		for column in range(0, side, 4):
			var point := terrain.get_bounds().position + 2.0 * Vector3(column, 0, row)
			check_near(terrain.height_at(point), heights[row * side + column], 0.052, str(point))
