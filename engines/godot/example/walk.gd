extends Node3D
## Walks `valley`, or the terrain that is named after `--`, as in `godot -- isle`.


# The walker and the guide look for their markers when they are ready, which is after this.
func _enter_tree() -> void:
	var names := OS.get_cmdline_user_args()
	if get_tree().current_scene == self and not names.is_empty():
		var terrain: OrogenTerrain = $Terrain
		terrain.manifest = "res://assets/terrain/%s/%s.json" % [names[0], names[0].get_file()]
