@icon("../icons/action.svg")
class_name SkulkAction
extends SkulkTreeNode
## An action of your own for Skulk's behaviour trees.
##
## Give the script a [code]class_name[/code] and save it. It then appears in the palette of every
## tree in Skulk. [SkulkTreeNode] describes its ports.
## [codeblock]
## class_name RingBell
## extends SkulkAction
##
## ## How often the bell rings.
## @export var times: int = 3
##
## func _run() -> bool:
##     for ring: int in times:
##         world.make_noise(agent.get_position(), 30.0, agent)
##         await wait(1.0)
##     return true
## [/codeblock]
## Each run has its own instance, which is a child of the agent until the run is over. What it changes
## in Skulk before its first [code]await[/code] takes effect at the end of that step.

signal _woke

enum _Status { RUNNING = 1, SUCCESS = 2, FAILURE = 3 }

var _status: _Status = _Status.RUNNING
var _wake_step: int = 0


## Override this to do the action, and return whether it succeeded. It may [code]await[/code] for as
## long as it likes. Its input ports are kept up to date meanwhile. A script error counts as failure.
func _run() -> bool:
	return true


## Override this to clean up when the action is cut short: the tree has turned to something more
## urgent, the agent has died, or a saved state was restored. [method _run] does not go on.
func _halt() -> void:
	pass


## Use it as [code]await wait(2.0)[/code]. Unlike a timer, it counts the level's own time, and so follows
## [member SkulkWorld.time_scale] and Skulk's debugger.
func wait(seconds: float) -> Signal:
	_wake_step = world.get_step() + roundi(seconds * SkulkWorld._STEPS_PER_SECOND)
	if not world.stepped.is_connected(_wake_if_due):
		world.stepped.connect(_wake_if_due)
	return _woke


func _wake_if_due() -> void:
	if world.get_step() >= _wake_step:
		_woke.emit()


func _begin() -> void:
	# Godot leaks an await of a coroutine whose node is freed, as a halted action is. Through map(), the
	# call gives the coroutine's state instead.
	var result: Variant = [&"_run"].map(call)[0]
	if result is Object and (result as Object).has_signal(&"completed"):
		(result as Object).connect(&"completed", _end)
	else:
		_end(result)


func _end(result: Variant) -> void:
	_status = _Status.SUCCESS if result is bool and result else _Status.FAILURE
