@tool
## The bodies in a terrain's world that could fall.

var _terrain: Node3D
var _bodies: Dictionary[PhysicsBody3D, bool] = {}


## `terrain` is in a tree, whose bodies it follows for as long as it lives.
func _init(terrain: Node3D) -> void:
	_terrain = terrain
	var tree := terrain.get_tree()
	tree.node_added.connect(_on_node_added)
	tree.node_removed.connect(_on_node_removed)
	for node: Node in tree.root.find_children("*", "PhysicsBody3D", true, false):
		if node.is_inside_tree():
			_on_node_added(node)


func all() -> Array[PhysicsBody3D]:
	return _bodies.keys()


## In the terrain's coordinates, without those of the bodies under `excluded`.
func positions(excluded: Node = null) -> PackedVector3Array:
	var found := PackedVector3Array()
	for body: PhysicsBody3D in _bodies:
		if excluded == null or not excluded.is_ancestor_of(body):
			found.append(body.global_position)
	return _terrain.global_transform.affine_inverse() * found


func _on_node_added(node: Node) -> void:
	if node is CharacterBody3D or node is RigidBody3D:
		var body: PhysicsBody3D = node
		if body.get_viewport().find_world_3d() == _terrain.get_viewport().find_world_3d():
			_bodies[body] = true


func _on_node_removed(node: Node) -> void:
	if node is PhysicsBody3D:
		_bodies.erase(node)
