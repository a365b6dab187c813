extends "suite.gd"

const SPEED := 12.0


func test_a_character_drives_along_each_road_both_ways() -> void:
	for drive: Dictionary in read_json("res://proof.json").drives:
		var points := PackedVector3Array()
		for point: Array in drive.points:
			points.append(vector(point))
		for _way in 2:
			await _drive(drive.terrain, points)
			points.reverse()


func test_there_is_ground_in_the_first_step_and_after_a_teleport() -> void:
	var stage := open("course")
	stage.terrain.collider_distance = 32.0
	var body := add_character(stage, Vector3.ZERO)
	for place: Vector2 in [Vector2(64, 64), Vector2(450, 420)]:
		var start := stage.over(place.x, place.y, 0.1)
		body.position = start
		await get_tree().physics_frame
		await get_tree().process_frame
		check(body.test_move(body.transform, Vector3.DOWN), "ground under " + str(place))
		for _step in 30:
			await step(body)
		check_near(body.position.y, start.y, 0.2, "its height")


func test_a_rigid_body_far_from_the_camera_lands() -> void:
	var stage := open("hamlet")
	stage.terrain.collider_distance = 16.0
	var shape := CollisionShape3D.new()
	shape.shape = BoxShape3D.new()
	var body := RigidBody3D.new()
	body.add_child(shape)
	body.position = stage.over(192, 128, 2)
	stage.add_child(body)
	for _step in 120:
		await get_tree().physics_frame
	# A cube's centre is from 0.5 to 0.87 m from its surface.
	check_near(body.position.y - stage.terrain.height_at(body.position), 0.7, 0.25, "its height")


func test_roads_props_rows_and_scatter_collide() -> void:
	var stage := open("hamlet")
	stage.terrain.load_colliders_at(Vector3(128, 0, 128))
	var points := {"roads": Vector3(100, 0, 112), "ground": Vector3(100, 0, 125)}
	for label: String in ["home", "fence", "stones"]:
		points[label] = stage.terrain.placements(label)[0].origin
	for label: String in points:
		var hit := ray(stage, points[label] + 50 * Vector3.UP, points[label] + Vector3.DOWN)
		var body: Node = hit.get("collider")
		check(body != null and body.get_meta(&"orogen") == label, "a ray to hit `%s`" % label)


func test_a_character_stands_65_km_from_the_origin_of_a_terrain_that_is_moved() -> void:
	var stage := open("remote")
	stage.terrain.position = -Vector3(65344, 0, 65344)
	var body := add_character(stage, stage.over(0, 0, 0.1))
	for _step in 30:
		await step(body)
	check(body.is_on_floor(), "a floor")


func test_the_walker_starts_at_its_marker_and_walks_the_way_that_it_faces() -> void:
	var stage := open("hamlet")
	var walker := OrogenWalker.new()
	stage.add_child(walker)
	hold(KEY_W, true)
	for _step in 120:
		await get_tree().physics_frame
	hold(KEY_W, false)
	check(walker.is_on_floor(), "a floor")
	check_near(walker.position.x, 110.0, 0.5, "its x")
	check_near(walker.position.z, 112.0, 0.5, "its z")


func test_the_walker_climbs_a_kerb_and_no_higher_step() -> void:
	for height: float in [0.15, 0.35, 0.5]:
		var stage := Stage.new("remote")
		add_child(stage)
		_add_box(stage, Vector3(0, -0.5, 0), Vector3(20, 1, 20))
		_add_box(stage, Vector3(0, height - 0.5, -6), Vector3(20, 1, 8))
		var walker := OrogenWalker.new()
		stage.add_child(walker)
		walker.position = Vector3.ZERO
		hold(KEY_W, true)
		for _step in 60:
			await get_tree().physics_frame
		hold(KEY_W, false)
		var expected := height if height < 0.4 else 0.0
		check_near(walker.position.y, expected, 0.02, "its height at a step of %s m" % height)
		stage.free()


func test_a_walker_under_the_terrain_node_starts_in_its_middle_without_a_marker() -> void:
	var stage := Stage.new("remote")
	var walker := OrogenWalker.new()
	stage.terrain.add_child(walker)
	add_child(stage)
	for _step in 60:
		await get_tree().physics_frame
	check(walker.is_on_floor(), "a floor")
	check_near(walker.position.x, 65344.0, 0.5, "its x")


static func _add_box(stage: Stage, middle: Vector3, size: Vector3) -> void:
	var box := BoxShape3D.new()
	box.size = size
	var shape := CollisionShape3D.new()
	shape.shape = box
	var body := StaticBody3D.new()
	body.add_child(shape)
	body.position = middle
	stage.add_child(body)


## Without a camera, as on a server. The colliders reach only a part of the way.
func _drive(terrain_name: String, points: PackedVector3Array) -> void:
	var stage := open(terrain_name)
	stage.camera.free()
	stage.terrain.collider_distance = 32.0
	var body := add_character(stage, points[0] + 0.4 * Vector3.UP)
	for _step in 30:
		await step(body)
	var flat := Vector3(1, 0, 1)
	for index in range(1, points.size()):
		while ((points[index] - body.position) * flat).length() > 0.5:
			var before := body.position
			await step(body, SPEED * ((points[index] - before) * flat).normalized())
			var line := Geometry3D.get_closest_point_to_segment_uncapped(
				body.position, points[index - 1], points[index]
			)
			var moves := body.position.distance_to(before) > 0.8 * SPEED / 60.0
			var stands := body.position.y > line.y - 0.15 and body.position.y < line.y + 0.4
			check(moves and stands, "no snag and no fall from %s to %s" % [before, body.position])
			if not (moves and stands):
				return
	stage.free()
