class_name FireBolt
extends SkulkAction
# The Godot sample's action. It does what the node's stand-in does, so that the run is that of skulk play.
