@tool
extends RefCounted
# Builds an archetype's scene from the model that its animation has in Skulk.

const Shapes = preload("../internal/shapes.gd")
const Pawn = preload("../internal/pawn.gd")
const Files = preload("files.gd")


# The archetypes that a level's agents and waves use.
static func rows_in_use(markup: Dictionary) -> Array:
	var used: Array = [] + markup.agents
	for holder: Dictionary in markup.spawners + markup.sequences:
		used.append_array(holder.get("waves", []) + holder.get("spawns", []))
	var names: Array = used.map(func(user: Dictionary) -> String: return user.get("archetype", ""))
	var tables: Dictionary = markup.tables
	var rows: Array = tables.get("archetypes", [])
	return rows.filter(func(row: Dictionary) -> bool: return row.id in names)


# An archetype without an animation gets a capsule.
static func build(row: Dictionary) -> Node3D:
	var root: Node3D = Node3D.new()
	root.name = (row.id as String).to_pascal_case().validate_node_name()
	var look: Node3D = _model(row)
	if not look:
		var capsule: MeshInstance3D = MeshInstance3D.new()
		capsule.mesh = Pawn.mesh_for(row.radius, row.height, Color.html(row.colour))
		look = capsule
	look.name = "Model"
	root.add_child(look)
	var agent: SkulkAgent = SkulkAgent.new()
	agent.name = "SkulkAgent"
	agent.archetype = row.id
	root.add_child(agent)
	return root


static func _model(row: Dictionary) -> Node3D:
	var settings: Dictionary[String, String] = {}
	var extras: Dictionary[String, bool] = {}
	var parser: XMLParser = XMLParser.new()
	if not row.has("animation") or parser.open(Files.project_on_disk().path_join(row.animation)) != OK:
		return null
	while parser.read() == OK:
		if parser.get_node_type() != XMLParser.NODE_ELEMENT:
			continue
		if parser.get_node_name() == "animation":
			for name: String in ["model", "tint"]:
				settings[name] = parser.get_named_attribute_value_safe(name).replace("\\", "/")
		elif parser.get_node_name() == "extra":
			var part: String = parser.get_named_attribute_value_safe("part")
			var worn: String = row.get("wears", "")
			var is_shown: bool = parser.get_named_attribute_value_safe("shown") == "true"
			extras[part.validate_node_name()] = part in worn.split("+") if row.has("wears") else is_shown
	var model: Node3D = _load(Files.project_on_disk().path_join(settings.get("model", "")))
	for node: Node in Shapes.with_descendants(model) if model else []:
		if node is MeshInstance3D:
			_dress(node, extras.get(String(node.name), true), settings.tint, Color.html(row.colour))
	return model


static func _load(path: String) -> Node3D:
	var is_fbx: bool = path.get_extension().to_lower() == "fbx"
	var document: GLTFDocument = FBXDocument.new() if is_fbx else GLTFDocument.new()
	var state: GLTFState = FBXState.new() if is_fbx else GLTFState.new()
	state.set_handle_binary_image(GLTFState.HANDLE_BINARY_EMBED_AS_UNCOMPRESSED)
	state.create_animations = false
	# Outside the editor, Godot does this by itself.
	var converter: GLTFDocumentExtension = GLTFDocumentExtensionConvertImporterMesh.new()
	GLTFDocument.register_gltf_document_extension(converter)
	var model: Node = document.generate_scene(state) if document.append_from_file(path, state) == OK else null
	GLTFDocument.unregister_gltf_document_extension(converter)
	return model as Node3D


static func _dress(part: MeshInstance3D, is_shown: bool, tint: String, colour: Color) -> void:
	part.visible = is_shown
	for surface: int in part.mesh.get_surface_count():
		var material: BaseMaterial3D = part.mesh.surface_get_material(surface) as BaseMaterial3D
		if material and tint and material.resource_name == tint:
			material.albedo_color = colour
