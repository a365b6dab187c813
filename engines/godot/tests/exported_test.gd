extends "suite.gd"
## These run from an exported pack.


func test_a_pack_has_all_files_of_its_terrains() -> void:
	check(not FileAccess.file_exists("res://project.godot"), "a pack, and not the project")
	for label: String in ["course", "hamlet", "remote", "textured"]:
		var stage := open(label)
		var middle := stage.terrain.get_bounds().get_center()
		stage.look(stage.over(middle.x, middle.z, 2), Vector3.ZERO)
		await stage.settle()
		var size := stage.terrain.get_bounds().size
		check_near(ground_area(stage), size.x * size.z, 1.0, "the area of " + label)
		check(not ray(stage, stage.camera.position, middle - 99 * Vector3.UP).is_empty(), "ground")
		stage.free()


func test_a_pack_has_no_terrain_that_its_preset_excludes_and_no_file_for_tools() -> void:
	for file: String in ["village/village_stream.json", "hamlet/hamlet_height.r32"]:
		check(not FileAccess.file_exists("res://assets/terrain/" + file), "no " + file)
