class_name Shoot
extends SkulkAction
# Gem Run's action. It does what the node's stand-in does, so that the run is that of skulk play.
