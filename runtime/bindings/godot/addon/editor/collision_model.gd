@tool
extends RefCounted
# A scene's static collision, as the model that Skulk bakes its navmesh on.

# A node in this group is left out, with all below it.
const IGNORED: StringName = &"skulk_ignore"
# The meshes in this group count, though they have no collision.
const SOLID: StringName = &"skulk_solid"
const PARSED: StringName = &"_skulk_parsed"
# Metres that an endless floor reaches beyond everything else.
const FLOOR_MARGIN: float = 20.0

var _world: SkulkWorld
var _faces: PackedVector3Array = []
var _floors: Array[Plane] = []
var _extent: AABB


# The scene's nodes, less those that are ignored.
static func sent_nodes(node: Node, nodes: Array[Node] = []) -> Array[Node]:
	if not node.is_in_group(IGNORED):
		nodes.append(node)
		for child: Node in node.get_children():
			sent_nodes(child, nodes)
	return nodes


func _init(world: SkulkWorld) -> void:
	_world = world
	var colliders: Array[Node] = []
	var meshes: Array[Node] = []
	_gather(world._scene(), false, colliders, meshes)
	_faces.append_array(_parse(colliders, NavigationMesh.PARSED_GEOMETRY_STATIC_COLLIDERS))
	_faces.append_array(_parse(meshes, NavigationMesh.PARSED_GEOMETRY_MESH_INSTANCES))
	for corner: Vector3 in _faces if _floors else PackedVector3Array():
		_extent = _extent.expand(corner)
	for plane: Plane in _floors:
		_add_floor(plane)


func is_empty() -> bool:
	return _faces.is_empty()


func to_glb() -> PackedByteArray:
	var arrays: Array = []
	arrays.resize(Mesh.ARRAY_MAX)
	arrays[Mesh.ARRAY_VERTEX] = _faces
	var material: StandardMaterial3D = StandardMaterial3D.new()
	material.resource_name = "godot"
	material.albedo_color = Color("8f96a0")
	var mesh: ArrayMesh = ArrayMesh.new()
	mesh.add_surface_from_arrays(Mesh.PRIMITIVE_TRIANGLES, arrays)
	mesh.surface_set_material(0, material)
	var holder: MeshInstance3D = MeshInstance3D.new()
	holder.name = "scene"
	holder.mesh = mesh
	var document: GLTFDocument = GLTFDocument.new()
	document.root_node_mode = GLTFDocument.ROOT_NODE_MODE_KEEP_ROOT
	var state: GLTFState = GLTFState.new()
	document.append_from_scene(holder, state)
	var bytes: PackedByteArray = document.generate_buffer(state)
	holder.free()
	return bytes


func _gather(node: Node, is_solid: bool, colliders: Array[Node], meshes: Array[Node]) -> void:
	if node is Node3D:
		_extent = _extent.expand((node as Node3D).global_position)
	if node.is_in_group(IGNORED) or _moves(node):
		return
	var shape: CSGShape3D = node as CSGShape3D
	if shape and shape.is_root_shape():
		# Otherwise a scene that has just been loaded has no CSG meshes until the next frame.
		shape.call(&"_update_shape")
	var has_solid_meshes: bool = is_solid or node.is_in_group(SOLID)
	if has_solid_meshes and (node is GeometryInstance3D or node is GridMap):
		meshes.append(node)
	elif node is StaticBody3D or node is GridMap or (shape and shape.is_root_shape() and shape.use_collision):
		if node.get(&"collision_layer") & _world.collision_mask:
			if node is GridMap:
				_add_grid(node)
			else:
				colliders.append(node)
				_note_floors(node)
	for child: Node in node.get_children():
		_gather(child, has_solid_meshes, colliders, meshes)


# What moves, opens or vanishes must not be baked in.
func _moves(node: Node) -> bool:
	if node is AnimatableBody3D or node is RigidBody3D or node is CharacterBody3D:
		return true
	for child: Node in node.get_children() if node != _world._scene() else []:
		var object: SkulkObject = child as SkulkObject
		if child is SkulkAgent or child is SkulkObstacle:
			return true
		if object and (object.skulk_id or object.kind not in [SkulkObject.Kind.LIGHT, SkulkObject.Kind.USABLE]):
			return true
	return false


# Godot's own parser for navigation knows every kind of shape.
func _parse(nodes: Array[Node], kind: NavigationMesh.ParsedGeometryType) -> PackedVector3Array:
	var faces: PackedVector3Array = []
	if nodes.is_empty():
		return faces
	var settings: NavigationMesh = NavigationMesh.new()
	settings.geometry_parsed_geometry_type = kind
	settings.geometry_collision_mask = _world.collision_mask
	settings.geometry_source_geometry_mode = NavigationMesh.SOURCE_GEOMETRY_GROUPS_EXPLICIT
	settings.geometry_source_group_name = PARSED
	var data: NavigationMeshSourceGeometryData3D = NavigationMeshSourceGeometryData3D.new()
	for node: Node in nodes:
		node.add_to_group(PARSED)
	NavigationServer3D.parse_source_geometry_data(settings, data, _world)
	for node: Node in nodes:
		node.remove_from_group(PARSED)
	var corners: PackedVector3Array = _world.global_transform * data.get_vertices().to_byte_array().to_vector3_array()
	var indices: PackedInt32Array = data.get_indices()
	# The parser gives corners anticlockwise, and a Godot mesh takes them clockwise.
	for first: int in range(0, indices.size(), 3):
		faces.append(corners[indices[first]])
		faces.append(corners[indices[first + 2]])
		faces.append(corners[indices[first + 1]])
	return faces


# Cell by cell, since a GridMap makes its own bodies a frame late.
func _add_grid(grid: GridMap) -> void:
	for item: int in grid.mesh_library.get_item_list() if grid.mesh_library else PackedInt32Array():
		var cells: Array[Vector3i] = grid.get_used_cells_by_item(item)
		var faces: PackedVector3Array = _faces_of_item(grid.mesh_library, item) if cells else PackedVector3Array()
		for cell: Vector3i in cells:
			var basis: Basis = grid.get_cell_item_basis(cell).scaled(Vector3.ONE * grid.cell_scale)
			_faces.append_array(grid.global_transform * Transform3D(basis, grid.map_to_local(cell)) * faces)


func _faces_of_item(library: MeshLibrary, item: int) -> PackedVector3Array:
	var body: StaticBody3D = StaticBody3D.new()
	body.top_level = true
	body.collision_layer = _world.collision_mask
	var shapes: Array = library.get_item_shapes(item)
	for index: int in range(0, shapes.size(), 2):
		var holder: int = body.create_shape_owner(body)
		body.shape_owner_add_shape(holder, shapes[index])
		body.shape_owner_set_transform(holder, shapes[index + 1])
	_world.add_child(body, false, Node.INTERNAL_MODE_BACK)
	var faces: PackedVector3Array = _parse([body], NavigationMesh.PARSED_GEOMETRY_STATIC_COLLIDERS)
	body.free()
	return faces


func _note_floors(body: Node) -> void:
	for child: Node in body.get_children():
		var holder: CollisionShape3D = child as CollisionShape3D
		if holder and not holder.disabled and holder.shape is WorldBoundaryShape3D:
			var plane: Plane = holder.global_transform * (holder.shape as WorldBoundaryShape3D).plane
			if plane.normal.y > 0.5:
				_floors.append(plane)


func _add_floor(plane: Plane) -> void:
	var box: AABB = _extent.grow(FLOOR_MARGIN)
	for corner: int in [0, 4, 5, 0, 5, 1]:
		var spot: Vector3 = box.get_endpoint(corner)
		_faces.append(spot - Vector3.UP * plane.distance_to(spot) / plane.normal.y)
