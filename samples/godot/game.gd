extends Node3D
# The game's screen, and its keys for saving and starting again. The rules are in Skulk's heist.scxml.

var _saved: PackedByteArray

@onready var _world: SkulkWorld = $SkulkWorld
@onready var _goal: Label = %Goal
@onready var _prompt: Label = %Prompt
@onready var _verdict: Label = %Verdict
@onready var _noticed: ProgressBar = %Noticed
@onready var _wounds: ColorRect = %Wounds


func _ready() -> void:
	_world.game_ended.connect(_on_game_ended)


func _process(_delta: float) -> void:
	_goal.text = _world.get_goal()
	_prompt.text = "E: " + _world.get_prompt() if _world.get_prompt() else ""
	_verdict.visible = _world.get_outcome() != SkulkWorld.Outcome.PLAYING
	_noticed.value = 0.0
	for agent: SkulkAgent in _world.get_agents():
		_noticed.value = maxf(_noticed.value, agent.get_awareness())
	_noticed.visible = _noticed.value > 0.0
	var player: SkulkAgent = _world.get_player()
	if player:
		_wounds.color.a = 0.4 * (1.0 - player.get_attribute("health") / 100.0)


func _unhandled_input(event: InputEvent) -> void:
	if event.is_action_pressed(&"restart"):
		_world.start()
	elif event.is_action_pressed(&"quick_save"):
		_saved = _world.save_state()
	elif event.is_action_pressed(&"quick_load") and _saved:
		_world.restore_state(_saved)
	elif event.is_action_pressed(&"debug"):
		_world.debug_draw ^= SkulkWorld.Draw.PATHS | SkulkWorld.Draw.SIGHT | SkulkWorld.Draw.ROUTES


func _on_game_ended(has_won: bool, verdict: String) -> void:
	_verdict.text = (verdict if has_won else "The watch has shot you.") + "\nEnter starts again."
