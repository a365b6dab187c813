# Compares the imported probe terrain with its manifest, and drops rays on its colliders.
extends SceneTree

const FOLDER := "res://assets/terrain/probe/"
const TOLERANCE := 0.05

var manifest: Dictionary
var faults := 0
var frames := 0


func _initialize() -> void:
	var file := File.new()
	expect(file.open(FOLDER + "probe.json", File.READ) == OK, "the manifest opens")
	manifest = parse_json(file.get_as_text())
	for tile in manifest.tiles:
		var mesh: MeshInstance = add_model(tile.lods[0].file)
		var box: AABB = mesh.transform.xform(mesh.get_aabb())
		expect(box.position.distance_to(vector(tile.bounds.min)) < TOLERANCE, "the lowest corner")
		expect(box.end.distance_to(vector(tile.bounds.max)) < TOLERANCE, "the highest corner")
		var colours: Texture = mesh.mesh.surface_get_material(0).albedo_texture
		var cells := Vector2(box.size.x / manifest.spacing[0], box.size.z / manifest.spacing[1])
		expect(colours.get_size() == cells.round() + Vector2.ONE, "the tile's own baked colours")
		expect(add_model(tile.collider.file) is StaticBody, "the collider is a body")


func _iteration(_delta: float) -> bool:
	frames += 1
	if frames < 3:
		return false
	for point in manifest.control_points:
		var x: float = clamp(point[0] + 0.001, 0.001, manifest.bounds.max[0] - 0.002)
		var z: float = clamp(point[2] + 0.002, 0.001, manifest.bounds.max[2] - 0.001)
		var space := root.world.direct_space_state
		var hit := space.intersect_ray(Vector3(x, 100, z), Vector3(x, -100, z))
		expect(hit and abs(hit.position.y - point[1]) < TOLERANCE, "a ray at %s" % [point])
	if faults == 0:
		print("Godot agrees on %d tiles and their colliders." % manifest.tiles.size())
	quit()
	return true


func add_model(name: String) -> Node:
	var scene: Node = load(FOLDER + name).instance()
	root.add_child(scene)
	return scene.get_child(0)


func vector(point: Array) -> Vector3:
	return Vector3(point[0], point[1], point[2])


func expect(holds: bool, what: String) -> void:
	if not holds:
		faults += 1
		print("Wrong: ", what)
