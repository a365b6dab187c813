extends "suite.gd"

const Piece := preload("res://addons/orogen/draw/piece.gd")

const COURSE_AREA := 512.0 * 512.0


func test_the_whole_ground_is_drawn_once_in_every_frame_of_a_flight() -> void:
	var stage := open("course")
	stage.look(Vector3(20, 45, 20), Vector3(256, 0, 256))
	await stage.until(func() -> bool: return ground_area(stage) > 0.0)
	check_equal(meshes_called(stage, "ground").size(), 1, "the pieces of the first view")
	var is_whole := func() -> bool:
		check_near(ground_area(stage), COURSE_AREA, 1.0, "the area")
		return stage.terrain.status.settled
	await stage.until(is_whole)
	for metres in range(20, 500, 8):
		stage.camera.position = Vector3(metres, 45, metres)
		await get_tree().process_frame
		is_whole.call()
	await stage.until(is_whole)


func test_each_piece_is_within_the_limit_or_the_finest_and_far_ones_are_coarser() -> void:
	var stage := open("course")
	stage.look(Vector3(20, 45, 20), Vector3(256, 0, 256))
	await stage.settle()
	var focal_length := 960.0 / tan(deg_to_rad(35.0))
	var coarse := 0
	for ground: MeshInstance3D in meshes_called(stage, "ground"):
		var piece: Piece = ground.get_parent()
		var box := piece.tile.bounds
		var eye := stage.camera.position
		var pixels := (
			piece.lod.error * focal_length / eye.distance_to(eye.clamp(box.position, box.end))
		)
		var is_finest := piece.tile.level == 0 and piece.lod.index == 0
		check(is_finest or pixels <= 2.0, "%s not to be %s pixels off" % [piece.name, pixels])
		coarse += int(not is_finest)
	check(coarse > 0, "some coarse pieces")

	var bytes := stage.terrain.status.bytes
	stage.camera.position.y = 50_000.0
	await stage.settle()
	await get_tree().process_frame
	check_equal(meshes_called(stage, "ground").size(), 1, "the pieces from afar")
	check(stage.terrain.status.bytes < bytes, "memory to be given back")


func test_turning_and_swaying_load_nothing() -> void:
	var stage := open("hamlet")
	stage.terrain.collider_distance = 0.0
	for x: float in [100.0, 103.0, 100.0]:
		stage.look(Vector3(x, 120, 100), Vector3.ZERO)
		await stage.settle()
	var read := stage.terrain.status.bytes_read
	for x: float in [103.0, 100.0, 103.0]:
		stage.look(Vector3(x, 120, 100), Vector3(256, 0, 256))
		await stage.settle()
	check_equal(stage.terrain.status.bytes_read, read, "the bytes read")


func test_a_small_budget_gives_coarser_ground_and_all_of_it() -> void:
	var stage := open("course")
	stage.terrain.collider_distance = 0.0
	stage.terrain.pixel_error = 0.25
	stage.look(Vector3(256, 200, 256), Vector3.ZERO)
	await stage.settle()
	var pieces := meshes_called(stage, "ground").size()
	stage.terrain.memory_budget = (stage.terrain.status.bytes >> 20) - 1
	var budget := stage.terrain.memory_budget << 20
	await stage.until(
		func() -> bool: return stage.terrain.status.settled and stage.terrain.status.bytes <= budget
	)
	check(meshes_called(stage, "ground").size() < pieces, "fewer pieces")
	check_near(ground_area(stage), COURSE_AREA, 1.0, "the area")


func test_nothing_past_the_view_distance_is_drawn() -> void:
	var stage := open("hamlet")
	stage.terrain.view_distance = 40.0
	stage.look(stage.over(10, 10, 2), Vector3(128, 0, 128))
	await stage.settle()
	check_near(ground_area(stage), 64.0 * 64.0, 1.0, "the area")


func test_every_placement_is_drawn_once_where_it_stands() -> void:
	var stage := open("hamlet")
	stage.terrain.pixel_error = 0.01
	stage.terrain.position = Vector3(-1000, 5, 300)
	stage.look(Vector3(-900, 30, 400), Vector3.ZERO)
	await stage.settle()
	var drawn := Array(instances(stage, "instances"))
	for label: String in ["fence", "home", "stones"]:
		for placed: Transform3D in stage.terrain.placements(label):
			var is_there := func(at: Vector3) -> bool: return at.distance_to(placed.origin) < 0.01
			var index := drawn.find_custom(is_there)
			check(index >= 0, "one of `%s` at %s" % [label, placed.origin])
			drawn.remove_at(index)
	check_equal(drawn, [], "the other instances")


func test_placements_take_their_heights_on_a_coarse_level() -> void:
	var stage := open("hamlet")
	stage.terrain.pixel_error = 1e6
	stage.look(stage.over(32, 32, 10), Vector3(128, 0, 128))
	await stage.settle()
	var drawn := Array(instances(stage, "instances"))
	for entry: Dictionary in (
		read_json("res://assets/terrain/hamlet/hamlet_x0_z0_scatter.json").stones
	):
		var at := Vector3(entry.position[0], entry.heights[1], entry.position[2])
		check(drawn.any(func(one: Vector3) -> bool: return one.distance_to(at) < 0.001), str(at))


func test_a_terrain_can_be_freed_or_changed_while_it_loads() -> void:
	var stage := open("course")
	stage.look(Vector3(20, 45, 20), Vector3(256, 0, 256))
	await stage.until(func() -> bool: return meshes_called(stage, "ground").size() > 1)
	stage.terrain.manifest = Stage.manifest_of("hamlet")
	await stage.settle()
	check_near(ground_area(stage), 256.0 * 256.0, 1.0, "the area")
	stage.terrain.manifest = Stage.manifest_of("village")
	await stage.until(func() -> bool: return ground_area(stage) > 256.0 * 256.0)
	stage.free()
