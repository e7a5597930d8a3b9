@tool
@icon("../icons/crowd.svg")
class_name SkulkCrowd
extends MultiMeshInstance3D
## Draws all the agents of one archetype at once, through a [MultiMesh].
##
## Use it for crowds of thousands. They get no scenes, and so no collision shapes.
## [method SkulkWorld.get_agents] and the world's signals still give a [SkulkAgent] for each.
## [br][br]
## A shader can animate them from [code]INSTANCE_CUSTOM[/code]: [code]x[/code] is the speed in m/s,
## [code]y[/code] a steady random number from 0 to 1, [code]z[/code] is 1 while crouched, and
## [code]w[/code] is 1 once dead.

const _Pawn = preload("../internal/pawn.gd")
const _WorldWarnings = preload("../internal/world_warnings.gd")

## The archetype to draw.
@export var archetype: String:
	set(value):
		archetype = value
		update_configuration_warnings()
## What each agent looks like. It stands on its origin and faces +Z. Without one, they are capsules.
@export var mesh: Mesh
## Moves, turns or scales [member mesh], so that it does stand that way.
@export var mesh_transform: Transform3D

var _world: SkulkWorld


func _enter_tree() -> void:
	add_to_group(SkulkWorld._MEMBERS)


func _ready() -> void:
	if not Engine.is_editor_hint() and SkulkWorld.of(self):
		_join(SkulkWorld.of(self))


func _exit_tree() -> void:
	if is_instance_valid(_world):
		_world._cast.crowds.erase(self)
	request_ready()


func _validate_property(property: Dictionary) -> void:
	if property.name == "multimesh":
		property.usage = PROPERTY_USAGE_NONE
	elif property.name == "archetype" and Engine.is_editor_hint() and SkulkWorld.of(self):
		property.hint = PROPERTY_HINT_ENUM_SUGGESTION
		property.hint_string = ",".join(SkulkWorld.of(self)._native.list_archetypes().keys())


func _get_configuration_warnings() -> PackedStringArray:
	var world: SkulkWorld = SkulkWorld.of(self)
	if not world:
		return _WorldWarnings.about_missing_world(self)
	return _WorldWarnings.about_archetype(world, archetype)


func _join(world: SkulkWorld) -> void:
	if not world._is_running or SkulkWorld.of(self) != world or self in world._cast.crowds:
		return
	var kind: Dictionary = world._native.list_archetypes().get(archetype, {})
	if kind.is_empty():
		push_error("Skulk: %s: %s" % [get_path(), _get_configuration_warnings()[0]])
		return
	_world = world
	world._cast.crowds.append(self)
	# The agents' positions are global.
	top_level = true
	transform = Transform3D()
	physics_interpolation_mode = PHYSICS_INTERPOLATION_MODE_OFF
	multimesh = MultiMesh.new()
	multimesh.transform_format = MultiMesh.TRANSFORM_3D
	multimesh.use_custom_data = true
	multimesh.mesh = mesh if mesh else _Pawn.mesh_for(kind.radius, kind.height, Color.hex(kind.colour << 8 | 0xff))


func _fill(native: SkulkNative) -> void:
	var count: int = native.crowd_size(archetype)
	if count > multimesh.instance_count:
		multimesh.instance_count = count + (count >> 2)
	multimesh.visible_instance_count = count
	if count > 0:
		multimesh.buffer = native.crowd_buffer(archetype, mesh_transform, multimesh.instance_count)
