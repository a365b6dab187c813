extends Node
## What all suites of tests share. Each test has a suite of its own.

const Log := preload("log.gd")
const Stage := preload("../tools/stage.gd")

## A start for recipes that need no more than some ground.
const HILL := "size: (64, 64), control: Heights([[0, 4, 0], [2, 14, 3], [0, 5, 1]]), levels: 4"

var errors: Log
var checks := 0


func check(holds: bool, what: String) -> void:
	checks += 1
	if not holds:
		push_error("Expected " + what)


func check_equal(found: Variant, expected: Variant, what: String) -> void:
	check(found == expected, "%s to be %s, and found %s" % [what, expected, found])


func check_near(found: float, expected: float, tolerance: float, what: String) -> void:
	check(
		absf(found - expected) <= tolerance, "%s to be %s, and found %s" % [what, expected, found]
	)


## Takes the log, which must be one error that has `words`.
func check_one_error(words: String) -> void:
	var logged := errors.take()
	check(logged.size() == 1 and words in logged[0], "one error of `%s`, in %s" % [words, logged])


func open(terrain_name: String, pixels := Vector2i(1920, 1080)) -> Stage:
	var stage := Stage.new(terrain_name, pixels)
	add_child(stage)
	return stage


## Saves `recipe`, and builds it with the binary that the variable `OROGEN` names.
func build(terrain_name: String, recipe: String) -> void:
	write("res://pipeline/%s.ron" % terrain_name, recipe.to_utf8_buffer())
	var pipeline := ProjectSettings.globalize_path("res://pipeline")
	var said := []
	var arguments := ["build", "--pipeline", pipeline, terrain_name]
	var code := OS.execute(OS.get_environment("OROGEN"), arguments, said, true)
	check(code == 0, "`%s` to build: %s" % [terrain_name, said])


static func write(path: String, bytes: PackedByteArray) -> void:
	FileAccess.open(path, FileAccess.WRITE).store_buffer(bytes)


static func read_json(path: String) -> Variant:
	return JSON.parse_string(FileAccess.get_file_as_string(path))


static func vector(triple: Array) -> Vector3:
	return Vector3(triple[0], triple[1], triple[2])


static func meshes_called(stage: Stage, label: String) -> Array[MeshInstance3D]:
	var found: Array[MeshInstance3D] = []
	for node: MeshInstance3D in stage.drawn("MeshInstance3D"):
		if node.name == label:
			found.append(node)
	return found


## The square metres of the boxes of the ground that is drawn.
static func ground_area(stage: Stage) -> float:
	var area := 0.0
	for ground: MeshInstance3D in meshes_called(stage, "ground"):
		area += ground.mesh.get_aabb().size.x * ground.mesh.get_aabb().size.z
	return area


## The global origins of the instances that are drawn under the nodes that match `parents`.
static func instances(stage: Stage, parents: String) -> PackedVector3Array:
	var origins := PackedVector3Array()
	for node: MultiMeshInstance3D in stage.drawn("MultiMeshInstance3D"):
		if str(node.get_path()).match("*/%s/*" % parents):
			var floats := node.multimesh.buffer
			for at in range(0, floats.size(), 20 if node.multimesh.use_custom_data else 12):
				origins.append(
					node.to_global(Vector3(floats[at + 3], floats[at + 7], floats[at + 11]))
				)
	return origins


static func ray(stage: Stage, from: Vector3, to: Vector3) -> Dictionary:
	var query := PhysicsRayQueryParameters3D.create(from, to)
	return stage.find_world_3d().direct_space_state.intersect_ray(query)


## A capsule whose origin is at its foot.
static func add_character(stage: Stage, at: Vector3) -> CharacterBody3D:
	var shape := CollisionShape3D.new()
	shape.shape = CapsuleShape3D.new()
	shape.position.y = 1.0
	var body := CharacterBody3D.new()
	body.add_child(shape)
	body.position = at
	stage.add_child(body)
	return body


static func hold(key: Key, is_pressed: bool) -> void:
	var event := InputEventKey.new()
	event.physical_keycode = key
	event.pressed = is_pressed
	Input.parse_input_event(event)


## Moves `body` for one step of physics, with gravity.
func step(body: CharacterBody3D, velocity := Vector3.ZERO) -> void:
	await get_tree().physics_frame
	var fall := 0.0 if body.is_on_floor() else body.velocity.y - 9.8 / 60.0
	body.velocity = Vector3(velocity.x, fall, velocity.z)
	body.move_and_slide()
