@tool
extends RefCounted
# Sends a scene to a Skulk level. The scene owns one prefab and one model, and replaces them whole.
# The level holds an instance of the prefab, so what designers add or override there is never touched.

const Project = preload("../internal/project.gd")
const Shapes = preload("../internal/shapes.gd")
const CollisionModel = preload("collision_model.gd")
const Files = preload("files.gd")
const Problem = preload("problem.gd")
const Program = preload("program.gd")
const PREFIX: String = "godot-"
const TAGS: Dictionary[SkulkObject.Kind, String] = {
	SkulkObject.Kind.DOOR: "door",
	SkulkObject.Kind.LIGHT: "light",
	SkulkObject.Kind.LOOT: "loot",
	SkulkObject.Kind.OBSTACLE: "obstacle",
	SkulkObject.Kind.USABLE: "usable",
}


# The scene that each level was sent from, by the level's name.
static func sources() -> Dictionary[String, String]:
	var found: Dictionary[String, String] = {}
	var folder: String = Files.project_on_disk().path_join("prefabs")
	for file: String in DirAccess.get_files_at(folder) if DirAccess.dir_exists_absolute(folder) else PackedStringArray():
		var parser: XMLParser = XMLParser.new()
		if not file.begins_with(PREFIX) or file.get_extension() != "prefab" or parser.open(folder.path_join(file)) != OK:
			continue
		while parser.read() == OK and parser.get_node_type() != XMLParser.NODE_ELEMENT:
			pass
		if parser.get_node_type() == XMLParser.NODE_ELEMENT and parser.has_attribute("_scene"):
			# The UID follows a scene that is renamed or moved.
			var uid: int = ResourceUID.text_to_id(parser.get_named_attribute_value_safe("_uid"))
			var scene_file: String = parser.get_named_attribute_value("_scene")
			if not FileAccess.file_exists(scene_file) and ResourceUID.has_id(uid):
				scene_file = ResourceUID.get_id_path(uid)
			found[file.get_basename().trim_prefix(PREFIX)] = scene_file
	return found


# Makes the project and the level if need be. `scene_file` is where the world's scene is saved.
static func send(world: SkulkWorld, scene_file: String) -> Array[Problem]:
	var level: String = world.level.strip_edges()
	if not level.is_valid_filename() or level.begins_with("."):
		return [Problem.new("the SkulkWorld's Level cannot be a file's name; use letters, digits and dashes", scene_file)]
	var source: String = sources().get(level, scene_file)
	if source != scene_file and FileAccess.file_exists(source):
		var clash: String = "the level \"%s\" is sent from %s; give this scene's SkulkWorld another Level"
		return [Problem.new(clash % [level, source], scene_file)]
	var problems: Array[Problem] = Files.make_project(level)
	if problems:
		return problems

	var elements: Array[String] = _elements(world, level)
	var model: CollisionModel = CollisionModel.new(world)
	var model_file: String = "models/%s%s.glb" % [PREFIX, level]
	if not model.is_empty():
		problems = Files.write(model_file, model.to_glb())
		elements.push_front(Files.element("mesh", {"id": "(collision)", "file": model_file, "locked": true}))
	var heading: Dictionary = {"version": 1, "_scene": scene_file}
	if ResourceLoader.get_resource_uid(scene_file) != ResourceUID.INVALID_ID:
		heading._uid = ResourceUID.id_to_text(ResourceLoader.get_resource_uid(scene_file))
	var lines: PackedStringArray = [
		"<!-- Godot writes this file. Change the scene there, or override its objects in the level. -->",
		Files.element("prefab", heading, ">"),
	]
	for element: String in elements:
		lines.append("  " + element)
	lines.append("</prefab>\n")
	var prefab: String = "prefabs/%s%s.prefab" % [PREFIX, level]
	problems.append_array(Files.write(prefab, "\n".join(lines).to_utf8_buffer()))
	if problems:
		return problems
	if prefab.xml_escape(true) not in _level_text(level):
		var placed: Program = Program.run(
			["place", Files.project_on_disk(), prefab, "--level=" + level, "--id=" + Project.INSTANCE]
		)
		problems = placed.problems()
	if model.is_empty() and not _has_own(level, "(box|room|terrain|mesh|extrusion)"):
		var advice: String = (
			"the scene has no static collision, so there is no ground to walk on; add a StaticBody3D, turn on "
			+ "a CSG shape's Use Collision, or check the SkulkWorld's Collision Mask"
		)
		problems.append(Problem.new(advice, scene_file, 1, false))
	return problems


# Sends a scene as it is saved, whether or not it is open.
static func send_file(scene_file: String, level: String, host: Node) -> Array[Problem]:
	var packed: PackedScene = load(scene_file) as PackedScene
	var scene: Node = packed.instantiate() if packed else null
	if not scene:
		return [Problem.new("it cannot be loaded, and so was not sent to Skulk", scene_file)]
	var stage: SubViewport = SubViewport.new()
	stage.own_world_3d = true
	stage.render_target_update_mode = SubViewport.UPDATE_DISABLED
	stage.add_child(scene)
	host.add_child(stage)
	var problems: Array[Problem] = [unsent(level, "%s no longer has a SkulkWorld for it" % scene_file)]
	for node: Node in Shapes.with_descendants(scene):
		var world: SkulkWorld = node as SkulkWorld
		if world and world.level.strip_edges() == level and world._scene() == scene:
			problems = send(world, scene_file)
	stage.free()
	return problems


static func unsent(level: String, reason: String) -> Problem:
	var advice: String = "the level \"%s\" is no longer kept up to date, since %s; press Send to Skulk in its scene, or delete this file"
	return Problem.new(advice % [level, reason], Project.folder().path_join("prefabs/%s%s.prefab" % [PREFIX, level]), 2, false)


static func _level_text(level: String) -> String:
	return Files.read("levels/%s.level" % level)


static func _has_own(level: String, tags: String) -> bool:
	return RegEx.create_from_string("<%s\\s" % tags).search(_level_text(level)) != null


static func _elements(world: SkulkWorld, level: String) -> Array[String]:
	var scene: Node = world._scene()
	var elements: Array[String] = []
	for node: Node in CollisionModel.sent_nodes(scene):
		var parent: Node3D = node.get_parent() as Node3D if node != scene else null
		var id: String = Project.id_in_prefab(scene, parent) if parent else ""
		if node is Marker3D and not _is_part(node, scene):
			var marker: Marker3D = node
			var place: Dictionary = _placed(Project.id_in_prefab(scene, node), marker.global_position, Shapes.yaw_of(marker.global_basis.z))
			elements.append(Files.element("marker", place.merged(_tags(node))))
		elif parent and node is SkulkObject and (node as SkulkObject).skulk_id.is_empty():
			elements.append(_object(node, parent, id))
		elif parent and node is SkulkAgent and (node as SkulkAgent).skulk_id.is_empty():
			var agent: SkulkAgent = node
			var place: Dictionary = _placed(id, agent._feet(), agent._yaw_of_body())
			if agent.archetype:
				place.archetype = agent.archetype
			if agent is SkulkPlayer and not _has_own(level, "player"):
				elements.append(Files.element("player", place))
			elif agent is not SkulkPlayer and agent.archetype:
				elements.append(Files.element("agent", place))
	elements.sort()
	return elements


# A muzzle or a hand-hold on something that moves marks no place in the level.
static func _is_part(marker: Node, scene: Node) -> bool:
	var holder: Node = marker.get_parent()
	while holder and holder != scene and marker != scene:
		if holder is CharacterBody3D or holder is RigidBody3D or holder is Skeleton3D:
			return true
		if holder.get_children().any(func(child: Node) -> bool: return child is SkulkAgent):
			return true
		holder = holder.get_parent()
	return false


static func _placed(id: String, where: Vector3, yaw: float) -> Dictionary:
	var attributes: Dictionary = {"id": id, "position": where}
	var degrees: float = snappedf(wrapf(rad_to_deg(yaw), -180.0, 180.0), 0.01)
	if degrees != 0.0:
		attributes.rotation = Vector3(0, degrees, 0)
	return attributes


static func _tags(node: Node) -> Dictionary:
	var word: RegEx = RegEx.create_from_string("^[^\\W_][\\w-]*$")
	var tags: PackedStringArray = []
	for group: String in node.get_groups():
		if word.search(group) and group != CollisionModel.SOLID:
			tags.append(group)
	tags.sort()
	return {"tags": "+".join(tags)} if tags else {}


static func _object(object: SkulkObject, parent: Node3D, id: String) -> String:
	var yaw: float = Shapes.yaw_of(parent.global_basis.z)
	var attributes: Dictionary = _placed(id, parent.global_position, yaw)
	var box: AABB = Shapes.bounds_of(parent)
	if parent is Light3D and object.kind == SkulkObject.Kind.LIGHT:
		var light: Light3D = parent
		attributes.radius = clampf(light.get_param(Light3D.PARAM_RANGE), 0.1, 1000.0)
		attributes.brightness = clampf(light.light_energy, 0.0, 100.0)
		attributes.colour = light.light_color.clamp()
	elif box.has_surface() and object.kind not in [SkulkObject.Kind.LIGHT, SkulkObject.Kind.USABLE]:
		# Skulk's boxes stand upright on their position, and a door is wide along its X.
		var upright: Transform3D = Transform3D(Basis(Vector3.UP, yaw), parent.global_position)
		box = upright.affine_inverse() * parent.global_transform * box
		var size: Vector3 = box.size.clampf(0.02, 1000.0)
		if object.kind == SkulkObject.Kind.DOOR and size.z > size.x:
			size = Vector3(size.z, size.y, size.x)
			yaw += PI / 2
		attributes = _placed(id, upright * (box.get_center() + Vector3.DOWN * box.size.y / 2), yaw)
		attributes.size = size
	if not parent.visible and object.kind in [SkulkObject.Kind.LIGHT, SkulkObject.Kind.OBSTACLE]:
		attributes.state = "off"
	return Files.element(TAGS[object.kind], attributes.merged(_tags(parent)))
