extends Node
# As an autoload, this plays the Godot sample through its own inputs: once to win, and once to lose.

var _world: SkulkWorld
var _body: CharacterBody3D


func _ready() -> void:
	await get_tree().physics_frame
	_world = get_tree().current_scene.get_node("SkulkWorld")
	_body = get_tree().current_scene.get_node("Player")
	print("The link is %s." % ("open" if _world.is_link_open() else "closed"))
	var start: Vector3 = _body.global_position
	var way_in: Array[Vector3] = [Vector3(-12, 0, 12.6), Vector3(14.5, 0, 12.6), Vector3(12.5, 0, -3), Vector3(11, 0, -10)]
	Input.action_press(&"crouch")
	for corner: Vector3 in way_in:
		await _walk_to(corner)
	await _tap(&"use")
	await _walk_to(Vector3(6.6, 0, -9.3))
	await _tap(&"use")
	way_in.reverse()
	Input.action_release(&"crouch")
	Input.action_press(&"sprint")
	for corner: Vector3 in way_in + [start]:
		await _walk_to(corner)
	var has_won: bool = _world.get_outcome() == SkulkWorld.Outcome.WON
	print("Creeping in by the side door, and running out: %s after %d steps." % ["won" if has_won else "not won", _world.get_step()])

	Input.action_release(&"sprint")
	await _tap(&"restart")
	await _walk_to(Vector3(3, 0, 2.5))
	while _world.get_outcome() == SkulkWorld.Outcome.PLAYING and _world.get_step() < 3600:
		await get_tree().physics_frame
	var has_lost: bool = _world.get_outcome() == SkulkWorld.Outcome.LOST
	print("Standing under the lamp: %s after %d steps." % ["lost" if has_lost else "not lost", _world.get_step()])
	get_tree().quit(0 if has_won and has_lost and _world.is_link_open() == OS.is_debug_build() else 1)


func _walk_to(goal: Vector3) -> void:
	var deadline: int = _world.get_step() + 1800
	Input.action_press(&"forward")
	for corner: Vector3 in _world.find_path(_body.global_position, goal):
		var ahead: Vector3 = Vector3.ONE
		while ahead.length() > 0.15 and _world.get_step() < deadline and _world.get_outcome() == SkulkWorld.Outcome.PLAYING:
			ahead = (corner - _body.global_position) * Vector3(1, 0, 1)
			_body.rotation.y = atan2(-ahead.x, -ahead.z)
			await get_tree().physics_frame
	Input.action_release(&"forward")


func _tap(action: StringName) -> void:
	for is_down: bool in [true, false]:
		var event: InputEventAction = InputEventAction.new()
		event.action = action
		event.pressed = is_down
		Input.parse_input_event(event)
		for tick: int in 25:
			await get_tree().physics_frame
