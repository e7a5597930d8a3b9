@tool
@icon("../icons/agent.svg")
class_name SkulkAgent
extends Node
## Makes its parent the body of one of Skulk's agents.
##
## Put one under the root of an archetype's scene, and list that scene in
## [member SkulkWorld.archetypes]. The world then spawns and frees the scene with the agent. A scene
## without a SkulkAgent is given one.
## [br][br]
## You can also place such a scene in the level. [b]Send to Skulk[/b] then makes an agent of it.
## [codeblock]
## @onready var agent: SkulkAgent = $SkulkAgent
##
## func take_hit(damage: float, attacker: SkulkAgent) -> void:
##     agent.change_attribute("health", -damage, attacker)
## [/codeblock]
## Once the agent has died or left, its methods do nothing and return [code]false[/code]. Freeing
## the body removes the agent from the level.

## It has become calm, suspicious or alert. [param target] may be [code]null[/code].
signal alertness_changed(alertness: Alertness, target: SkulkAgent)
## A noise or another stimulus has reached it. [param source] may be [code]null[/code].
signal heard(stimulus: String, source: SkulkAgent)
## It has lost some of a vital attribute. [param attacker] may be [code]null[/code].
signal hurt(attribute: String, attacker: SkulkAgent)
## It has died. [param attacker] may be [code]null[/code].
signal died(attacker: SkulkAgent)
## It says a line from Skulk's table of lines.
signal said(text: String, seconds: float)
## Its clip has passed a notify, such as [code]"hit"[/code].
signal notified(notify: String)
## It has reached a point of a route, counted from 0.
signal reached(route: String, point: int)
## It begins the action that a point of its route names.
signal action_started(action: String)
## It begins a jump, a drop, a lift or a drawn link, which ends at [param end].
signal link_started(kind: String, end: Vector3)
## It has come off the link.
signal link_ended
## It got nowhere for a while, and has given up its walk.
signal got_stuck
## A mistake has stopped its brain. See [method restart_brain].
signal faulted(reason: String)
## A saved state was restored, or the level has started again, so it may be alive again or dead. Put
## your own nodes right here, as from [method is_alive].
signal restored
## It is no longer in the level. Its scene is freed next, unless [member frees_scene] is off.
signal removed

## How aware it is of its target.
enum Alertness {
	CALM, ## It has noticed nobody.
	SUSPICIOUS, ## It has noticed something.
	ALERT, ## It knows of its target.
}

## What moves the body.
enum Motion {
	## [constant MOVE_AND_SLIDE] for a [CharacterBody3D], and [constant SKULK] for anything else. For
	## the player, it is [constant SCRIPT].
	AUTOMATIC,
	## Skulk moves it along the navmesh, and sets its transform. This is the fastest.
	SKULK,
	## The body is a [CharacterBody3D]. It is given the wanted velocity and gravity, and Skulk is
	## told where it ends up.
	MOVE_AND_SLIDE,
	## Your own script moves it in [method Node._physics_process], and Skulk is told where it is.
	## See [method get_wanted_velocity].
	SCRIPT,
}

## Which way the body faces in its own scene.
enum Facing {
	AUTOMATIC, ## +Z for an agent, and -Z for the player.
	PLUS_Z, ## As an imported model does.
	MINUS_Z, ## As a camera does.
}

const _Project = preload("../internal/project.gd")
const _Shapes = preload("../internal/shapes.gd")
const _Walker = preload("../internal/walker.gd")
const _SkeletonMatch = preload("../internal/skeleton_match.gd")
const _MorphDriver = preload("../internal/morph_driver.gd")
const _TreeDriver = preload("../internal/tree_driver.gd")
const _WorldWarnings = preload("../internal/world_warnings.gd")

## The kind of agent: a row of Skulk's table of archetypes. A scene that is placed in a level needs
## one. A spawned scene is given its own.
@export var archetype: String:
	set(value):
		archetype = value
		update_configuration_warnings()
## Fill this in only if this body stands for an agent that is placed in Skulk, and so is not sent.
@export var skulk_id: String:
	set(value):
		skulk_id = value
		update_configuration_warnings()
## What moves the body.
@export var motion: Motion = Motion.AUTOMATIC:
	set(value):
		motion = value
		update_configuration_warnings()
		if _handle:
			_bind_motion()
## Which way the body faces in its own scene.
@export var facing: Facing = Facing.AUTOMATIC
## Frees a spawned scene, or hides a placed one, when the agent has left the level. Turn it off to
## keep a ragdoll, which you then free yourself.
@export var frees_scene: bool = true

@export_group("Animation")
## Skulk poses this skeleton with the archetype's animation, matching bones by name. If this and
## [member animation_tree] are blank, it takes the first in the scene.
@export var skeleton: Skeleton3D:
	set(value):
		skeleton = value
		update_configuration_warnings()
## Your own tree, which Skulk steers in place of posing the skeleton. A blend node or a condition
## that is named after a value gets that value: [code]speed[/code], [code]forward[/code],
## [code]sideways[/code], [code]velocity[/code] (for a 2D blend space), [code]alertness[/code],
## [code]crouched[/code], [code]dead[/code], or a parameter of Skulk's animation.
## [br][br]
## A state, a one-shot or a transition's input starts when Skulk starts a clip, a blend, a notify, a
## chart's state or a route's action of the same name.
@export var animation_tree: AnimationTree:
	set(value):
		animation_tree = value
		update_configuration_warnings()
## For names that differ: from the name of a node in [member animation_tree] to Skulk's name.
@export var tree_names: Dictionary[String, String]

## The world that it is in, once the level has started.
var world: SkulkWorld
## Its parent. It is [code]null[/code] for an agent that a [SkulkCrowd] draws.
var body: Node3D:
	get:
		return get_parent() as Node3D if _spawned_root != self else null

var _native: SkulkNative:
	get:
		# An empty world answers every question with nothing.
		if not _native:
			_native = SkulkNative.new()
		return _native
var _handle: Vector2i
var _spawned_root: Node
var _walker: _Walker
var _driver: _TreeDriver
var _morphs: _MorphDriver
var _has_been_attached: bool = false
# What a placed body's process mode was, while it is hidden for lack of an agent.
var _shelved_mode: Variant = null


static func _handle_of(agent: SkulkAgent) -> Vector2i:
	return agent._handle if is_instance_valid(agent) else Vector2i.ZERO


func _enter_tree() -> void:
	if not _spawned_root:
		add_to_group(SkulkWorld._MEMBERS)


func _ready() -> void:
	if _spawned_root:
		_bind_animation()
	elif not Engine.is_editor_hint() and SkulkWorld.of(self):
		_join(SkulkWorld.of(self))


func _notification(what: int) -> void:
	if what == NOTIFICATION_PREDELETE and is_instance_valid(world):
		world._cast.forget(self)
		if world.is_inside_tree() and _removes_when_freed():
			remove()


func _validate_property(property: Dictionary) -> void:
	if property.name == "archetype" and Engine.is_editor_hint() and SkulkWorld.of(self):
		property.hint = PROPERTY_HINT_ENUM_SUGGESTION
		property.hint_string = ",".join(SkulkWorld.of(self)._native.list_archetypes().keys())


func _get_configuration_warnings() -> PackedStringArray:
	if not body:
		return ["A SkulkAgent must be a child of the Node3D that is its body."]
	var warnings: PackedStringArray = []
	if motion == Motion.MOVE_AND_SLIDE and body is not CharacterBody3D:
		warnings.append("Move And Slide needs a CharacterBody3D as the parent.")
	if skeleton and animation_tree:
		warnings.append("Set either Skeleton or Animation Tree, or the two fight over the pose.")
	var level: SkulkWorld = SkulkWorld.of(self)
	if level:
		warnings.append_array(_warnings_in(level))
	return warnings


## Its id in Skulk, such as [code]"sentry"[/code], or [code]"crypt#3"[/code] for a spawned agent.
func get_id() -> String:
	return _native.name_of(_handle)


## Where each model that it carries belongs, by its socket's id. Give the transform to the root of
## that model as its [member Node3D.global_transform].
func get_held() -> Dictionary[String, Transform3D]:
	var places: Dictionary[String, Transform3D] = {}
	for held: Array in _native.list_held(_handle):
		places[held[0]] = held[1]
	return places


## Whether it is in the level, and has not died.
func is_alive() -> bool:
	return _native.is_alive(_handle)


## Whether it crouches.
func is_crouched() -> bool:
	return _native.is_crouched(_handle)


## Where its feet were at the last step.
func get_position() -> Vector3:
	return _native.position_of(_handle)


## The way that it faces. 0 is +Z, and a quarter turn is +X.
func get_yaw() -> float:
	return deg_to_rad(_native.yaw_of(_handle))


## Its velocity over the ground.
func get_velocity() -> Vector3:
	return _native.velocity_of(_handle)


## How its brain wants to move, round walls and other agents. For [constant SCRIPT].
func get_wanted_velocity() -> Vector3:
	return _native.wanted_velocity_of(_handle)


## The way that its brain wants to face. Agents turn before they walk, so apply this too.
func get_wanted_yaw() -> float:
	return deg_to_rad(_native.wanted_yaw_of(_handle))


## The active state of its chart, or [code]""[/code].
func get_state() -> String:
	return _native.state_of(_handle)


## Whether it is calm, suspicious or alert.
func get_alertness() -> Alertness:
	return _native.alertness_of(_handle) as Alertness


## How aware it is of its target, from 0 to 1, as for a meter over its head.
func get_awareness() -> float:
	return _native.awareness_of(_handle)


## Whom it has noticed, or [code]null[/code].
func get_target() -> SkulkAgent:
	return _from_key(_native.target_of(_handle))


## A key of its blackboard: a [float], a [String], a [Vector3], a SkulkAgent, or [code]null[/code].
func get_key(key: String) -> Variant:
	return _from_key(_native.get_key(_handle, key))


## All of its keys, by name.
func get_keys() -> Dictionary:
	var keys: Dictionary = _native.list_keys(_handle)
	for key: String in keys:
		keys[key] = _from_key(keys[key])
	return keys


## Sets a key that its tree or chart uses. A [bool] becomes 0 or 1.
func set_key(key: String, value: Variant) -> bool:
	return _native.set_key(_handle, key, _to_key(value))


## The value of an attribute, such as [code]"health"[/code].
func get_attribute(attribute: String) -> float:
	return _native.get_attribute(_handle, attribute)


## Adds to an attribute. A negative amount of a vital one hurts, and can kill.
func change_attribute(attribute: String, amount: float, source: SkulkAgent = null) -> bool:
	return _native.change_attribute(_handle, attribute, amount, _handle_of(source))


## Sets an attribute without hurting anybody, as for a difficulty setting.
func set_attribute(attribute: String, value: float) -> bool:
	return _native.set_attribute(_handle, attribute, value)


## The seconds that are left of each effect that it is under, by name.
func get_effects() -> Dictionary:
	return _native.list_effects(_handle)


## Applies a row of Skulk's table of effects.
func apply_effect(effect: String, source: SkulkAgent = null) -> bool:
	return _native.apply_effect(_handle, effect, _handle_of(source))


## Ends an effect.
func end_effect(effect: String) -> bool:
	return _native.set_effect(_handle, effect, 0.0)


## Sends its chart an event.
func send_event(event: String) -> bool:
	return _native.send_event(_handle, event)


## Puts it on the navmesh within 2 m of [param where].
func teleport(where: Vector3, yaw: float = 0.0) -> bool:
	var is_done: bool = _native.teleport(_handle, where, rad_to_deg(yaw))
	if is_done and _walker:
		_walker.follow_teleport()
	return is_done


## An agent that is asleep senses nothing, does not think, and stands still.
func set_asleep(is_asleep: bool) -> bool:
	return _native.set_asleep(_handle, is_asleep)


## Starts its trees and charts again. It keeps its keys.
func restart_brain() -> bool:
	return _native.restart_brain(_handle)


## Takes it out of the level.
func remove() -> bool:
	return _native.remove_agent(_handle)


## What it takes to another level: its attributes, effects and keys.
func save() -> PackedByteArray:
	return _native.save_agent(_handle)


## Gives it what [method save] gave, for an agent of any level.
func restore(bytes: PackedByteArray) -> bool:
	return _native.restore_agent(_handle, bytes)


func _from_key(value: Variant) -> Variant:
	if value is not Vector2i:
		return value
	return world._cast.agent_for(value) if is_instance_valid(world) else null


func _to_key(value: Variant) -> Variant:
	return _handle_of(value) if value is SkulkAgent else value


# SkulkPlayer overrides these five.
func _id_in(level: SkulkWorld) -> String:
	return skulk_id if skulk_id else level._id_of_sent(body)


func _usual_motion() -> Motion:
	return Motion.MOVE_AND_SLIDE if body is CharacterBody3D else Motion.SKULK


func _usual_facing() -> Facing:
	return Facing.PLUS_Z


func _removes_when_freed() -> bool:
	return true


func _warnings_in(level: SkulkWorld) -> PackedStringArray:
	if skulk_id:
		if level._is_running and not level._native.find_agent(skulk_id):
			return ["The Skulk level has no agent \"%s\". Clear Skulk ID to send this one." % skulk_id]
	elif archetype.is_empty():
		return ["Choose an Archetype, so that Skulk knows what kind of agent this is."]
	elif _WorldWarnings.about_archetype(level, archetype):
		return _WorldWarnings.about_archetype(level, archetype)
	elif level._is_running and not level._native.find_agent(_id_in(level)):
		return ["The Skulk level does not have this agent yet. Press Send to Skulk."]
	return []


# The turn that makes the body face +Z.
func _turn() -> float:
	return PI if (facing if facing else _usual_facing()) == Facing.MINUS_Z else 0.0


func _feet() -> Vector3:
	return body.global_position + Vector3.UP * _Shapes.bottom_of(body) * body.global_basis.get_scale().y


func _yaw_of_body() -> float:
	return _Shapes.yaw_of(body.global_basis.z) - _turn()


# A placed node takes its agent. One that the level lacks, as when a script has added it, gets a new one.
func _join(level: SkulkWorld) -> void:
	if _handle or not body or not level._is_running or SkulkWorld.of(self) != level:
		return
	world = level
	if level._cast.add_placed(self, _id_in(level)):
		return
	if skulk_id or self is SkulkPlayer or archetype.is_empty():
		push_error("Skulk: %s: %s" % [body.get_path(), "".join(_warnings_in(level))])
	elif level._native.is_busy():
		_join.call_deferred(level)
	else:
		var handle: Vector2i = level._native.spawn(archetype, _feet(), rad_to_deg(_yaw_of_body()))
		if handle:
			level._cast.add_placed(self, level._native.name_of(handle))


func _attach(level: SkulkWorld, handle: Vector2i) -> void:
	world = level
	_native = level._native
	_handle = handle
	if _shelved_mode != null:
		body.process_mode = _shelved_mode
		body.show()
		_shelved_mode = null
	# At first, a placed body stays where the game has put it.
	if body and (_spawned_root or _has_been_attached):
		_put_body()
	_bind_motion()
	if not _spawned_root:
		_bind_animation()
	if _has_been_attached:
		_follow_restore()
	_has_been_attached = true


func _detach() -> void:
	_native.bind_body(_handle, null, Transform3D())
	_native.bind_skeleton(_handle, null, [])
	_walker = null
	_driver = null
	_drop_morphs()
	removed.emit()
	_handle = Vector2i.ZERO
	if _spawned_root and (frees_scene or not body):
		_spawned_root.queue_free()
	elif frees_scene and _removes_when_freed():
		_shelved_mode = body.process_mode
		body.process_mode = PROCESS_MODE_DISABLED
		body.hide()


func _follow_restore() -> void:
	if _walker:
		_put_body()
		_walker.forget_link()
	if _driver:
		_driver.jump()
	restored.emit()


# From the agent's feet, facing +Z, to the body.
func _offset() -> Transform3D:
	var size: Vector3 = body.global_basis.get_scale() if body.is_inside_tree() else body.scale
	var basis: Basis = Basis(Vector3.UP, _turn()) * Basis.from_scale(size)
	return Transform3D(basis, Vector3.DOWN * _Shapes.bottom_of(body) * size.y)


func _put_body() -> void:
	var place: Transform3D = Transform3D(Basis(Vector3.UP, get_yaw()), get_position()) * _offset()
	if body.is_inside_tree():
		body.global_transform = place
		body.reset_physics_interpolation()
	else:
		body.transform = place
	if body is CharacterBody3D:
		(body as CharacterBody3D).velocity = Vector3.ZERO


func _bind_motion() -> void:
	var chosen: Motion = motion if motion else _usual_motion()
	if body and chosen != Motion.SKULK:
		_native.bind_body(_handle, null, Transform3D())
		_walker = _Walker.new(self, chosen == Motion.MOVE_AND_SLIDE)
		world._cast.self_moved[_handle] = self
		return
	if _walker:
		_native.release_body(_handle)
		_walker = null
		world._cast.self_moved.erase(_handle)
	_native.bind_body(_handle, body, _offset() if body else Transform3D())
	if body:
		# Skulk interpolates it already.
		body.physics_interpolation_mode = PHYSICS_INTERPOLATION_MODE_OFF


func _drop_morphs() -> void:
	if _morphs:
		_morphs.set_process(false)
		_morphs.queue_free()
		_morphs = null


func _bind_animation() -> void:
	_drop_morphs()
	if not body or not _handle:
		return
	if animation_tree:
		_driver = _TreeDriver.new(self)
		world._cast.animated[_handle] = self
		return
	var posed: Skeleton3D = skeleton if skeleton else _SkeletonMatch.idle_skeleton_in(body)
	if posed:
		var bones: Array = _SkeletonMatch.bones_for(self, posed)
		_native.bind_skeleton(_handle, posed if bones else null, bones)
		if bones and _native.list_morphs(_handle):
			_morphs = _MorphDriver.new(self)
			add_child(_morphs, false, INTERNAL_MODE_BACK)
		if skeleton and bones.is_empty():
			push_warning("Skulk: no bone of %s is a joint of the animation of %s" % [posed.name, archetype])


func _take(event: SkulkEvent) -> void:
	if _driver:
		_driver.take(event)
	if _walker:
		_walker.take(event)
	match event.kind:
		SkulkEvent.Kind.ALERTNESS:
			alertness_changed.emit(event.number as Alertness, event.other)
		SkulkEvent.Kind.HEAR:
			heard.emit(event.name, event.other)
		SkulkEvent.Kind.HURT:
			hurt.emit(event.name, event.other)
		SkulkEvent.Kind.DIE:
			died.emit(event.other)
		SkulkEvent.Kind.SAY:
			said.emit(event.detail, event.number / 60.0)
		SkulkEvent.Kind.NOTIFY:
			notified.emit(event.name)
		SkulkEvent.Kind.REACH:
			reached.emit(event.name, event.number)
		SkulkEvent.Kind.ACTION:
			action_started.emit(event.detail)
		SkulkEvent.Kind.LINK_START:
			link_started.emit(event.detail, event.position)
		SkulkEvent.Kind.LINK_END:
			link_ended.emit()
		SkulkEvent.Kind.STUCK:
			got_stuck.emit()
		SkulkEvent.Kind.FAULT:
			faulted.emit(event.detail)
