extends "suite.gd"
## These need a renderer.

const Manifest := preload("res://addons/orogen/read/manifest.gd")
const Materials := preload("res://addons/orogen/draw/materials.gd")
const Reader := preload("res://addons/orogen/read/reader.gd")
const Surfaces := preload("res://addons/orogen/draw/surfaces.gd")

const FIXTURE := "res://fixtures/shading"
const NUMBERS := 9
const ROCK_MATERIALS := Vector2i(1, 2)
## A graphics card may choose the level of a mipmap a little otherwise. Water has no images.
const SURFACE_TOLERANCE := 0.02
const WATER_TOLERANCE := 0.002

var _points: Dictionary = read_json(FIXTURE + "/points.json")
var _expected: Dictionary = read_json(FIXTURE + "/expected.json")
var _manifest := Manifest.new()


func test_the_ground_and_roads_are_shaded_as_by_the_reference() -> void:
	var roads: Array = _points.roads
	for point: Dictionary in roads:
		point.is_road = true
	_compare(await _shade_surfaces(_points.ground + roads), _expected.ground + _expected.roads)


func test_rock_is_shaded_as_ground_with_its_own_weights_and_colour() -> void:
	var color := Vector3(0.05, 0.04, 0.03)
	var points := []
	for ground: Dictionary in _points.ground:
		for own: float in [0.0, 0.4, 1.0]:
			points.append(ground.merged({"rock": Vector4(color.x, color.y, color.z, own)}))
			var floor_share := smoothstep(0.6, 0.85, ground.normal[1])
			var weights := PackedFloat32Array(ground.weights)
			for index in weights.size():
				weights[index] *= 1.0 - own
			weights[ROCK_MATERIALS.x] += own * (1.0 - floor_share)
			weights[ROCK_MATERIALS.y] += own * floor_share
			var baked := vector(ground.baked).lerp(color, own)
			var mixed := {"weights": Array(weights), "baked": [baked.x, baked.y, baked.z]}
			points.append(ground.merged(mixed, true))
	var found := await _shade_surfaces(points)
	for index in range(0, found.size(), 2):
		_compare([found[index]], [found[index + 1]], 0.002)


func test_water_is_shaded_as_by_the_reference() -> void:
	var found := await _shade(preload("water_probe.gdshader"), _points.water, {})
	_compare(found, _expected.water, WATER_TOLERANCE)


func test_the_ground_has_millimetres_and_no_seam_65_km_from_the_origin() -> void:
	var points := []
	for millimetres in 6:
		for tile: float in [65280.0, 65344.0]:
			var point: Dictionary = _points.ground[0]
			point = point.duplicate()
			point.origin = [tile, 0, 65280.0]
			point.position = [65344.0 - tile + 0.001 * millimetres, 80, 3.3]
			points.append(point)
	var found := await _shade_surfaces(points)
	for index in range(0, found.size(), 2):
		_compare([found[index]], [found[index + 1]], 0.01)
		check(found[index] != found[index - 2], "each millimetre to have its own colour")


func test_each_kind_of_colour_comes_out_as_it_was_written() -> void:
	var outputs: Array[String] = [
		"color: Vertices, splat_maps: false",
		"color: Vertices",
		"color: Baked",
		"color: Splat",
		"color: Baked, quantize: true, lods: [MaxError(1)], normal_map: true",
	]
	var plane := "size: (64, 64), control: Heights([[0, 0], [0, 0]]), levels: 4"
	var materials := 'materials: [(name: "paint", color: (180, 110, 50))]'
	for output: String in outputs:
		build("flat", "Grid(%s, %s, output: (%s))" % [plane, materials, output])
		var stage := open("flat", Vector2i(16, 16))
		var sun := DirectionalLight3D.new()
		sun.rotation.x = -PI / 2.0
		stage.add_child(sun)
		stage.camera.environment = Environment.new()
		stage.camera.environment.ambient_light_source = Environment.AMBIENT_SOURCE_DISABLED
		stage.look(Vector3(32, 10, 22), Vector3(32, 0, 32))
		var picture := await stage.picture()
		for channel in 3:
			var byte: float = 255.0 * picture.get_pixel(8, 8)[channel]
			check_near(byte, [180, 110, 50][channel], 3.0, "a byte with " + output)
		stage.free()


func _shade_surfaces(points: Array) -> Array:
	var fields := {"files": {}, "bounds": {"min": [0, 0, 0], "max": [1, 1, 1]}}
	_manifest.take(FIXTURE, fields.merged(_points))
	var surfaces := Surfaces.new(_manifest)
	var shared := Materials.palette(_manifest, surfaces)
	shared.merge(surfaces.work().call(Reader.new()))
	shared[&"map_area"] = Vector4(0, 0, 1, 1)
	shared[&"splat_count"] = 2
	return await _shade(preload("probe.gdshader"), points, shared)


## The numbers of each point.
func _shade(shader: Shader, points: Array, shared: Dictionary) -> Array:
	var viewport := SubViewport.new()
	viewport.size = Vector2i(NUMBERS, points.size())
	viewport.disable_3d = true
	viewport.render_target_update_mode = SubViewport.UPDATE_ONCE
	for row in points.size():
		var material := ShaderMaterial.new()
		material.shader = shader
		var uniforms := _uniforms(points[row]).merged(shared)
		for uniform: StringName in uniforms:
			material.set_shader_parameter(uniform, uniforms[uniform])
		var strip := ColorRect.new()
		strip.position.y = row
		strip.size = Vector2(NUMBERS, 1)
		strip.material = material
		viewport.add_child(strip)
	add_child(viewport)
	await get_tree().process_frame
	await RenderingServer.frame_post_draw

	var image := viewport.get_texture().get_image()
	var rows := []
	for row in points.size():
		var decode := func(column: int) -> float:
			return 4.0 * (image.get_pixel(column, row).to_rgba32() >> 8) / 0xffffff - 2.0
		rows.append(range(NUMBERS).map(decode))
	return rows


func _uniforms(point: Dictionary) -> Dictionary:
	var uniforms := {"origin": vector(point.get("origin", [0, 0, 0]))}
	for field: String in point:
		var value: Variant = point[field]
		if field in ["position", "normal", "baked"]:
			value = vector(value)
		elif field in ["uv", "flow"]:
			value = Vector2(value[0], value[1])
		elif field == "axes":
			value = PackedVector3Array([vector(value[0]), vector(value[1])])
		uniforms["probed_" + field] = value
	uniforms.is_rock = point.has("rock")
	uniforms.rock_materials = ROCK_MATERIALS
	if point.has("weights"):
		uniforms.splat_maps = _splat_maps(point.weights)
		uniforms.material_offsets = Materials.offsets(_manifest, uniforms.origin)
	return uniforms


static func _splat_maps(weights: Array) -> Texture2DArray:
	var floats := PackedFloat32Array(weights)
	floats.resize(8)
	var images: Array[Image] = []
	for first: int in [0, 4]:
		var bytes := floats.slice(first, first + 4).to_byte_array()
		images.append(Image.create_from_data(1, 1, false, Image.FORMAT_RGBAF, bytes))
	var array := Texture2DArray.new()
	array.create_from_images(images)
	return array


func _compare(found: Array, expected: Array, tolerance := SURFACE_TOLERANCE) -> void:
	for row in expected.size():
		var numbers: Array = expected[row]
		for column in numbers.size():
			check_near(found[row][column], numbers[column], tolerance, "%d of %d" % [column, row])
