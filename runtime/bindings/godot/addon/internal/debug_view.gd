@tool
extends Node3D
# Draws what a SkulkWorld's debug_draw asks for.

const NAVMESH: int = SkulkWorld.Draw.NAVMESH
# Metres, so that the floor does not hide what lies on it.
const LIFT: Vector3 = Vector3(0, 0.04, 0)

var _lines: MeshInstance3D
var _navmesh: MeshInstance3D
# The start, edit and layers that were last drawn.
var _drawn: Vector3i


func _process(_delta: float) -> void:
	var world: SkulkWorld = get_parent()
	visible = world.debug_draw != 0 and world._is_running
	if not visible:
		return
	if not _lines:
		_lines = _add_layer(Color.WHITE)
		_navmesh = _add_layer(Color(0.2, 0.7, 1.0, 0.3))
	var wanted: Vector3i = Vector3i(world._starts, world._edits, world.debug_draw)
	if wanted != _drawn:
		var corners: PackedVector3Array = world.get_navmesh() if world.debug_draw & NAVMESH else PackedVector3Array()
		_fill(_navmesh, Mesh.PRIMITIVE_TRIANGLES, corners, null)
	if wanted != _drawn or not Engine.is_editor_hint():
		var lines: Array = world._native.list_debug_lines(world.debug_draw & ~NAVMESH, Vector2i.ZERO)
		if lines:
			_fill(_lines, Mesh.PRIMITIVE_LINES, lines[0], lines[1])
	_drawn = wanted


func _add_layer(colour: Color) -> MeshInstance3D:
	var material: StandardMaterial3D = StandardMaterial3D.new()
	material.shading_mode = BaseMaterial3D.SHADING_MODE_UNSHADED
	material.transparency = BaseMaterial3D.TRANSPARENCY_ALPHA
	material.cull_mode = BaseMaterial3D.CULL_DISABLED
	material.vertex_color_use_as_albedo = true
	material.vertex_color_is_srgb = true
	material.albedo_color = colour
	var layer: MeshInstance3D = MeshInstance3D.new()
	layer.mesh = ArrayMesh.new()
	layer.material_override = material
	layer.cast_shadow = GeometryInstance3D.SHADOW_CASTING_SETTING_OFF
	layer.position = LIFT
	add_child(layer)
	return layer


func _fill(layer: MeshInstance3D, primitive: Mesh.PrimitiveType, points: PackedVector3Array, colours: Variant) -> void:
	var mesh: ArrayMesh = layer.mesh
	mesh.clear_surfaces()
	if points:
		var arrays: Array = []
		arrays.resize(Mesh.ARRAY_MAX)
		arrays[Mesh.ARRAY_VERTEX] = points
		arrays[Mesh.ARRAY_COLOR] = colours
		mesh.add_surface_from_arrays(primitive, arrays)
