@tool
## Finds a project's terrains, and the files that a game needs of each.

const GltfDocument := preload("../read/gltf_document.gd")
const Manifest := preload("../read/manifest.gd")
const Reader := preload("../read/reader.gd")
const Schema := preload("../read/schema.gd")

## The inspector asks for the suggestions many times in a row.
const SUGGESTIONS_LAST_MSEC := 2000

static var _suggestions := PackedStringArray()
static var _suggestions_due_msec := 0

## Those that exist.
var paths: Dictionary[String, bool] = {}
var errors := PackedStringArray()


## Lists the files of the terrain whose stream manifest is at `path`.
func _init(path: String) -> void:
	var reader := Reader.new()
	if Manifest.read(reader, path):
		_add_listed(path)
	_report(reader)


## The paths of all stream manifests in `folder`, also where Godot's importer does not look.
static func manifests(folder := "res://") -> PackedStringArray:
	var found := PackedStringArray()
	var own := folder.path_join(folder.get_file() + Manifest.ENDING)
	if FileAccess.file_exists(own):
		found.append(own)
	var access := DirAccess.open(folder)
	if access:
		for name in access.get_directories():
			if not name.begins_with("."):
				found.append_array(manifests(folder.path_join(name)))
	return found


## The paths of the terrains' manifests, as a designer knows them.
static func suggestions() -> PackedStringArray:
	if Time.get_ticks_msec() >= _suggestions_due_msec:
		_suggestions.clear()
		for path in manifests():
			_suggestions.append(path.trim_suffix(Manifest.ENDING) + ".json")
		_suggestions_due_msec = Time.get_ticks_msec() + SUGGESTIONS_LAST_MSEC
	return _suggestions


## Adds a stream manifest or a page, and all that it lists.
func _add_listed(path: String) -> void:
	var reader := Reader.new()
	var parsed: Variant = reader.json(path, {"files": TYPE_DICTIONARY})
	if parsed != null:
		var fields: Dictionary = parsed
		var files: Dictionary = fields.files
		paths[path] = true
		if reader.fits(path, files.keys(), [Schema.FILE]):
			var pages := _pages([fields.get("root"), fields])
			for name: String in files:
				var listed := path.get_base_dir().path_join(name)
				if name in pages and not paths.has(listed):
					_add_listed(listed)
				else:
					_add(listed)
	_report(reader)


func _add(path: String) -> void:
	if paths.has(path):
		return
	var reader := Reader.new()
	if path.get_extension() in ["glb", "gltf"]:
		var document := GltfDocument.read(reader, path)
		if document and document.load_buffer(reader):
			for dependency in document.dependencies():
				_add(dependency)
	else:
		reader.bytes(path)
	if not reader.failures.has(path):
		paths[path] = true
	_report(reader)


## The names of the pages under `nodes`.
static func _pages(nodes: Array) -> Array:
	var names := []
	for node: Variant in nodes:
		if node is Dictionary:
			var fields: Dictionary = node
			names.append(fields.get("page"))
			if fields.get("children") is Array:
				names.append_array(_pages(fields.children))
	return names


func _report(reader: Reader) -> void:
	for failure: Reader.Failure in reader.failures.values():
		if failure.message not in errors:
			errors.append(failure.message)
