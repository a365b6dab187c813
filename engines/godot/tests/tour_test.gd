extends "suite.gd"
## Plays the example, with the keys that a player would press.

const EXAMPLE := preload("../example/walk.tscn")
const Guide := preload("../example/guide.gd")

## The player steers at the guide's first footprint that is more than so many metres away.
const STRIDE := 0.5
## It is stuck if it comes no further along them in so many steps of physics.
const PATIENCE := 120

var terrain: OrogenTerrain
var walker: OrogenWalker
var guide: Guide


func test_the_guide_waits_for_the_player_and_leads_over_the_isle_and_into_its_cave() -> void:
	await start("isle")
	check_equal(guide.stops.size(), 4, "the stops")
	for _step in 300:
		await get_tree().physics_frame
	var lead := guide.position.distance_to(walker.position)
	check_near(lead, Guide.FAR, 0.5, "its lead over a player who stands")

	var metres := await follow()
	check(metres > 500.0, "a walk of over 500 m, and found %d" % metres)
	var rock := terrain.height_at(walker.position) - walker.position.y
	check(rock > 10.0, "the walk to end under the hill")


func test_a_terrain_without_stops_has_no_guide() -> void:
	await start("hamlet")
	for _step in 60:
		await get_tree().physics_frame
	check(walker.is_on_floor(), "the player to stand")
	check(not guide.visible, "the guide to be hidden")


func start(terrain_name: String) -> void:
	var example := EXAMPLE.instantiate()
	terrain = example.get_node("Terrain")
	walker = example.get_node("Walker")
	guide = example.get_node("Guide")
	terrain.manifest = Stage.manifest_of(terrain_name)
	add_child(example)
	await terrain.settled


## Walks in the guide's footprints until it has no stop left. Returns the metres.
func follow() -> float:
	var footprints: Array[Vector3] = [guide.position]
	var metres := 0.0
	var idle_steps := 0
	hold(KEY_W, true)
	while not guide.stops.is_empty():
		if guide.position.distance_to(footprints[-1]) > STRIDE:
			footprints.append(guide.position)
		var ahead := (footprints[0] - walker.position) * Vector3(1, 0, 1)
		idle_steps += 1
		if ahead.length() < STRIDE and footprints.size() > 1:
			footprints.pop_front()
			idle_steps = 0
		walker.rotation.y = atan2(-ahead.x, -ahead.z)
		var before := walker.position
		await get_tree().physics_frame
		metres += before.distance_to(walker.position)
		var has_fallen := is_nan(terrain.floor_at(walker.position + Vector3.UP))
		if has_fallen or idle_steps > PATIENCE:
			var places := [walker.position, guide.position]
			check(false, "the player at %s to follow the guide at %s" % places)
			break
	hold(KEY_W, false)
	return metres
