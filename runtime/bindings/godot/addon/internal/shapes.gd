@tool
extends RefCounted
# Measuring the nodes that Skulk's agents and objects stand for.


# The height of a body's lowest collision shape above its origin, in its own space.
static func bottom_of(body: Node3D) -> float:
	var bottom: float = INF
	for child: Node in body.get_children():
		var holder: CollisionShape3D = child as CollisionShape3D
		if holder and holder.shape:
			bottom = minf(bottom, (holder.transform * _bounds_of_shape(holder)).position.y)
	return bottom if is_finite(bottom) else 0.0


# The box round its collision shapes, or else round its meshes, in its own space.
static func bounds_of(node: Node3D) -> AABB:
	var solid: Array[AABB] = []
	var drawn: Array[AABB] = []
	var to_local: Transform3D = node.global_transform.affine_inverse()
	for part: Node in with_descendants(node):
		var holder: CollisionShape3D = part as CollisionShape3D
		var geometry: GeometryInstance3D = part as GeometryInstance3D
		if holder and holder.shape and holder.get_parent() is PhysicsBody3D:
			solid.append(to_local * holder.global_transform * _bounds_of_shape(holder))
		elif geometry is MeshInstance3D or geometry is CSGShape3D:
			drawn.append(to_local * geometry.global_transform * geometry.get_aabb())
	var boxes: Array[AABB] = solid if solid else drawn
	var bounds: AABB = boxes[0] if boxes else AABB()
	for box: AABB in boxes:
		bounds = bounds.merge(box)
	return bounds


static func with_descendants(node: Node) -> Array[Node]:
	var nodes: Array[Node] = [node]
	nodes.append_array(node.find_children("*", "", true, false))
	return nodes


static func yaw_of(direction: Vector3) -> float:
	return atan2(direction.x, direction.z)


static func _bounds_of_shape(holder: CollisionShape3D) -> AABB:
	return holder.shape.get_debug_mesh().get_aabb()
