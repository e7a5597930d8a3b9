@tool
@icon("../icons/obstacle.svg")
class_name SkulkObstacle
extends Node3D
## A box that blocks the agents' paths, sight and hearing wherever it is moved.
##
## Put one under a cart, a crate or a falling barricade. It needs no baking, and may be added and
## freed while the game runs. The box stands on this node's origin. If it tips, Skulk gets the
## upright box round it.

const _Shapes = preload("../internal/shapes.gd")
const _PREFIX: String = "godot-obstacle-"
# Metres and radians. A body that only trembles does not make agents look for new paths.
const _LEAST_MOVE: float = 0.05

## Its width, height and depth.
@export_custom(PROPERTY_HINT_RANGE, "0.01,100,0.01,suffix:m") var size: Vector3 = Vector3.ONE:
	set(value):
		size = value.clampf(0.01, 100.0)
		_sent = Vector4.INF
		update_gizmos()
## Lets noises pass, as a fence does.
@export var lets_sound_through: bool = false:
	set(value):
		lets_sound_through = value
		_sent = Vector4.INF

var _world: SkulkWorld
var _id: String
# The position and yaw that Skulk has.
var _sent: Vector4 = Vector4.INF
var _sent_size: Vector3


func _enter_tree() -> void:
	add_to_group(SkulkWorld._MEMBERS)


func _exit_tree() -> void:
	_withdraw()
	_world = null


func _physics_process(_delta: float) -> void:
	if Engine.is_editor_hint():
		return
	if not is_instance_valid(_world) and SkulkWorld.of(self):
		_join(SkulkWorld.of(self))
	if not is_instance_valid(_world) or not _world._is_running:
		return
	if not is_visible_in_tree():
		_withdraw()
		return
	# By the axis that lies flatter, since the other may point straight up.
	var is_z_flat: bool = absf(global_basis.z.normalized().y) <= absf(global_basis.x.normalized().y) + 0.01
	var yaw: float = _Shapes.yaw_of(global_basis.z) if is_z_flat else _Shapes.yaw_of(global_basis.x) - PI / 2
	var upright: Transform3D = Transform3D(Basis(Vector3.UP, yaw), global_position)
	var box: AABB = upright.affine_inverse() * global_transform * AABB(size * Vector3(-0.5, 0, -0.5), size)
	var base: Vector3 = upright * (box.get_center() + Vector3.DOWN * box.size.y / 2)
	var place: Vector4 = Vector4(base.x, base.y, base.z, yaw)
	if place.distance_to(_sent) > _LEAST_MOVE or box.size.distance_to(_sent_size) > _LEAST_MOVE:
		_sent = place
		_sent_size = box.size
		_world._native.set_obstacle(_id, base, rad_to_deg(yaw), box.size.clampf(0.01, 100.0), lets_sound_through)


func _join(world: SkulkWorld) -> void:
	if SkulkWorld.of(self) == world:
		_world = world
		_id = _PREFIX + world._id_of_sent(self).md5_text()
		_sent = Vector4.INF


func _withdraw() -> void:
	if is_instance_valid(_world) and _sent.is_finite():
		_world._native.remove_obstacle(_id)
	_sent = Vector4.INF
