@icon("../icons/condition.svg")
class_name SkulkCondition
extends SkulkTreeNode
## A condition of your own for Skulk's behaviour trees.
##
## Give the script a [code]class_name[/code] and save it. It then appears in the palette of every
## tree in Skulk. [SkulkTreeNode] describes its ports.
## [codeblock]
## class_name IsNight
## extends SkulkCondition
##
## @export var from_hour: int = 22
##
## func _check() -> bool:
##     return Clock.hour >= from_hour
## [/codeblock]
## One instance serves all the agents of a world.


## Override this to say whether the condition holds. It must not [code]await[/code]. A script error
## counts as [code]false[/code].
func _check() -> bool:
	return false
