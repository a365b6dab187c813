@tool
## The `files` of a stream manifest or of a page.

const Schema := preload("schema.gd")

const ENTRY := {"bytes": Schema.COUNT, "hash": Schema.TEXT}

var folder: String

var _entries: Dictionary


class File:
	var path: String
	var bytes := 0
	## It changes whenever the file does.
	var key: String


func _init(of_folder: String, entries: Dictionary) -> void:
	folder = of_folder
	_entries = entries


func file(name: String) -> File:
	var found := File.new()
	found.path = folder.path_join(name)
	found.key = found.path
	# A `.gltf` can stay the same while its buffer changes.
	for part: String in [name, name.get_basename() + ".bin"]:
		var entry: Variant = _entries.get(part)
		if Schema.fault(entry, ENTRY) == "":
			found.bytes += int(entry["bytes"])
			found.key += " " + entry["hash"]
	return found


## The file that `field` names, or null.
func optional(fields: Dictionary, field: String) -> File:
	return file(fields[field]) if fields.has(field) else null


## The files that `field` lists.
func several(fields: Dictionary, field: String) -> Array[File]:
	var found: Array[File] = []
	for name: String in fields.get(field, []):
		found.append(file(name))
	return found


## One key for all of `files`, of which any may be null.
static func key_of(files: Array[File]) -> String:
	var keys := PackedStringArray()
	for one: File in files:
		keys.append(one.key if one else "")
	return "|".join(keys)
