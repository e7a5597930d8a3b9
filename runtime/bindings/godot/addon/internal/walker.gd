@tool
extends RefCounted
# Keeps an agent and a body that the game moves in the same place.

const Shapes = preload("shapes.gd")
# Metres. A lesser change is a platform's or a leash's nudge, which the game's physics overrules.
const LEAST_TELEPORT: float = 0.5
# As high as a new project's navmesh lets an agent climb, and a little more.
const HIGHEST_STEP: float = 0.45
const STEP_SECONDS: float = 1.0 / 60

var _agent: SkulkAgent
var _native: SkulkNative
var _body: Node3D
# Null if the game's own script moves the body.
var _character: CharacterBody3D
var _lift: float
var _turn: float
var _placed_at: Vector3 = Vector3.INF
var _is_on_link: bool = false


func _init(agent: SkulkAgent, slides: bool) -> void:
	_agent = agent
	_native = agent._native
	_body = agent.body
	_character = _body as CharacterBody3D if slides else null
	_lift = agent._offset().origin.y
	_turn = agent._turn()
	if _character:
		_character.floor_snap_length = maxf(_character.floor_snap_length, HIGHEST_STEP)


func move(seconds: float) -> void:
	if not _body.is_inside_tree() or not _native.is_alive(_agent._handle):
		return
	# The first tick only tells Skulk that the game moves this body.
	if _character and _placed_at.is_finite() and seconds > 0.0:
		_slide(seconds)
	_placed_at = _body.global_position + Vector3.DOWN * _lift
	_native.place_body(_agent._handle, _placed_at, rad_to_deg(Shapes.yaw_of(_body.global_basis.z) - _turn))


func follow_teleport() -> void:
	var feet: Vector3 = _native.position_of(_agent._handle)
	var was_at: Vector3 = _placed_at if _placed_at.is_finite() else _body.global_position + Vector3.DOWN * _lift
	if _native.is_alive(_agent._handle) and feet.distance_to(was_at) > LEAST_TELEPORT:
		_agent._put_body()
		_placed_at = feet


func forget_link() -> void:
	_is_on_link = false
	_placed_at = _native.position_of(_agent._handle)


func take(event: SkulkEvent) -> void:
	if event.kind == SkulkEvent.Kind.LINK_START or event.kind == SkulkEvent.Kind.LINK_END:
		_is_on_link = event.kind == SkulkEvent.Kind.LINK_START


func _slide(seconds: float) -> void:
	var wanted: Vector3 = _native.wanted_velocity_of(_agent._handle)
	_character.global_rotation.y = deg_to_rad(_native.wanted_yaw_of(_agent._handle)) + _turn
	if _is_on_link:
		# A jump follows Skulk's arc, which may brush the ledge.
		_character.velocity = Vector3.ZERO
		_character.global_position += wanted * minf(seconds, STEP_SECONDS)
		return
	# move_and_slide() takes the tick's own length, so the level's time scale goes into the velocity.
	var pace: float = seconds / _tick_length()
	var fall: float = 0.0
	if not _character.is_on_floor():
		fall = _character.velocity.y + _character.get_gravity().y * seconds * pace
	_character.velocity = Vector3(wanted.x * pace, fall, wanted.z * pace)
	var stride: Vector3 = Vector3(wanted.x, 0, wanted.z) * seconds
	_character.move_and_slide()
	if _character.is_on_wall() and not stride.is_zero_approx():
		_step_up(stride)


func _tick_length() -> float:
	if Engine.is_in_physics_frame():
		return _character.get_physics_process_delta_time()
	return _character.get_process_delta_time()


# A CharacterBody3D cannot climb a stair by itself, and the navmesh leads up stairs.
func _step_up(stride: Vector3) -> void:
	var raised: Transform3D = _character.global_transform.translated(Vector3.UP * HIGHEST_STEP)
	var ahead: Vector3 = stride.normalized() * _native.radius_of(_agent._handle)
	var landing: KinematicCollision3D = KinematicCollision3D.new()
	if _character.test_move(_character.global_transform, Vector3.UP * HIGHEST_STEP):
		return
	if _character.test_move(raised, ahead / 2):
		return
	if not _character.test_move(raised.translated(ahead / 2), Vector3.DOWN * HIGHEST_STEP, landing):
		return
	var rise: float = HIGHEST_STEP + landing.get_travel().y
	if rise > 0.02 and landing.get_collider() is not CharacterBody3D:
		_character.global_position += Vector3.UP * rise
		_character.move_and_collide(stride)
