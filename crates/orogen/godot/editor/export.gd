@tool
extends EditorExportPlugin
## Adds the terrains' files to an exported game as they are. Godot exports only imported ones.

const Reader := preload("../read/reader.gd")
const TerrainFiles := preload("terrain_files.gd")

var _added: Dictionary[String, bool] = {}


func _get_name() -> String:
	return "Orogen"


func _export_begin(_features: PackedStringArray, _debug: bool, _path: String, _flags: int) -> void:
	_added.clear()
	for manifest in TerrainFiles.manifests():
		if _is_excluded(manifest):
			continue
		var files := TerrainFiles.new(manifest)
		for path: String in files.paths:
			if not _added.has(path):
				_added[path] = true
				add_file(path, FileAccess.get_file_as_bytes(path), false)
		for message in files.errors:
			get_export_platform().add_message(
				EditorExportPlatform.EXPORT_MESSAGE_ERROR, "Orogen", message
			)


## In a folder that is not hidden, Godot would export a JSON file a second time.
func _export_file(path: String, _type: String, _features: PackedStringArray) -> void:
	if path.get_extension() == "json" and _added.has(path):
		skip()


func _is_excluded(path: String) -> bool:
	for filter in get_export_preset().get_exclude_filter().split(",", false):
		var pattern := filter.strip_edges()
		if path.matchn(pattern) or path.trim_prefix("res://").matchn(pattern):
			return true
	return false
