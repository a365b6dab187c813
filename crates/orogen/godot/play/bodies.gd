@tool
## The bodies in a terrain's world that could fall, and the agents that find paths there.

var _terrain: Node3D
var _bodies: Dictionary[PhysicsBody3D, bool] = {}
var _agents: Dictionary[NavigationAgent3D, bool] = {}


## `terrain` is in a tree, whose bodies it follows for as long as it lives.
func _init(terrain: Node3D) -> void:
	_terrain = terrain
	var tree := terrain.get_tree()
	tree.node_added.connect(_on_node_added)
	tree.node_removed.connect(_on_node_removed)
	for type: String in ["PhysicsBody3D", "NavigationAgent3D"]:
		for node: Node in tree.root.find_children("*", type, true, false):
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


## In the terrain's coordinates.
func agent_positions() -> PackedVector3Array:
	var found := PackedVector3Array()
	for agent: NavigationAgent3D in _agents:
		var mover := agent.get_parent() as Node3D
		if mover:
			found.append(mover.global_position)
	return _terrain.global_transform.affine_inverse() * found


func _on_node_added(node: Node) -> void:
	if (node is CharacterBody3D or node is RigidBody3D) and _is_in_world(node):
		_bodies[node as PhysicsBody3D] = true
	elif node is NavigationAgent3D and _is_in_world(node):
		_agents[node as NavigationAgent3D] = true


func _on_node_removed(node: Node) -> void:
	if node is PhysicsBody3D:
		_bodies.erase(node)
	elif node is NavigationAgent3D:
		_agents.erase(node)


func _is_in_world(node: Node) -> bool:
	return node.get_viewport().find_world_3d() == _terrain.get_viewport().find_world_3d()
