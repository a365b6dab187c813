@tool
## Notices when the stream manifest is replaced, or a faulty file is mended.

const Asset := preload("asset.gd")
const Loader := preload("loader.gd")
const Reader := preload("../read/reader.gd")

const INTERVAL_MSEC := 250

var _loader: Loader
var _check: Asset
var _next_check_msec := 0


func _init(loader: Loader) -> void:
	_loader = loader


## Whether there is something new to load. `digest` is that of the manifest when it was read.
func has_news(manifest_path: String, digest: int) -> bool:
	if _check == null and Time.get_ticks_msec() >= _next_check_msec:
		var digests: Dictionary[String, int] = {manifest_path: digest}
		for path: String in _loader.failures:
			digests[path] = _loader.failures[path].digest
		_check = _loader.request("", _changed.bind(digests), true)
	if _check == null or not _check.is_done:
		return false

	var changed: PackedStringArray = _check.value
	_check = null
	_next_check_msec = Time.get_ticks_msec() + INTERVAL_MSEC
	for path in changed:
		_loader.forgive(path)
	return not changed.is_empty()


## Compares contents, since Godot gives a file's time only in whole seconds.
static func _changed(_reader: Reader, digests: Dictionary[String, int]) -> PackedStringArray:
	var changed := PackedStringArray()
	for path: String in digests:
		if Reader.digest_of(path) != digests[path]:
			changed.append(path)
	return changed
