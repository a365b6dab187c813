extends SceneTree
## Draws the showcase in the example's light, to the JPEG that follows `--`.

const Stage := preload("stage.gd")

const SIZE := Vector2i(1280, 720)
const QUALITY := 0.85


func _initialize() -> void:
	await process_frame
	var stage := Stage.new("showcase", SIZE)
	var example := preload("../example/walk.tscn").instantiate()
	for label: String in ["Sky", "Sun"]:
		stage.add_child(example.get_node(label).duplicate())
	example.free()
	stage.msaa_3d = Viewport.MSAA_4X
	root.add_child(stage)
	stage.look(stage.over(4400, 6570, 62.0), stage.over(4250, 6200, 24.0))
	var picture := await stage.picture()
	picture.save_jpg(OS.get_cmdline_user_args()[0], QUALITY)
	quit()
