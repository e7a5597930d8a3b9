class_name SkulkTreeNode
extends Node
## What [SkulkAction] and [SkulkCondition] share. Extend one of those.
##
## The script's [code]class_name[/code] is the node's name in Skulk's palette. Each exported variable
## is an input port, which takes a value or a key in the tree. Those after
## [code]@export_group("Outputs")[/code] are output ports, which set keys.
## [br][br]
## A port may be a [bool], an [int], a [float], a [String], a [Vector3] or a [SkulkAgent]. A
## [Vector3] port also takes a marker's id or an agent, and gives its position. A port's
## documentation comment is its help in Skulk.

## The agent whose tree has reached this node.
var agent: SkulkAgent
## The world that the agent is in.
var world: SkulkWorld
