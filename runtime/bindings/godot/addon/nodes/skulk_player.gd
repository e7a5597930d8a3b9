@tool
@icon("../icons/player.svg")
class_name SkulkPlayer
extends SkulkAgent
## Makes its parent the player, whom Skulk's agents see, hear and attack.
##
## Add one under your player's body, and go on moving that body with your own script. Its footsteps
## follow from its speed. [b]Send to Skulk[/b] puts the level's player where the body stands.
## [br][br]
## To let Skulk move the player with its own rules for running and jumping, set
## [member SkulkAgent.motion] to [constant SkulkAgent.SKULK], and call [method move].

## From an action of Godot's input map to one of the Skulk project's inputs, such as
## [code]"crouch"[/code], [code]"sneak"[/code] or [code]"use"[/code]. Those are passed on by themselves.
@export var inputs: Dictionary[String, String]:
	set(value):
		inputs = value
		update_configuration_warnings()

var _held: Dictionary[String, bool] = {}


func _physics_process(_delta: float) -> void:
	if not _handle:
		return
	for action: String in inputs:
		if InputMap.has_action(action):
			# A tap may begin and end between two ticks.
			set_button(inputs[action], Input.is_action_pressed(action) or Input.is_action_just_pressed(action))


## Presses or releases one of the Skulk project's inputs, which the player's chart or tree acts on.
func set_button(input: String, is_down: bool) -> bool:
	if _held.get(input, false) == is_down:
		return true
	_held[input] = is_down
	return _native.set_button(input, is_down)


## Has Skulk move the player along the ground. A length of 1 is full speed.
func move(direction: Vector3) -> bool:
	return _native.move(direction)


## Like [method move], but relative to Skulk's camera. It takes what [method Input.get_vector] gives.
func steer(stick: Vector2) -> bool:
	return _native.steer(stick.x, -stick.y)


## Has Skulk find a path, and walk the player along it.
func walk_to(goal: Vector3) -> bool:
	return _native.walk_to(goal)


## Turns Skulk's orbit or first-person camera. [param pitch] runs from 0, looking up, to 1.
func look(yaw: float, pitch: float) -> bool:
	return _native.look(rad_to_deg(yaw), pitch)


## Sets the point that the player's attacks and throws aim at.
func aim(point: Vector3) -> bool:
	return _native.aim(point)


func _id_in(_level: SkulkWorld) -> String:
	return ""


func _usual_motion() -> Motion:
	return Motion.SCRIPT


func _usual_facing() -> Facing:
	return Facing.MINUS_Z


func _removes_when_freed() -> bool:
	return false


func _warnings_in(level: SkulkWorld) -> PackedStringArray:
	var warnings: PackedStringArray = []
	if level._is_running and not level._native.player():
		warnings.append("The Skulk level has no player yet. Press Send to Skulk.")
	if archetype:
		warnings.append_array(_WorldWarnings.about_archetype(level, archetype))
	for action: String in inputs:
		if not ProjectSettings.has_setting("input/" + action) and not InputMap.has_action(action):
			warnings.append("The project's input map has no action \"%s\"." % action)
	return warnings


func _attach(level: SkulkWorld, handle: Vector2i) -> void:
	_held.clear()
	super(level, handle)


func _follow_restore() -> void:
	# The save has its own idea of which buttons are down.
	for input: String in _held.keys() + inputs.values():
		_native.set_button(input, _held.get(input, false))
	super()
