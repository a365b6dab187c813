extends SceneTree
## Draws the views of `proof.json` into the folder that follows `--`, of the terrain after that.

const Schema := preload("res://addons/orogen/read/schema.gd")
const Stage := preload("stage.gd")

const SHADOW_DISTANCE := 400.0


func _initialize() -> void:
	await process_frame
	var arguments := OS.get_cmdline_user_args()
	var proof: Dictionary = JSON.parse_string(FileAccess.get_file_as_string("res://proof.json"))
	var stage := Stage.new(arguments[1], Vector2i(proof.width, proof.height))
	var sun := _sun(proof.light)
	stage.add_child(sun)
	stage.camera.environment = _environment(proof.light)
	stage.camera.fov = proof.fov_x
	stage.msaa_3d = Viewport.MSAA_4X
	root.add_child(stage)
	DirAccess.make_dir_recursive_absolute(arguments[0])
	for view: Dictionary in proof.views:
		sun.look_at_from_position(Schema.vector(view.sun), Vector3.ZERO)
		stage.look(Schema.vector(view.position), Schema.vector(view.target))
		var picture := await stage.picture()
		picture.save_png(arguments[0].path_join(view.name + ".png"))
	quit()


static func _sun(light: Dictionary) -> DirectionalLight3D:
	var color := Schema.vector(light.sun)
	var sun := DirectionalLight3D.new()
	sun.light_energy = color[color.max_axis_index()]
	color /= sun.light_energy
	sun.light_color = Color(color.x, color.y, color.z).linear_to_srgb()
	sun.shadow_enabled = true
	sun.directional_shadow_max_distance = SHADOW_DISTANCE
	return sun


static func _environment(light: Dictionary) -> Environment:
	var material := ShaderMaterial.new()
	material.shader = preload("proof_sky.gdshader")
	material.set_shader_parameter(&"background", Schema.vector(light.background))
	material.set_shader_parameter(&"sky_light", Schema.vector(light.sky))
	material.set_shader_parameter(&"ground_light", Schema.vector(light.ground))
	var environment := Environment.new()
	environment.background_mode = Environment.BG_SKY
	environment.sky = Sky.new()
	environment.sky.sky_material = material
	environment.sky.radiance_size = Sky.RADIANCE_SIZE_32
	environment.sky.process_mode = Sky.PROCESS_MODE_QUALITY
	return environment
