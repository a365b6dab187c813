@tool
extends Node3D
## Tests the terrain of `editor.tscn` in the editor, if that was started with `-- test`, and quits.

const RECIPE := "res://pipeline/textured.ron"

@onready var _terrain: OrogenTerrain = $Terrain


func _ready() -> void:
	if "test" not in OS.get_cmdline_user_args():
		return
	await _terrain.settled
	_check(_ground_top() == 3.0, "the ground to be drawn")
	var is_manifest := func(property: Dictionary) -> bool: return property.name == "manifest"
	var property: Dictionary = _terrain.get_property_list().filter(is_manifest)[0]
	_check(_terrain.manifest in property.hint_string, "the inspector to offer the terrain")

	_rebuild(FileAccess.get_file_as_string(RECIPE).replace("[2, 3]", "[2, 7]"))
	await _terrain.reloaded
	await _terrain.settled
	_check(_ground_top() == 7.0, "the rebuilt ground to be drawn")

	_terrain.view_distance = 500.0
	EditorInterface.get_editor_viewport_3d().get_camera_3d().position.y = 1000.0
	await _terrain.settled
	_check(is_nan(_ground_top()), "the editor's camera to be followed")

	_terrain.view_distance = 5000.0
	await _terrain.settled
	EditorInterface.save_scene_as(scene_file_path, false)
	var saved := FileAccess.get_file_as_string(scene_file_path)
	_check("view_distance" in saved and saved.count("[node") == 2, "only two nodes to be saved")
	print("ok     the editor shows a terrain, reloads it and saves none of it")
	get_tree().quit()


## It is NAN if no ground is drawn.
func _ground_top() -> float:
	for ground: MeshInstance3D in _terrain.find_children("ground", "", true, false):
		if ground.is_visible_in_tree():
			return snappedf(ground.position.y + ground.get_aabb().end.y, 0.5)
	return NAN


static func _rebuild(recipe: String) -> void:
	FileAccess.open(RECIPE, FileAccess.WRITE).store_string(recipe)
	var pipeline := ProjectSettings.globalize_path(RECIPE.get_base_dir())
	OS.execute(OS.get_environment("OROGEN"), ["build", "--pipeline", pipeline, "textured"])


static func _check(holds: bool, what: String) -> void:
	if not holds:
		push_error("Expected " + what)
