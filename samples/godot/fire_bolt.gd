class_name FireBolt
extends SkulkAction
## Takes aim, and fires a bolt that flies through Godot's physics. The guard's tree uses it.

const Bolt = preload("bolt.gd")
const BOLT: PackedScene = preload("bolt.tscn")

## Whom to shoot at.
@export var target: SkulkAgent
## How long the guard takes to aim, in seconds.
@export var aim_seconds: float = 0.6
## The health that a hit takes.
@export var damage: float = 35.0


func _run() -> bool:
	await wait(aim_seconds)
	if not target or not target.is_alive():
		return false
	var chest: float = 0.7 if target.is_crouched() else 1.2
	var bolt: Bolt = BOLT.instantiate()
	bolt.shooter = agent
	bolt.damage = damage
	bolt.look_at_from_position(agent.get_position() + Vector3.UP * 1.4, target.get_position() + Vector3.UP * chest)
	world.add_child(bolt)
	return true
