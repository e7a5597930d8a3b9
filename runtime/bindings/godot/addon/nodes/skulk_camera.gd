@tool
@icon("../icons/camera.svg")
class_name SkulkCamera
extends Camera3D
## A camera that shows Skulk's view: its rails, fixed cameras, cuts, blends and shakes.
##
## Add one anywhere in a scene that has a [SkulkWorld]. It takes over while one of the level's cameras
## is in use, as in a cut-scene, and then hands back to your own.

## Another of the level's cameras is in use. [param id] is [code]""[/code] if none is.
signal camera_changed(id: String)

const _WorldWarnings = preload("../internal/world_warnings.gd")

## Makes this camera current only while one of the level's cameras is in use. Turn it off to set
## [member Camera3D.current] yourself.
@export var takes_over: bool = true

var _id: String
var _before: Camera3D


func _ready() -> void:
	if Engine.is_editor_hint():
		return
	# After the world has advanced.
	process_priority += 100
	physics_interpolation_mode = PHYSICS_INTERPOLATION_MODE_OFF


func _process(_delta: float) -> void:
	var world: SkulkWorld = null if Engine.is_editor_hint() else SkulkWorld.of(self)
	if not world or not world._is_running:
		return
	_follow(world._native.get_camera())
	var id: String = world._native.camera_id()
	if id == _id:
		return
	_id = id
	if takes_over and id and not current:
		_before = get_viewport().get_camera_3d()
		make_current()
	elif takes_over and id.is_empty() and is_instance_valid(_before):
		_before.make_current()
	camera_changed.emit(id)


func _get_configuration_warnings() -> PackedStringArray:
	return _WorldWarnings.about_missing_world(self)


func _follow(shot: Dictionary) -> void:
	var eye: Vector3 = shot.eye
	var ahead: Vector3 = shot.target - eye
	if ahead.is_zero_approx():
		return
	var is_upright: bool = Vector2(ahead.x, ahead.z).length() > 1e-4 * absf(ahead.y)
	var aimed: Basis = Basis.looking_at(ahead, Vector3.UP if is_upright else Vector3.FORWARD)
	global_transform = Transform3D(aimed.rotated(ahead.normalized(), deg_to_rad(shot.roll)), eye)
	keep_aspect = KEEP_HEIGHT
	fov = shot.field_of_view
