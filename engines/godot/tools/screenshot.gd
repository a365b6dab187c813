extends SceneTree
## Draws the village in the example's light, to the JPEG that follows `--`.

const Stage := preload("stage.gd")

const SIZE := Vector2i(1280, 720)
const QUALITY := 0.8


func _initialize() -> void:
	await process_frame
	var stage := Stage.new("village", SIZE)
	var example := preload("../example/walk.tscn").instantiate()
	for label: String in ["Sky", "Sun"]:
		stage.add_child(example.get_node(label).duplicate())
	example.free()
	stage.msaa_3d = Viewport.MSAA_4X
	root.add_child(stage)
	stage.look(stage.over(433, 182, 2.2), stage.over(380, 290, 2.0))
	var picture := await stage.picture()
	picture.save_jpg(OS.get_cmdline_user_args()[0], QUALITY)
	quit()
