@tool
extends RefCounted
# The capsule that shows an agent whose archetype has no scene.

var _meshes: Dictionary[Vector3, ArrayMesh] = {}


func make(radius: float, height: float, colour: int) -> Node3D:
	var key: Vector3 = Vector3(radius, height, colour)
	if not _meshes.has(key):
		_meshes[key] = mesh_for(radius, height, Color.hex(colour << 8 | 0xff))
	var pawn: MeshInstance3D = MeshInstance3D.new()
	pawn.mesh = _meshes[key]
	return pawn


# It stands on its origin, and its visor faces +Z.
static func mesh_for(radius: float, height: float, colour: Color) -> ArrayMesh:
	var capsule: CapsuleMesh = CapsuleMesh.new()
	capsule.radial_segments = 12
	capsule.rings = 3
	capsule.radius = minf(radius, height / 2)
	capsule.height = height
	var visor: BoxMesh = BoxMesh.new()
	visor.size = Vector3(1.2, 0.4, 1.0) * capsule.radius
	var mesh: ArrayMesh = ArrayMesh.new()
	_add(mesh, capsule, Vector3(0, height / 2, 0), colour)
	_add(mesh, visor, Vector3(0, height - capsule.radius, capsule.radius * 0.6), colour.darkened(0.8))
	return mesh


static func _add(mesh: ArrayMesh, part: Mesh, offset: Vector3, colour: Color) -> void:
	var material: StandardMaterial3D = StandardMaterial3D.new()
	material.albedo_color = colour
	var surface: SurfaceTool = SurfaceTool.new()
	surface.append_from(part, 0, Transform3D(Basis(), offset))
	surface.set_material(material)
	surface.commit(mesh)
