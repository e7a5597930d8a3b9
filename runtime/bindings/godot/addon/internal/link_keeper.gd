extends Node
# Keeps Skulk's editor answered while the game is paused, and pauses the game when the editor does.

var _has_paused_tree: bool = false


func _init() -> void:
	process_mode = PROCESS_MODE_ALWAYS


func _process(_delta: float) -> void:
	var world: SkulkWorld = get_parent()
	if world.is_link_open() and (not world.can_process() or not world.auto_advance):
		world._native.poll_link()
		world._follow_edits()
	var is_paused: bool = world._native.is_paused()
	if is_paused and not get_tree().paused:
		_has_paused_tree = true
		get_tree().paused = true
	elif not is_paused:
		_release()


func _exit_tree() -> void:
	_release()


func _release() -> void:
	if _has_paused_tree:
		_has_paused_tree = false
		get_tree().paused = false
