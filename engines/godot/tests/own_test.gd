extends "suite.gd"
## The game's own scenes and materials.


func test_scenes_replace_markers_names_and_models() -> void:
	var stage := open("hamlet")
	stage.terrain.scenes = {"spawn": _scene(), "home": _scene(), "boulder": _scene()}
	stage.terrain.pixel_error = 0.01
	stage.look(Vector3(128, 40, 128), Vector3.ZERO)
	await stage.settle()
	for label: String in ["spawn", "home", "stones"]:
		var placed := stage.terrain.placements(label)
		var nodes := _instanced(stage, label)
		check_equal(nodes.size(), placed.size(), "the scenes of `%s`" % label)
		for node: Node3D in nodes:
			check(node.global_transform in placed, "a placement at %s" % node.global_transform)
	check_equal(instances(stage, "instances").size(), 20, "the models that are left")
	var home := stage.terrain.placements("home")[0].origin
	var body: Node = ray(stage, home + 50 * Vector3.UP, home + Vector3.DOWN).collider
	check_equal(body.get_meta(&"orogen"), "ground", "what collides where the house was")


func test_scatter_is_scenes_near_by_and_models_beyond_while_props_stay() -> void:
	var stage := open("hamlet")
	stage.terrain.scenes = {"stones": _scene(), "spawn": _scene()}
	stage.terrain.scene_distance = 20.0
	stage.terrain.collider_distance = 20.0
	stage.terrain.pixel_error = 0.01
	var markers: Array[Node] = []
	for place: float in [20.0, 130.0]:
		stage.look(Vector3(place, 40, place), Vector3.ZERO)
		await stage.settle()
		var near := _instanced(stage, "stones").size()
		var far := instances(stage, "instances").size() - 21
		check(near > 0 and far > 0, "some of each")
		check_equal(near + far, stage.terrain.placements("stones").size(), "the stones")
		markers.append_array(_instanced(stage, "spawn"))
	check(markers.size() == 2 and markers[0] == markers[1], "one marker throughout")


func test_materials_replace_those_of_ground_water_roads_and_models() -> void:
	var stage := open("hamlet")
	stage.look(stage.over(100, 112, 2), Vector3.ZERO)
	await stage.settle()
	var plain := StandardMaterial3D.new()
	var shaded := ShaderMaterial.new()
	shaded.shader = Shader.new()
	shaded.shader.code = "shader_type spatial; uniform sampler2DArray splat_maps;"
	stage.terrain.ground_material = shaded
	stage.terrain.water_material = plain
	stage.terrain.road_material = plain
	stage.terrain.model_materials = {
		"house": plain, "fence": plain, "boulder": plain, "tuft": plain
	}
	await stage.settle()

	var with_splats := 0
	for ground: MeshInstance3D in meshes_called(stage, "ground"):
		var material: ShaderMaterial = ground.get_active_material(0)
		check_equal(material.shader, shaded.shader, "the ground's shader")
		with_splats += int(material.get_shader_parameter(&"splat_maps") is Texture2DArray)
	check(with_splats > 0, "the game's shader to be given splat maps")
	for label: String in ["water", "roads"]:
		check_equal(meshes_called(stage, label)[0].get_active_material(0), plain, label)
	for node: MultiMeshInstance3D in stage.drawn("MultiMeshInstance3D"):
		check_equal(node.multimesh.mesh.surface_get_material(0), plain, "a model's material")


static func _scene() -> PackedScene:
	var node := Marker3D.new()
	var scene := PackedScene.new()
	scene.pack(node)
	node.free()
	return scene


static func _instanced(stage: Stage, label: String) -> Array[Node]:
	var is_wanted := func(node: Node) -> bool: return node.get_meta(&"orogen") == label
	return stage.drawn("Marker3D").filter(is_wanted)
