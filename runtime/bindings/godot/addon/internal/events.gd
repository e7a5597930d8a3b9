@tool
extends RefCounted
# Turns a step's events into SkulkEvents.

var _world: SkulkWorld


func _init(world: SkulkWorld) -> void:
	_world = world


func dispatch() -> void:
	var starts: int = _world._starts
	for shot: Array in _world._native.list_shots() if _world._wants_shots() else []:
		if is_instance_valid(_world) and _world._starts == starts:
			_world._take_shot(shot)
	for fields: Array in _world._native.list_events(_world._wanted_kinds()):
		# A handler may have stopped the level, or started another.
		if not is_instance_valid(_world) or not _world._is_running or _world._starts != starts:
			return
		var event: SkulkEvent = SkulkEvent.new()
		event.kind = fields[0]
		event.agent = _world._cast.agent_for(fields[1])
		event.other = _world._cast.agent_for(fields[2])
		event.number = fields[3]
		event.name = fields[4]
		event.detail = fields[5]
		event.position = fields[6]
		_world._take(event)
