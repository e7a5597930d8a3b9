extends RayCast3D
# Flies straight, and hurts the player if it hits.

const SPEED: float = 18.0

var shooter: SkulkAgent
var damage: float


func _ready() -> void:
	add_exception(shooter.body as CollisionObject3D)
	get_tree().create_timer(3.0, false).timeout.connect(queue_free)


func _physics_process(delta: float) -> void:
	target_position = Vector3.FORWARD * SPEED * delta
	force_raycast_update()
	if not is_colliding():
		translate(target_position)
		return
	var victim: SkulkPlayer = (get_collider() as Node).get_node_or_null(^"SkulkPlayer")
	if victim:
		victim.change_attribute("health", -damage, shooter if is_instance_valid(shooter) else null)
	queue_free()
