extends SceneTree
## Measures the showcase, or the terrain that follows `--`. It needs a renderer.
##
## The flight draws nothing, so that a frame's time is the main thread's own.

const Stage := preload("stage.gd")

const EYE := Vector2(3850, 5025)
const TARGET := Vector2(4040, 4940)
const EYE_HEIGHT := 1.7
const FLIGHT_HEIGHT := 30.0
const FLIGHT_SPEED := 100.0
## The flight goes from corner to corner of this middle share of the terrain.
const FLIGHT_SHARE := 0.6
const FLIGHT_POINTS := 32
const FRAME_USEC := 16_667


func _initialize() -> void:
	await process_frame
	RenderingServer.render_loop_enabled = false
	var arguments := OS.get_cmdline_user_args()
	var stage := Stage.new("showcase" if arguments.is_empty() else arguments[0])
	root.add_child(stage)
	if not stage.terrain.get_bounds().has_volume():
		quit(1)
		return
	stage.look(stage.over(EYE.x, EYE.y, EYE_HEIGHT), stage.over(TARGET.x, TARGET.y, EYE_HEIGHT))
	await _first_view(stage)
	await _village(stage)
	await _flight(stage)
	quit()


func _first_view(stage: Stage) -> void:
	var read_for_heights := stage.terrain.status.bytes_read
	await stage.until(
		func() -> bool: return not stage.drawn("MeshInstance3D").filter(_is_ground).is_empty()
	)
	var bytes := stage.terrain.status.bytes_read - read_for_heights
	var manifest := stage.terrain.manifest.replace(".json", "_stream.json")
	bytes += FileAccess.get_file_as_bytes(manifest).size()
	print("Read before the first whole view: %.2f MB" % (bytes / 1e6))


func _village(stage: Stage) -> void:
	var sun := DirectionalLight3D.new()
	sun.rotation = Vector3(-0.6, -1.1, 0)
	stage.add_child(sun)
	await stage.settle()
	for label: String in ["The village at eye level", "With the sun's shadows"]:
		stage.render_target_update_mode = SubViewport.UPDATE_ONCE
		RenderingServer.force_draw()
		var calls := _count(stage, Viewport.RENDER_INFO_DRAW_CALLS_IN_FRAME)
		var triangles := _count(stage, Viewport.RENDER_INFO_PRIMITIVES_IN_FRAME)
		print("%s: %d draw calls, %d triangles" % [label, calls, triangles])
		sun.shadow_enabled = true
	print("In memory: %d MiB" % (stage.terrain.status.bytes >> 20))


func _flight(stage: Stage) -> void:
	var path := Curve3D.new()
	var box := stage.terrain.get_bounds()
	for index in FLIGHT_POINTS + 1:
		var at := box.get_center() + box.size * FLIGHT_SHARE * (float(index) / FLIGHT_POINTS - 0.5)
		path.add_point(stage.over(at.x, at.z, FLIGHT_HEIGHT))
	stage.camera.position = path.sample_baked(0.0)
	await stage.settle()

	var times := PackedInt64Array()
	for frame in int(path.get_baked_length() / FLIGHT_SPEED * 1e6 / FRAME_USEC):
		var start := Time.get_ticks_usec()
		stage.camera.position = path.sample_baked(FLIGHT_SPEED * frame * FRAME_USEC / 1e6)
		await process_frame
		times.append(Time.get_ticks_usec() - start)
		OS.delay_usec(maxi(FRAME_USEC - times[-1], 0))
	times.sort()
	var figures := [times[-1] / 1e3, times[int(0.99 * times.size())] / 1e3]
	print("Flying: the longest frame took %.1f ms, and 99%% at most %.1f ms" % figures)


static func _is_ground(node: Node) -> bool:
	return node.name == "ground"


static func _count(stage: Stage, what: Viewport.RenderInfo) -> int:
	var seen := stage.get_render_info(Viewport.RENDER_INFO_TYPE_VISIBLE, what)
	return seen + stage.get_render_info(Viewport.RENDER_INFO_TYPE_SHADOW, what)
