extends SubViewport
## A world with a terrain and a camera, for the tests and the tools.

const LONGEST_WAIT_MSEC := 600_000

var terrain := OrogenTerrain.new()
var camera := Camera3D.new()


func _init(terrain_name: String, pixels := Vector2i(1920, 1080)) -> void:
	size = pixels
	own_world_3d = true
	render_target_update_mode = SubViewport.UPDATE_DISABLED
	terrain.manifest = manifest_of(terrain_name)
	add_child(terrain)
	camera.keep_aspect = Camera3D.KEEP_WIDTH
	camera.fov = 70.0
	camera.far = 60_000.0
	add_child(camera)


static func manifest_of(terrain_name: String) -> String:
	return "res://assets/terrain/%s/%s.json" % [terrain_name, terrain_name]


func look(from: Vector3, at: Vector3) -> void:
	camera.look_at_from_position(from, at)


## The point so many `metres` over the ground.
func over(x: float, z: float, metres: float) -> Vector3:
	return Vector3(x, terrain.height_at(Vector3(x, 0, z)) + metres, z)


## Waits until `condition` holds, and tells whether it came to.
func until(condition: Callable) -> bool:
	var end := Time.get_ticks_msec() + LONGEST_WAIT_MSEC
	while Time.get_ticks_msec() < end:
		await get_tree().process_frame
		if condition.call():
			return true
		# Frames that draw nothing would starve the threads that load.
		OS.delay_msec(2)
	push_error("The terrain did not come to the state that was awaited.")
	get_tree().quit(1)
	return false


func settle() -> bool:
	await get_tree().process_frame
	return await until(func() -> bool: return terrain.status.settled)


## What the camera sees once the terrain has settled.
func picture() -> Image:
	await settle()
	render_target_update_mode = SubViewport.UPDATE_ONCE
	await RenderingServer.frame_post_draw
	return get_texture().get_image()


## The terrain's visible nodes of a class.
func drawn(type: String) -> Array[Node]:
	var nodes := terrain.find_children("*", type, true, false)
	return nodes.filter(func(node: Node3D) -> bool: return node.is_visible_in_tree())
