@tool
@icon("../icons/object.svg")
class_name SkulkObject
extends Node
## Binds its parent to a door, a light, loot or a moving platform of the Skulk level.
##
## Add one under a door that you built in Godot, and choose its [member kind]. [b]Send to Skulk[/b]
## then makes a door of that size there, which guards open, and which blocks their view while shut.
## For something that was made in Skulk, such as a mover, give its [member skulk_id] instead.
## [br][br]
## A door swings, a light goes on and off, loot vanishes, and a platform moves. For an effect of
## your own, turn [member reacts] off, and connect [signal switched].

## The door has opened, the light come on, or the loot or obstacle appeared; or the opposite.
signal switched(is_on: bool)

## What [b]Send to Skulk[/b] makes of the parent.
enum Kind {
	DOOR, ## Blocks sight and paths while it is shut.
	LIGHT, ## Shows up those near it. The parent is an [OmniLight3D] or a [SpotLight3D].
	LOOT, ## Can be taken once.
	OBSTACLE, ## Blocks sight and paths until it is switched off.
	USABLE, ## A lever, a chair or anything else to use.
}

const _Shapes = preload("../internal/shapes.gd")
const _WorldWarnings = preload("../internal/world_warnings.gd")
# SkulkNative's number for a mover. Its others are those of Kind.
const _MOVER: int = 6

## What [b]Send to Skulk[/b] makes of the parent.
@export var kind: Kind = Kind.DOOR:
	set(value):
		kind = value
		update_configuration_warnings()
## Fill this in only if the object is made in Skulk, and so is not sent. [member kind] is then unused.
@export var skulk_id: String:
	set(value):
		skulk_id = value
		update_configuration_warnings()

@export_group("Reaction")
## Swings, shows, hides or moves the parent by itself. An open door and missing loot do not collide.
@export var reacts: bool = true
## How far a door swings, about the upright edge that is nearer to its origin.
@export_range(-180.0, 180.0, 1.0, "radians_as_degrees") var open_angle: float = PI / 2
## How long a door takes to swing.
@export_range(0.0, 5.0, 0.05, "suffix:s") var swing_seconds: float = 0.35
## Plays [member animation] forwards for on and backwards for off, in place of the usual reaction.
@export var animation_player: AnimationPlayer:
	set(value):
		animation_player = value
		update_configuration_warnings()
## The animation that leads from off to on.
@export var animation: StringName = &"open":
	set(value):
		animation = value
		update_configuration_warnings()

## Whether the door is open, the light lit, the loot or obstacle there, or the mover running.
var is_on: bool = false
## Whether the door or other object is locked.
var is_locked: bool = false

var _world: SkulkWorld
var _id: String
# The parent's transform in the scene, and the inverse of Skulk's when that was taken.
var _rest: Variant = null
var _from_first: Transform3D
var _carried: Transform3D
var _hinge: Vector3
var _swing: float = 0.0:
	set(value):
		_swing = value
		_place()
var _tween: Tween
var _layers: Dictionary[Node, int] = {}


func _enter_tree() -> void:
	add_to_group(SkulkWorld._MEMBERS)


func _ready() -> void:
	var world: SkulkWorld = SkulkWorld.of(self)
	if not Engine.is_editor_hint() and world and world._is_running and not _world:
		_join(world)
		world._show_objects(true)


func _get_configuration_warnings() -> PackedStringArray:
	var parent: Node3D = get_parent() as Node3D
	if not parent:
		return ["A SkulkObject must be a child of the Node3D that it stands for."]
	var warnings: PackedStringArray = []
	if skulk_id.is_empty() and kind == Kind.LIGHT and parent is not OmniLight3D and parent is not SpotLight3D:
		warnings.append("A light's SkulkObject must be a child of an OmniLight3D or a SpotLight3D.")
	if skulk_id.is_empty() and kind in [Kind.DOOR, Kind.OBSTACLE] and not _Shapes.bounds_of(parent).has_surface():
		warnings.append("The parent has no collision shape or mesh, so Skulk cannot tell its size.")
	if animation_player and not animation_player.has_animation(animation):
		warnings.append("The AnimationPlayer has no animation \"%s\"." % animation)
	var world: SkulkWorld = SkulkWorld.of(self)
	if world and world._is_running and not world._object_ids.has(_id_in(world)):
		if skulk_id:
			warnings.append("The Skulk level has no door, light, loot, obstacle, usable or mover \"%s\"." % skulk_id)
		else:
			warnings.append("The Skulk level does not have this object yet. Press Send to Skulk.")
	return warnings


## Its id in Skulk, by which trees, charts and wires name it.
func get_id() -> String:
	return _id


## Sends it a command, such as [code]"open"[/code], [code]"close"[/code], [code]"on"[/code],
## [code]"off"[/code], [code]"unlock"[/code] or [code]"start"[/code].
func send_command(command: String) -> bool:
	return is_instance_valid(_world) and _world.send_command(_id, command)


func _id_in(world: SkulkWorld) -> String:
	return skulk_id if skulk_id else world._id_of_sent(get_parent())


func _join(world: SkulkWorld) -> void:
	if get_parent() is Node3D and SkulkWorld.of(self) == world:
		_world = world
		_id = _id_in(world)
		world._add_object(_id, self)
		# A game may add the next level's scene first, and then start that level.
		_warn_if_unknown.call_deferred()


func _warn_if_unknown() -> void:
	if is_inside_tree() and is_instance_valid(_world) and _world._is_running and not _world._object_ids.has(_id):
		push_warning("Skulk: %s: %s" % [get_parent().get_path(), _get_configuration_warnings()[-1]])


# `is_jump` is for the level's start and for a restored state, which are not animated.
func _take(state: Dictionary, is_jump: bool) -> void:
	var parent: Node3D = get_parent()
	var place: Transform3D = state.transform
	var is_first: bool = _rest == null
	if is_first:
		_rest = parent.global_transform
		_from_first = Transform3D() if state.kind == _MOVER else place.affine_inverse()
		_hinge = _hinge_of(parent)
	if reacts and not _carried.is_equal_approx(place * _from_first):
		_carried = place * _from_first
		parent.physics_interpolation_mode = PHYSICS_INTERPOLATION_MODE_OFF
		_place()
	is_locked = state.is_locked
	if state.is_on == is_on and not is_first:
		return
	is_on = state.is_on
	if reacts:
		_react(state.kind, is_jump)
	if not is_first:
		switched.emit(is_on)


func _react(skulk_kind: int, is_jump: bool) -> void:
	var parent: Node3D = get_parent()
	if skulk_kind in [Kind.DOOR, Kind.LOOT, Kind.OBSTACLE]:
		_set_solid(is_on != (skulk_kind == Kind.DOOR))
	if animation_player and animation_player.has_animation(animation):
		animation_player.play(animation, -1, 1.0 if is_on else -1.0, not is_on)
		if is_jump:
			animation_player.seek(animation_player.current_animation_length if is_on else 0.0, true)
	elif skulk_kind == Kind.DOOR:
		if _tween:
			_tween.kill()
		if is_jump:
			_swing = float(is_on)
		else:
			_tween = create_tween()
			_tween.tween_property(self, ^"_swing", float(is_on), swing_seconds).set_trans(Tween.TRANS_SINE)
	elif skulk_kind in [Kind.LIGHT, Kind.LOOT, Kind.OBSTACLE]:
		parent.visible = is_on


func _place() -> void:
	if _rest != null and is_inside_tree():
		var turn: Transform3D = Transform3D(Basis(Vector3.UP, _swing * open_angle), _hinge)
		var rest: Transform3D = _rest
		(get_parent() as Node3D).global_transform = _carried * turn.translated_local(-_hinge) * rest


func _hinge_of(door: Node3D) -> Vector3:
	var box: AABB = _Shapes.bounds_of(door)
	var size: Vector3 = box.size * door.global_basis.get_scale()
	var wide: int = Vector3.AXIS_X if size.x >= size.z else Vector3.AXIS_Z
	var edge: Vector3 = box.get_center()
	edge[wide] = box.end[wide] if absf(box.end[wide]) < absf(box.position[wide]) - 0.01 else box.position[wide]
	return door.global_transform * edge


func _set_solid(is_solid: bool) -> void:
	for node: Node in _Shapes.with_descendants(get_parent()):
		if node is PhysicsBody3D or (node is CSGShape3D and (node as CSGShape3D).use_collision):
			var layer: int = _layers.get_or_add(node, node.get(&"collision_layer"))
			node.set(&"collision_layer", layer if is_solid else 0)
