extends "suite.gd"

## On either side of the gorge, and off the road.
const WEST := Vector3(40, 50, 30)
const EAST := Vector3(220, 50, 170)
const GORGE_X := 128.0
const ROAD_Z := 100.0


func test_a_path_crosses_the_gorge_by_the_bridge_wherever_the_terrain_is_put() -> void:
	var stage := open("gorge")
	await stage.settle()
	_check_crossing(_path(stage, WEST, EAST), ROAD_Z)

	stage = open("gorge")
	stage.terrain.position = Vector3(-100.3, 7.1, -55.7)
	stage.terrain.rotation.y = 1.0
	await stage.settle()
	_check_crossing(_path(stage, WEST, EAST), ROAD_Z)


func test_paths_keep_off_the_lake_and_the_house() -> void:
	var stage := open("gorge")
	await stage.settle()
	for obstacle: Array in [[Vector3(50, 50, 200), 15.0], [Vector3(200, 50, 200), 3.0]]:
		var middle: Vector3 = obstacle[0]
		var path := _path(stage, middle + 40 * Vector3.FORWARD, middle + 40 * Vector3.BACK)
		check_near(path[-1].z, middle.z + 40, 0.01, "the path's end")
		check(_distance(path, middle) > obstacle[1], "a way round %s in %s" % [middle, path])


func test_costs_draw_a_path_to_the_road_and_keep_it_off() -> void:
	var stage := open("gorge")
	var beside := [Vector3(22, 50, ROAD_Z + 8), Vector3(98, 50, ROAD_Z + 8)]
	for cost: float in [0.2, 5.0]:
		stage.terrain.road_cost = cost
		await stage.settle()
		# The costs reach the map some frames later.
		await stage.until(
			func() -> bool: return ("road" in _kinds(stage, beside[0], beside[1])) == (cost < 1.0)
		)
	var costs := {}
	for region: NavigationRegion3D in stage.drawn("NavigationRegion3D"):
		costs[region.get_meta(&"orogen")] = region.travel_cost
	check_equal(costs, {"ground": 1.0, "road": 5.0, "shallows": 3.0}, "the costs")


func test_an_agent_leads_a_character_over_the_bridge_without_a_camera() -> void:
	var stage := open("gorge")
	stage.camera.free()
	var body := add_character(stage, WEST + 0.1 * Vector3.UP)
	var agent := NavigationAgent3D.new()
	body.add_child(agent)
	await stage.settle()
	agent.target_position = EAST
	var lowest := INF
	for _step in 3000:
		var heading := (agent.get_next_path_position() - body.position) * Vector3(1, 0, 1)
		if agent.is_navigation_finished():
			break
		await step(body, 12.0 * heading.normalized())
		lowest = minf(lowest, body.position.y)
	check_near(body.position.distance_to(EAST), 0.0, 1.5, "its distance from the target")
	check_near(lowest, 50.0, 0.5, "its lowest height")


func test_the_navmesh_follows_an_agent_and_leaves_with_the_distance() -> void:
	var stage := open("gorge")
	stage.camera.free()
	stage.terrain.navigation_distance = 20.0
	var mover := Node3D.new()
	mover.add_child(NavigationAgent3D.new())
	stage.add_child(mover)
	for place: Vector3 in [Vector3(30, 50, 30), Vector3(225, 50, 160)]:
		mover.position = place
		await stage.settle()
		check_equal(stage.drawn("NavigationRegion3D").size(), 1, "the regions")
		var nearest := NavigationServer3D.map_get_closest_point(_map(stage), place)
		check_near(nearest.distance_to(place), 0.0, 0.2, "the distance to the navmesh")
	stage.terrain.navigation_distance = 0.0
	await stage.settle()
	check_equal(stage.drawn("NavigationRegion3D").size(), 0, "the regions")


func test_a_moved_bridge_moves_the_path_with_no_frame_between() -> void:
	var recipe := FileAccess.get_file_as_string("res://pipeline/gorge.ron")
	build("moved", recipe)
	var stage := open("moved")
	await stage.settle()
	var before := stage.drawn("NavigationRegion3D")
	build("moved", recipe.replace(", 100)", ", 80)"))
	var is_reloaded := [false]
	stage.terrain.reloaded.connect(func() -> void: is_reloaded[0] = true)
	var is_done := func() -> bool:
		check_near(_path(stage, WEST, EAST)[-1].distance_to(EAST), 0.0, 0.2, "the way to be open")
		return is_reloaded[0] and stage.terrain.status.settled
	await stage.until(is_done)
	_check_crossing(_path(stage, WEST, EAST), 80.0)
	check(before.any(is_instance_valid), "the regions of other tiles to be kept")

	build("moved", "Grid(%s)" % HILL)
	await stage.until(func() -> bool: return stage.drawn("NavigationRegion3D").is_empty())


func test_a_damaged_navmesh_gives_one_error_until_it_is_mended() -> void:
	var path := "res://assets/terrain/gorge/gorge_x2_z1_nav.glb"
	var sound := FileAccess.get_file_as_bytes(path)
	write(path, sound.slice(0, 100))
	var stage := open("gorge")
	await stage.settle()
	check_one_error("gorge_x2_z1_nav.glb` is damaged")
	check(_path(stage, WEST, EAST)[-1].x <= GORGE_X, "no way over the bridge")
	write(path, sound)
	await stage.until(func() -> bool: return _path(stage, WEST, EAST)[-1].x > GORGE_X)


## `bridge` is the z of its middle.
func _check_crossing(path: PackedVector3Array, bridge: float) -> void:
	check_near(path[-1].distance_to(EAST), 0.0, 0.2, "the distance from the path's end")
	check_near(_distance(path, Vector3(GORGE_X, 50, bridge)), 0.0, 3.0, "that from the bridge")
	var length := 0.0
	for index in range(1, path.size()):
		length += path[index].distance_to(path[index - 1])
		check_near(path[index].y, 50.0, 1.0, "its height")
	var ends := [Vector3(110, 50, bridge), Vector3(146, 50, bridge)]
	var shortest := WEST.distance_to(ends[0]) + 36.0 + EAST.distance_to(ends[1])
	# Godot's search is not exact, and roads are cheap.
	check_near(length / shortest, 1.0, 0.3, "its length over the shortest")


static func _map(stage: Stage) -> RID:
	return stage.find_world_3d().navigation_map


## All points are in the terrain's coordinates.
static func _path(stage: Stage, from: Vector3, to: Vector3) -> PackedVector3Array:
	var placed := stage.terrain.global_transform
	var path := NavigationServer3D.map_get_path(_map(stage), placed * from, placed * to, true)
	return placed.affine_inverse() * path


## The kinds of area that a path leads through.
static func _kinds(stage: Stage, from: Vector3, to: Vector3) -> Array:
	var query := NavigationPathQueryParameters3D.new()
	query.map = _map(stage)
	query.start_position = from
	query.target_position = to
	var result := NavigationPathQueryResult3D.new()
	NavigationServer3D.query_path(query, result)
	var kind := func(id: int) -> String: return instance_from_id(id).get_meta(&"orogen")
	return Array(result.path_owner_ids).map(kind)


static func _distance(path: PackedVector3Array, point: Vector3) -> float:
	var least := INF
	for index in range(1, path.size()):
		var nearest := Geometry3D.get_closest_point_to_segment(point, path[index - 1], path[index])
		least = minf(least, nearest.distance_to(point))
	return least
