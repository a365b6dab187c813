extends "suite.gd"

const CoverRule := preload("res://addons/orogen/read/cover_rule.gd")


func test_cover_is_placed_as_the_reference_places_it() -> void:
	for case: Dictionary in read_json("res://fixtures/cover.json"):
		var rule := CoverRule.new(case.rule)
		var map := CoverRule.DensityMap.new()
		map.first = Vector2i(case.map.first[0], case.map.first[1])
		map.size = Vector2i(case.map.width, case.map.height)
		map.pixels = case.map.pixels
		var from := Vector2(case.min[0], case.min[1])
		var found := rule.instances(map, from, Vector2(case.max[0], case.max[1]))
		var expected: Array = case.instances
		check_equal(found.size(), expected.size(), "the number " + rule.name)
		for index in mini(found.size(), expected.size()):
			for field: String in ["x", "z", "rotation", "scale", "variation", "rank"]:
				check_near(found[index].get(field), expected[index][field], 1e-9, field)
			var is_drawn := found[index].rank < rule.highest_rank(case.distance)
			check_equal(is_drawn, expected[index].growth > 0.0, "whether it is drawn")


func test_cover_stands_on_the_ground_around_the_camera_and_leaves_with_it() -> void:
	var stage := open("hamlet")
	stage.look(stage.over(64, 40, 1.7), Vector3(128, 0, 128))
	await stage.settle()
	var feet := instances(stage, "cover0")
	var within := 0
	for foot in feet:
		within += int(Vector2(foot.x, foot.z).distance_to(Vector2(64, 40)) < 30.0)
		check_near(foot.y, stage.terrain.height_at(foot), 0.002, "a tuft's height")
	check_near(within, 0.2 * PI * 30 * 30, 40, "the tufts within 30 m, on four tiles")

	stage.look(Vector3(64, 300, 40), Vector3(128, 0, 128))
	await stage.settle()
	check_equal(instances(stage, "cover0").size(), 0, "the tufts from the air")
