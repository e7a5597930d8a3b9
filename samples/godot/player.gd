extends CharacterBody3D
# An ordinary first-person controller. Its SkulkPlayer child is all that the guards need.

const WALK: float = 3.0
const RUN: float = 5.5
const CREEP: float = 1.6
const RADIANS_PER_PIXEL: float = 0.0025

@onready var _eyes: Camera3D = $Eyes
@onready var _skulk: SkulkPlayer = $SkulkPlayer


func _ready() -> void:
	Input.mouse_mode = Input.MOUSE_MODE_CAPTURED


func _unhandled_input(event: InputEvent) -> void:
	var motion: InputEventMouseMotion = event as InputEventMouseMotion
	if motion and Input.mouse_mode == Input.MOUSE_MODE_CAPTURED:
		rotate_y(-motion.screen_relative.x * RADIANS_PER_PIXEL)
		_eyes.rotation.x = clampf(_eyes.rotation.x - motion.screen_relative.y * RADIANS_PER_PIXEL, -1.4, 1.4)
	elif event is InputEventMouseButton:
		Input.mouse_mode = Input.MOUSE_MODE_CAPTURED
	elif event.is_action_pressed(&"ui_cancel"):
		Input.mouse_mode = Input.MOUSE_MODE_VISIBLE


func _physics_process(delta: float) -> void:
	var is_crouched: bool = Input.is_action_pressed(&"crouch")
	var speed: float = CREEP if is_crouched else (RUN if Input.is_action_pressed(&"sprint") else WALK)
	var stick: Vector2 = Input.get_vector(&"left", &"right", &"forward", &"back")
	if not _skulk.is_alive() or _skulk.world.get_outcome() != SkulkWorld.Outcome.PLAYING:
		stick = Vector2.ZERO
	var fall: Vector3 = Vector3.UP * velocity.y + get_gravity() * delta
	velocity = basis * Vector3(stick.x, 0, stick.y) * speed + fall
	move_and_slide()
	var eye_height: float = (0.9 if is_crouched else 1.6) if _skulk.is_alive() else 0.3
	_eyes.position.y = move_toward(_eyes.position.y, eye_height, 4.0 * delta)
