extends SceneTree
## Compiles every script, with the warnings that `project.godot` makes errors.


func _initialize() -> void:
	_load_all("res://")
	quit()


func _load_all(folder: String) -> void:
	for name in ResourceLoader.list_directory(folder):
		if name.ends_with("/"):
			_load_all(folder + name)
		elif name.ends_with(".gd"):
			load(folder + name)
