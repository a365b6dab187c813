extends "suite.gd"

enum Damage { MISSING, CUT_SHORT, ZEROED, POINTER, END_OVERWRITTEN }

const FOLDER := "res://assets/terrain/damaged/"
const RECIPE := """Grid(extends: ["hamlet.ron"], region: (from: (64, 64), size: (128, 128)),
	output: (tile: 32, lods: [MaxError(0.05), MaxError(0.5)], placements: %s))"""
const LFS_POINTER := "version https://git-lfs.github.com/spec/v1\noid sha256:0\nsize 1\n"


func test_each_damage_of_a_mesh_logs_one_error_and_another_level_stands_in() -> void:
	build("damaged", RECIPE % "Json")
	for damage: Damage in Damage.values():
		await _damage_and_mend(_first("*_z?.glb"), damage)


func test_each_damage_of_an_image_logs_one_error() -> void:
	build("damaged", RECIPE % "Json")
	for damage: Damage in Damage.values():
		await _damage_and_mend(_first("*_splat0.png"), damage)


func test_damage_of_any_other_file_logs_one_error() -> void:
	build("damaged", RECIPE % "Json")
	var patterns: Array[String] = [
		"*_z?_lod1.glb",
		"*_z?_color.png",
		"*_cover0.png",
		"*_roads.glb",
		"*_scatter.json",
		"*_grass_normal.png",
		"*_tuft_0.glb",
		"*_tuft_image0.png",
		"*_house_0_collider.glb",
	]
	for pattern: String in patterns:
		await _damage_and_mend(_first(pattern), Damage.CUT_SHORT)
	build("damaged", RECIPE % "Binary")
	await _damage_and_mend(_first("*_z?_scatter.bin"), Damage.CUT_SHORT)


func test_the_ground_stays_whole_without_a_far_tile_or_a_page() -> void:
	var course := "res://assets/terrain/course/"
	var root: Dictionary = read_json(course + "course_stream.json").root
	var node := root
	while not node.has("page"):
		node = node.children[0]
	for file: String in [root.lods[0].file, node.page]:
		var sound := FileAccess.get_file_as_bytes(course + file)
		_damage(course + file, sound.duplicate(), Damage.CUT_SHORT)
		var stage := open("course", Vector2i(320, 180))
		stage.look(Vector3(10, 60, 10), Vector3.ZERO)
		await stage.settle()
		check_one_error(file)
		check_near(ground_area(stage), 512.0 * 512.0, 1.0, "the area without " + file)
		write(course + file, sound)
		await stage.until(func() -> bool: return stage.terrain.status.errors.is_empty())
		stage.free()


func test_a_damaged_manifest_leaves_the_terrain_as_it_was() -> void:
	build("damaged", RECIPE % "Json")
	var stage := await _settled()
	var path := FOLDER + "damaged_stream.json"
	var sound := FileAccess.get_file_as_string(path)
	var faults := {
		"is damaged": "<<<<<<< HEAD",
		"Run `orogen init`": '{"format": 2}',
		"has a wrong `root`": JSON.stringify(_with(sound, "root", 7)),
		"not a plain file name": JSON.stringify(_with(sound, "horizon", "../hamlet/hamlet.json")),
	}
	for words: String in faults:
		var text: String = faults[words]
		write(path, text.to_utf8_buffer())
		await stage.until(func() -> bool: return words in "".join(stage.terrain.status.errors))
		check_one_error(words)
		check_near(ground_area(stage), 128.0 * 128.0, 1.0, "the area")

	var as_saved_on_windows := sound.replace("\n", "\r\n").to_utf8_buffer()
	write(path, PackedByteArray([0xef, 0xbb, 0xbf]) + as_saved_on_windows)
	await stage.until(func() -> bool: return stage.terrain.status.errors.is_empty())
	write(path, sound.to_utf8_buffer())


func _damage_and_mend(file: String, damage: Damage) -> void:
	var sound := FileAccess.get_file_as_bytes(FOLDER + file)
	_damage(FOLDER + file, sound.duplicate(), damage)
	var stage := await _settled()
	check_one_error(file)
	check_equal(stage.terrain.status.errors.size(), 1, "the errors of the status")
	check_near(ground_area(stage), 128.0 * 128.0, 1.0, "the area without " + file)
	check(not ray(stage, Vector3(70, 50, 90), Vector3(70, -50, 90)).is_empty(), "a collider")
	var bytes_read := stage.terrain.status.bytes_read

	write(FOLDER + file, sound)
	await stage.until(func() -> bool: return stage.terrain.status.errors.is_empty())
	await stage.settle()
	check(stage.terrain.status.bytes_read >= bytes_read + sound.size(), file + " to be read again")
	stage.free()


func _settled() -> Stage:
	var stage := open("damaged")
	stage.terrain.pixel_error = 0.01
	stage.look(Vector3(110, 18, 100), Vector3.ZERO)
	await stage.settle()
	return stage


static func _damage(path: String, bytes: PackedByteArray, damage: Damage) -> void:
	match damage:
		Damage.MISSING:
			DirAccess.remove_absolute(path)
			return
		Damage.CUT_SHORT:
			bytes.resize(bytes.size() >> 1)
		Damage.ZEROED:
			bytes.fill(0)
		Damage.POINTER:
			bytes = LFS_POINTER.to_utf8_buffer()
		Damage.END_OVERWRITTEN:
			# A mesh ends with its indices.
			bytes.encode_s64(bytes.size() - 32, -1)
	write(path, bytes)


## A file of the tile under the camera, or one that all tiles share.
static func _first(pattern: String) -> String:
	for file in DirAccess.get_files_at(FOLDER):
		if file.match(pattern):
			return file
	return pattern


static func _with(json: String, field: String, value: Variant) -> Dictionary:
	var fields: Dictionary = JSON.parse_string(json)
	fields[field] = value
	return fields
