@tool
extends EditorNode3DGizmoPlugin
# Outlines a SkulkObstacle's box.


func _init() -> void:
	create_material("box", Color("f2994a"))


func _get_gizmo_name() -> String:
	return "SkulkObstacle"


func _has_gizmo(node: Node3D) -> bool:
	return node is SkulkObstacle


func _redraw(gizmo: EditorNode3DGizmo) -> void:
	var size: Vector3 = (gizmo.get_node_3d() as SkulkObstacle).size
	var box: AABB = AABB(Vector3(-size.x / 2, 0, -size.z / 2), size)
	var ends: PackedVector3Array = []
	for corner: int in 8:
		for axis: int in [1, 2, 4]:
			if corner & axis == 0:
				ends.append_array([box.get_endpoint(corner), box.get_endpoint(corner | axis)])
	gizmo.clear()
	gizmo.add_lines(ends, get_material("box", gizmo))
	gizmo.add_collision_segments(ends)
