@tool
## Reads the files of one job, on any thread, and collects what is wrong with them.
##
## Files are read as bytes, past Godot's importer, which would change splat maps and open seams.

const ImageCheck := preload("image_check.gd")
const Schema := preload("schema.gd")

const REBUILD := "Run `orogen build`"
const BYTE_ORDER_MARK: PackedByteArray = [0xef, 0xbb, 0xbf]
const LFS_POINTER := "version https://git-lfs"

## The first thing that was wrong with each file, by its path.
var failures: Dictionary[String, Failure] = {}
## The bytes that were read.
var bytes_read := 0
## The bytes that the job's result holds. The job adds to this.
var bytes_held := 0

var _contents: Dictionary[String, PackedByteArray] = {}


class Failure:
	var message: String
	## That of the faulty bytes, by which a mended file is told from them.
	var digest: int


## The digest of what a file holds now.
static func digest_of(path: String) -> int:
	return hash(FileAccess.get_file_as_bytes(path))


## The digest of what a file held when it was read.
func digest(path: String) -> int:
	return hash(_contents.get(path, PackedByteArray()))


## `reason` follows the file's name in a sentence.
func fail(path: String, reason: String, help := REBUILD) -> void:
	if failures.has(path):
		return
	var failure := Failure.new()
	failure.message = "`%s` %s. %s." % [path, reason, help]
	failure.digest = digest(path)
	failures[path] = failure


## It is empty after a failure.
func bytes(path: String) -> PackedByteArray:
	var data := FileAccess.get_file_as_bytes(path)
	_contents[path] = data
	bytes_read += data.size()
	if data.is_empty():
		fail(path, "is empty or locked" if FileAccess.file_exists(path) else "is missing")
	elif data.slice(0, LFS_POINTER.length()) == LFS_POINTER.to_ascii_buffer():
		fail(path, "is a Git LFS pointer", "Run `git lfs pull`")
		return PackedByteArray()
	return data


## A JSON object that fits `schema`, or null.
func json(path: String, schema: Dictionary) -> Variant:
	return parse(path, bytes(path), schema)


## The same of `data`, which is part of the file at `path`.
func parse(path: String, data: PackedByteArray, schema: Dictionary) -> Variant:
	if data.slice(0, BYTE_ORDER_MARK.size()) == BYTE_ORDER_MARK:
		data = data.slice(BYTE_ORDER_MARK.size())
	var parser := JSON.new()
	# Godot would log an error of its own for each of these bytes, which UTF-8 never has.
	var is_text := not data.has(0) and not data.has(0xff)
	if not is_text or parser.parse(data.get_string_from_utf8()) != OK:
		fail(path, "is damaged")
		return null
	return parser.data if fits(path, parser.data, schema) else null


func fits(path: String, value: Variant, schema: Variant) -> bool:
	var fault := Schema.fault(value, schema)
	if fault != "":
		fail(path, fault)
	return fault == ""


## A PNG or a JPEG with its bytes as they are stored, or null.
func image(path: String) -> Image:
	var data := bytes(path)
	var decoded := Image.new()
	if ImageCheck.is_whole_png(data) and decoded.load_png_from_buffer(data) == OK:
		return decoded
	if ImageCheck.is_whole_jpeg(data) and decoded.load_jpg_from_buffer(data) == OK:
		return decoded
	fail(path, "is damaged")
	return null
