@tool
extends RefCounted
# Builds a Godot scene from a Skulk level's blockout and markup.

const Project = preload("../internal/project.gd")
const CollisionModel = preload("collision_model.gd")
const LevelExport = preload("level_export.gd")
const BOUND: PackedStringArray = ["door", "light", "loot", "obstacle", "usable"]

var root: Node3D = Node3D.new()

var _geometry: GLTFState
var _movers: PackedStringArray = []
var _objects: Dictionary[String, Dictionary] = {}
# By the glTF mesh's number: what is drawn, and what is solid.
var _meshes: Dictionary[int, ArrayMesh] = {}
var _shapes: Dictionary[int, ConcavePolygonShape3D] = {}


func _init(level: LevelExport) -> void:
	_geometry = level.geometry
	root.name = "FromSkulk"
	root.editor_description = "Made from a Skulk level. Bringing the level in again replaces this scene."
	root.add_to_group(CollisionModel.IGNORED, true)
	for list: Variant in level.markup.values():
		for object: Variant in list if list is Array else []:
			_objects[object.id] = object
	for mover: Dictionary in level.markup.movers + level.markup.animateds:
		_movers.append(mover.id)
	var nodes: Array[GLTFNode] = _geometry.get_nodes()
	var written: Array = _geometry.json.nodes
	for index: int in range(1, nodes.size()):
		var object: Dictionary = written[index].extras
		var id: String = object.id
		if not id.begins_with(Project.INSTANCE + "/") and object.kind != "wire":
			_add_object(object, nodes[index])


func _add_object(object: Dictionary, source: GLTFNode) -> void:
	var carrier: String = _carrier_of(object)
	# What a character carries belongs in that character's scene.
	if carrier and carrier not in _movers:
		return
	var node: Node3D = _node_for(object, source.mesh, not carrier.is_empty())
	node.name = (object.id as String).validate_node_name()
	node.transform = Transform3D(Basis(source.rotation), source.position)
	node.set_meta(&"skulk", object)
	for tag: String in object.get("tags", []):
		node.add_to_group(tag, true)
	if object.kind in BOUND or carrier:
		var binding: SkulkObject = SkulkObject.new()
		binding.name = "SkulkObject"
		binding.skulk_id = object.id if object.kind in BOUND else carrier
		node.add_child(binding)
	var folder_name: String = "Blockout" if source.mesh >= 0 and object.kind not in BOUND else "Markup"
	var folder: Node = root.get_node_or_null(folder_name)
	if not folder:
		folder = Node3D.new()
		folder.name = folder_name
		root.add_child(folder)
	folder.add_child(node, true)


# An object in a prefab's instance moves with that instance.
func _carrier_of(object: Dictionary) -> String:
	if object.has("follows") or not _objects.has(object.get("group", "")):
		return object.get("follows", "")
	return _carrier_of(_objects[object.group])


func _node_for(object: Dictionary, mesh: int, moves: bool) -> Node3D:
	if object.kind == "light":
		var light: OmniLight3D = OmniLight3D.new()
		light.omni_range = object.radius
		light.light_energy = object.brightness
		light.light_color = Color.html(object.colour)
		light.visible = object.state == "on"
		return light
	if mesh >= 0:
		return _solid(mesh, object.get("solid", true) and object.kind != "loot", moves)
	if object.kind == "zone":
		return _zone(object)
	if not object.has("points"):
		return Marker3D.new()
	var path: Path3D = Path3D.new()
	path.curve = Curve3D.new()
	for point: Variant in object.get("line", object.points):
		path.curve.add_point(_vector(point.position if point is Dictionary else point))
	path.curve.closed = path.curve.point_count > 2 and (object.get("mode") == "loop" or object.has("height"))
	return path


func _solid(mesh: int, collides: bool, moves: bool) -> Node3D:
	if not _meshes.has(mesh):
		_convert(mesh)
	var look: MeshInstance3D = MeshInstance3D.new()
	look.name = "Mesh"
	look.mesh = _meshes[mesh]
	if not collides or _shapes[mesh].get_faces().is_empty():
		return look
	var body: StaticBody3D = AnimatableBody3D.new() if moves else StaticBody3D.new()
	var holder: CollisionShape3D = CollisionShape3D.new()
	holder.name = "Shape"
	holder.shape = _shapes[mesh]
	body.add_child(look)
	body.add_child(holder)
	return body


func _convert(mesh: int) -> void:
	var source: ImporterMesh = _geometry.get_meshes()[mesh].mesh
	var drawn: ArrayMesh = ArrayMesh.new()
	var faces: PackedVector3Array = []
	for surface: int in source.get_surface_count():
		var arrays: Array = source.get_surface_arrays(surface)
		var material: Material = source.get_surface_material(surface)
		var corners: PackedVector3Array = arrays[Mesh.ARRAY_VERTEX]
		var flat: SurfaceTool = SurfaceTool.new()
		flat.begin(Mesh.PRIMITIVE_TRIANGLES)
		flat.set_smooth_group(-1)
		flat.set_material(material)
		for index: int in arrays[Mesh.ARRAY_INDEX]:
			flat.add_vertex(corners[index])
			if not material.resource_name.begins_with("only-drawn"):
				faces.append(corners[index])
		if not material.resource_name.begins_with("only-solid"):
			flat.generate_normals()
			flat.index()
			flat.commit(drawn)
	_meshes[mesh] = drawn
	_shapes[mesh] = ConcavePolygonShape3D.new()
	_shapes[mesh].set_faces(faces)


func _zone(object: Dictionary) -> Area3D:
	var outline: PackedVector2Array = []
	var lowest: float = INF
	for point: Dictionary in object.points:
		var corner: Vector3 = _vector(point.position)
		outline.append(Vector2(corner.x, corner.z))
		lowest = minf(lowest, corner.y)
	var prism: CollisionPolygon3D = CollisionPolygon3D.new()
	prism.name = "Shape"
	prism.polygon = outline
	prism.depth = object.height
	prism.transform = Transform3D(Basis(Vector3.RIGHT, PI / 2), Vector3.UP * (lowest + prism.depth / 2))
	var area: Area3D = Area3D.new()
	area.add_child(prism)
	return area


static func _vector(numbers: Array) -> Vector3:
	return Vector3(numbers[0], numbers[1], numbers[2])
