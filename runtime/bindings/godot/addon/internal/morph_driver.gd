extends Node
# Sets a posed model's blend shapes to the weights of Skulk's morph targets. Only an agent that has
# some gets one.

var _agent: SkulkAgent
# For each of Skulk's morph targets. A mesh is null if the scene lacks that target.
var _meshes: Array[MeshInstance3D] = []
var _shapes: PackedInt32Array = []


func _init(agent: SkulkAgent) -> void:
	_agent = agent
	var meshes: Array[Node] = agent.body.find_children("*", "MeshInstance3D", true, false)
	for morph: Array in agent._native.list_morphs(agent._handle):
		var mesh_name: String = morph[0]
		var shape: String = morph[1]
		var found: MeshInstance3D = null
		for mesh: MeshInstance3D in meshes:
			# Godot renames a node whose name is taken, so any mesh with the shape serves if none has the name.
			var is_named: bool = mesh.name == mesh_name.validate_node_name()
			if mesh.mesh and mesh.find_blend_shape_by_name(shape) >= 0 and (not found or is_named):
				found = mesh
		_meshes.append(found)
		_shapes.append(found.find_blend_shape_by_name(shape) if found else -1)


func _process(_delta: float) -> void:
	var morphs: Array = _agent._native.list_morphs(_agent._handle)
	for index: int in mini(morphs.size(), _meshes.size()):
		if is_instance_valid(_meshes[index]):
			var weight: float = morphs[index][2]
			_meshes[index].set_blend_shape_value(_shapes[index], weight)
