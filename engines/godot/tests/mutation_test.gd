extends "suite.gd"
## Damages real files at random. A reader must refuse each in silence, or give what is safe to use.

const Geometry := preload("res://addons/orogen/read/geometry.gd")
const Listing := preload("res://addons/orogen/read/listing.gd")
const Manifest := preload("res://addons/orogen/read/manifest.gd")
const Navmesh := preload("res://addons/orogen/read/navmesh.gd")
const Placements := preload("res://addons/orogen/read/placements.gd")
const Reader := preload("res://addons/orogen/read/reader.gd")
const Tile := preload("res://addons/orogen/read/tile.gd")

const FOLDER := "res://assets/terrain/mutated/"
const RECIPE := """Grid(extends: ["hamlet.ron"], region: (from: (48, 48), size: (144, 144)),
	output: (tile: 8, navmesh: ()))"""
const MUTATIONS_A_FILE := 150
const WRONG_VALUES := [null, "text", true, [], {}, -1, 0, 1e-9, 4e9, 1e300]
const OTHER_FILES := ["", "<!doctype html><h1>502 Bad Gateway</h1>", "null", "[]", "{}"]
## Where a binary file's counts are.
const HEADER_BYTES := 64
## Nothing in a world is so many metres from its origin.
const FAR := 1e9

var _random := RandomNumberGenerator.new()


func test_a_damaged_file_is_refused_by_name_or_is_safe_to_use() -> void:
	build("mutated", RECIPE)
	_random.seed = 1
	var readers: Dictionary[String, Callable] = {
		"*_stream.json": _has_safe_manifest,
		"*_stream?_*.json": _has_safe_page,
		"*_x?_z?.glb": _has_safe_mesh,
		"*_fence_0.glb": _has_safe_mesh,
		"*_nav.glb": _has_safe_navmesh,
		"*_scatter.bin": _has_safe_placements,
		"*_scatter.json": _has_safe_placements,
		"*_cover0.png": _has_safe_image,
	}
	for pattern: String in readers:
		var sound := _largest(pattern)
		var path := "res://mutant." + pattern.get_extension()
		for mutation in MUTATIONS_A_FILE + 1:
			write(path, _mutated(sound) if mutation > 0 else sound)
			var reader := Reader.new()
			var is_safe: bool = readers[pattern].call(reader, path)
			var logged := errors.take()
			var is_judged_well := reader.failures.keys() == ([] if is_safe else [path])
			var what := "mutation %d of %s to be handled: %s" % [mutation, pattern, logged]
			var holds := logged.is_empty() and is_judged_well and (is_safe or mutation > 0)
			check(holds, what)
			if not holds:
				return
		DirAccess.remove_absolute(path)


func _mutated(sound: PackedByteArray) -> PackedByteArray:
	var bytes := sound.duplicate()
	var at := _random.randi() % int(_pick([HEADER_BYTES, bytes.size() - 4]))
	match _random.randi() % (10 if sound[0] == ord("{") else 5):
		0:
			bytes.resize(at)
		1, 2:
			bytes[at] ^= 1 << _random.randi() % 8
		3:
			bytes.encode_u32(at & ~3, _pick([0x7fffffff, 0x7f000000, 0xffffffff]))
		4:
			bytes = str(_pick(OTHER_FILES)).to_utf8_buffer()
		_:
			var json: Variant = JSON.parse_string(sound.get_string_from_utf8())
			_replace_a_value(json)
			bytes = JSON.stringify(json).to_utf8_buffer()
	return bytes


func _replace_a_value(json: Variant) -> void:
	var key: Variant = _pick(_keys(json))
	if _keys(json[key]).is_empty() or _random.randi() % 6 == 0:
		json[key] = _pick(WRONG_VALUES)
	else:
		_replace_a_value(json[key])


func _pick(items: Array) -> Variant:
	return items[_random.randi() % items.size()]


static func _keys(json: Variant) -> Array:
	if json is Dictionary:
		return (json as Dictionary).keys()
	return range(len(json)) if json is Array else []


static func _largest(pattern: String) -> PackedByteArray:
	var largest := PackedByteArray()
	for file in DirAccess.get_files_at(FOLDER):
		if file.match(pattern) and FileAccess.get_size(FOLDER + file) > largest.size():
			largest = FileAccess.get_file_as_bytes(FOLDER + file)
	return largest


static func _has_safe_manifest(reader: Reader, path: String) -> bool:
	var manifest := Manifest.read(reader, path)
	if manifest == null:
		return false
	for surface: Manifest.Surface in manifest.surfaces.values():
		if surface.resolution.length() > 4096:
			return false
	for rule in manifest.cover:
		if rule.reach < 1 or rule.reach > 2000 or rule._cell < 0.01:
			return false
	return _is_safe_tile(manifest.root)


static func _has_safe_page(reader: Reader, path: String) -> bool:
	var parent := Tile.new()
	parent.level = 2
	parent.page = Listing.File.new()
	parent.page.path = path
	var tiles: Variant = Tile.read_page(reader, parent.page, parent.level)
	if tiles == null:
		return false
	parent.children = tiles
	return _is_safe_tile(parent)


static func _is_safe_tile(tile: Tile) -> bool:
	for child: Tile in tile.children:
		if child.level >= tile.level or not _is_safe_tile(child):
			return false
	return _is_near(tile.origin) and _is_near(tile.bounds.position) and _is_near(tile.bounds.end)


static func _has_safe_mesh(reader: Reader, path: String) -> bool:
	var geometry := Geometry.read(reader, path, true)
	return geometry != null and _is_near(geometry.origin) and Array(geometry.faces()).all(_is_near)


static func _has_safe_navmesh(reader: Reader, path: String) -> bool:
	for navmesh: Navmesh in Navmesh.read(reader, path):
		if not Array(navmesh.mesh.vertices).all(_is_near):
			return false
	return reader.failures.is_empty()


static func _has_safe_placements(reader: Reader, path: String) -> bool:
	var placements := Placements.read(reader, path, 0)
	for list: Placements.List in placements.lists:
		for transform: Transform3D in list.transforms:
			if not (_is_near(placements.origin + transform.origin) and _is_near(transform.basis.x)):
				return false
	return reader.failures.is_empty()


static func _has_safe_image(reader: Reader, path: String) -> bool:
	return reader.image(path) != null


static func _is_near(point: Vector3) -> bool:
	return point.length() < FAR
