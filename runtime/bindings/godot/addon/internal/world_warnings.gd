@tool
extends RefCounted
# A SkulkWorld's configuration warnings.

const Project = preload("project.gd")
const MOST_ERRORS: int = 5


static func of(world: SkulkWorld) -> PackedStringArray:
	var warnings: PackedStringArray = []
	if not Project.is_watched:
		warnings.append(
			"The Skulk plugin is off, so nothing is sent or packed.\n"
			+ "Enable it in Project > Project Settings > Plugins."
		)
	if not world.global_transform.is_equal_approx(Transform3D.IDENTITY):
		warnings.append(
			"A SkulkWorld must stay at the origin, without rotation or scale.\n"
			+ "Reset its transform, and those of its parents."
		)
	if world.pack.is_empty():
		warnings.append_array(Project.errors.slice(0, MOST_ERRORS))
		if Project.errors.size() > MOST_ERRORS:
			warnings.append("The Skulk panel lists %d errors in all." % Project.errors.size())
	if not world._is_running:
		if not FileAccess.file_exists(world._pack_path()) and not Project.exists():
			warnings.append("There is no Skulk level yet. Press \"Send to Skulk\" above the 3D view.")
		elif world._failure:
			warnings.append("The level cannot be loaded from " + world._failure)
		return warnings
	for archetype: String in world.archetypes:
		warnings.append_array(about_archetype(world, archetype))
		if world.archetypes[archetype] and not _is_3d(world.archetypes[archetype].get_state()):
			warnings.append("The root of the scene for \"%s\" must be a Node3D." % archetype)
	# Godot shows no warning for a node inside an instantiated scene.
	for member: Node in world.get_tree().get_nodes_in_group(SkulkWorld._MEMBERS):
		var is_hidden: bool = member.owner != world._scene() and member.has_method(&"_get_configuration_warnings")
		if is_hidden and SkulkWorld.of(member) == world and warnings.size() < 2 * MOST_ERRORS:
			for warning: String in member.call(&"_get_configuration_warnings"):
				warnings.append("%s: %s" % [world._scene().get_path_to(member.get_parent()), warning])
	return warnings


# One warning if the level lacks it. None while no level is loaded.
static func about_archetype(world: SkulkWorld, archetype: String) -> PackedStringArray:
	var known: Array = world._native.list_archetypes().keys()
	if not world._is_running or archetype in known:
		return []
	return ["The level has no archetype \"%s\". It has: %s." % [archetype, ", ".join(known)]]


static func about_missing_world(node: Node) -> PackedStringArray:
	if SkulkWorld.of(node) or not node.is_inside_tree():
		return []
	return ["This scene has no SkulkWorld. Add one, or instantiate this scene in one that has."]


static func _is_3d(state: SceneState) -> bool:
	var inherited: PackedScene = state.get_node_instance(0)
	if inherited:
		return _is_3d(inherited.get_state())
	return ClassDB.is_parent_class(state.get_node_type(0), &"Node3D")
