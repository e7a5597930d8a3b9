@tool
@icon("../icons/world.svg")
class_name SkulkWorld
extends Node3D
## Runs a Skulk level in this scene.
##
## Add one to a level's scene, and press [b]Send to Skulk[/b] above the 3D view. When the game runs,
## it loads the level from the project's pack, advances it, and spawns a scene for each agent.
## [br][br]
## Give your player's body a [SkulkPlayer], so that agents see and hear it. Bind doors, lights and
## loot with [SkulkObject]. Write your own actions as [SkulkAction] scripts.
## [codeblock]
## @onready var world: SkulkWorld = $SkulkWorld
##
## func _on_vase_broke(where: Vector3) -> void:
##     world.make_noise(where, 12.0)
## [/codeblock]
## Positions are global, and angles are in radians. Keep this node at the origin.

## The level has started, or started again.
signal started
## One or more steps were taken, and their events have been given.
signal stepped
## An agent has appeared. Agents that a [SkulkCrowd] draws are left out.
signal agent_spawned(agent: SkulkAgent)
## An agent has died. [param attacker] may be [code]null[/code].
signal agent_died(agent: SkulkAgent, attacker: SkulkAgent)
## An agent says a line from Skulk's table of lines.
signal agent_said(agent: SkulkAgent, text: String, seconds: float)
## A tree or an object plays a sound. [param file] is its path in the Skulk project.
signal sound_played(file: String, where: Vector3)
## A zone, door, spawner or other object gives a signal, such as [code]"enter"[/code].
signal object_signalled(id: String, signal_name: String)
## The level's rules say that the game is won or lost.
signal game_ended(has_won: bool, verdict: String)
## A weapon has fired. An instant shot ends at [param to]. Any other was aimed there, and leaves with
## [param velocity]. [param shooter] may be [code]null[/code].
signal shot_fired(weapon: String, shooter: SkulkAgent, from: Vector3, to: Vector3, velocity: Vector3)
## A shot has hit [param victim], or a solid if that is [code]null[/code].
signal shot_hit(weapon: String, shooter: SkulkAgent, victim: SkulkAgent, where: Vector3)
## A grenade or another shot with a blast has gone off.
signal shot_exploded(weapon: String, shooter: SkulkAgent, where: Vector3, radius: float)
## [method restore_state] has put the level back.
signal restored
## Skulk's editor has sent a change to the running level.
signal level_edited
## Any event at all.
signal event_occurred(event: SkulkEvent)

## What decides whether one place can be seen from another.
enum Sight {
	LEVEL, ## The Skulk level's solids, doors and obstacles. This is the fastest.
	PHYSICS, ## A ray in Godot's physics.
	BOTH, ## Either can block the view.
}

## The flags of [member debug_draw].
enum Draw {
	BODIES = 1, ## Each agent's outline.
	PATHS = 2, ## The path that it is walking.
	SIGHT = 4, ## Its cone of vision, and where it last knew its target to be.
	ROUTES = 8, ## The route that it patrols.
	NOISES = 16, ## The noises of the last step.
	OBSTACLES = 32, ## Obstacles that were added during the run.
	MECHANICS = 64, ## Lures, trails, ropes and marked ground.
	NAVMESH = 65536, ## The walkable ground.
}

## How the game stands.
enum Outcome {
	PLAYING, ## It goes on.
	WON, ## The level's rules gave a win.
	LOST, ## They gave a loss, or the player died.
}

const _Project = preload("../internal/project.gd")
const _Cast = preload("../internal/cast.gd")
const _Callbacks = preload("../internal/callbacks.gd")
const _Events = preload("../internal/events.gd")
const _DebugView = preload("../internal/debug_view.gd")
const _LinkKeeper = preload("../internal/link_keeper.gd")
const _WorldWarnings = preload("../internal/world_warnings.gd")
const _GROUP: StringName = &"_skulk_worlds"
# The nodes that must be told when a level starts.
const _MEMBERS: StringName = &"_skulk_members"
const _STEPS_PER_SECOND: int = 60

## The Skulk level to run. Blank means the project's start level.
@export var level: String:
	set(value):
		level = value
		_refresh_in_editor.call_deferred()
## The scene to spawn for each archetype. Its root is a [Node3D], and it may hold a [SkulkAgent].
## An archetype without a scene is drawn as a capsule.
@export var archetypes: Dictionary[String, PackedScene]:
	set(value):
		archetypes = value
		update_configuration_warnings()
## Speeds up or slows down the level, on top of [member Engine.time_scale].
@export_range(0.0, 4.0, 0.01, "or_greater") var time_scale: float = 1.0

@export_group("Collision")
## [b]Send to Skulk[/b] takes the static bodies on these layers. [member sight] tests them too.
@export_flags_3d_physics var collision_mask: int = 1
## What blocks the agents' view. Their own bodies and the player's never do.
@export var sight: Sight = Sight.LEVEL:
	set(value):
		sight = value
		_native.set_tests_sight(sight != Sight.LEVEL)

@export_group("Debug")
## What to draw over the scene, in the editor and in the game.
@export_flags(
	"Bodies:1", "Paths:2", "Sight:4", "Routes:8", "Noises:16", "Obstacles:32", "Mechanics:64",
	"Navmesh:65536"
)
var debug_draw: int = 0
## Lets Skulk's editor attach in a debug run. A release export never has the link.
@export var live_link: bool = true

@export_group("Start")
## Starts the level as soon as this node is ready. Otherwise, call [method start].
@export var autostart: bool = true
## Advances the level with the game's physics ticks. Otherwise, call [method advance].
@export var auto_advance: bool = true
## The same seed gives the same random choices.
@export var random_seed: int = 1
## A pack to load in place of the project's own, as for a mod.
@export_file("*.skulkpack") var pack: String:
	set(value):
		pack = value
		_refresh_in_editor.call_deferred()

var _native: SkulkNative = SkulkNative.new()
var _cast: _Cast = _Cast.new(self)
var _callbacks: _Callbacks = _Callbacks.new(self)
var _events: _Events = _Events.new(self)
var _objects: Dictionary[String, Array] = {}
var _object_ids: Dictionary[String, bool] = {}
var _is_running: bool = false
var _failure: String
# The seconds that were advanced for drawing, ahead of the next physics tick.
var _lead: float = 0.0
var _edits: int = 0
var _starts: int = 0


## The world that a node belongs to: the nearest one in its scene.
static func of(node: Node) -> SkulkWorld:
	if not node.is_inside_tree():
		return null
	var worlds: Array[Node] = node.get_tree().get_nodes_in_group(_GROUP)
	while node:
		for world: Node in worlds:
			if (node == world or node.is_ancestor_of(world)) and not world.is_queued_for_deletion():
				return world as SkulkWorld
		node = node.get_parent()
	return null


func _init() -> void:
	add_child(_DebugView.new(), false, INTERNAL_MODE_FRONT)


func _enter_tree() -> void:
	add_to_group(_GROUP)
	_refresh_in_editor.call_deferred()


func _ready() -> void:
	if Engine.is_editor_hint():
		set_notify_transform(true)
		return
	# After the game has moved its player.
	process_physics_priority += 100
	add_child(_LinkKeeper.new(), false, INTERNAL_MODE_FRONT)
	if autostart:
		start()


func _notification(what: int) -> void:
	if what == NOTIFICATION_TRANSFORM_CHANGED:
		update_configuration_warnings()
	elif what == NOTIFICATION_PREDELETE:
		_is_running = false
		_native.close()


func _physics_process(delta: float) -> void:
	if auto_advance and not Engine.is_editor_hint():
		_cast.move_bodies(delta * time_scale)
		_pass_time(maxf(delta - _lead, 0.0))
		_lead = maxf(_lead - delta, 0.0)


func _process(_delta: float) -> void:
	if not _is_running or Engine.is_editor_hint():
		return
	# Skulk then gives the moment between two ticks that this frame shows.
	var lead: float = Engine.get_physics_interpolation_fraction() * get_physics_process_delta_time()
	if auto_advance and lead > _lead and _callbacks.can_run_between_ticks():
		_pass_time(lead - _lead)
		_lead = lead
	_show()


func _validate_property(property: Dictionary) -> void:
	if property.name == "level":
		property.hint = PROPERTY_HINT_ENUM_SUGGESTION
		property.hint_string = ",".join(get_levels())


func _get_configuration_warnings() -> PackedStringArray:
	return _WorldWarnings.of(self)


## Starts [member level] from its beginning, in place of whatever was running. If the pack or the
## level cannot be loaded, it reports why and returns [code]false[/code].
func start() -> bool:
	if _native.is_busy():
		start.call_deferred()
		return true
	stop()
	_failure = _open(_callbacks)
	if _failure:
		push_error("Skulk: " + _failure)
		return false
	_starts += 1
	if live_link and OS.is_debug_build():
		var refusal: String = _native.open_link(ProjectSettings.get_setting("application/config/name"))
		if refusal:
			push_warning("Skulk's editor cannot attach: " + refusal)
	_show_objects(true)
	get_tree().call_group(_MEMBERS, &"_join", self)
	_show_objects(true)
	started.emit()
	return true


## Ends the level, and frees the scenes that were spawned for it.
func stop() -> void:
	if _native.is_busy():
		stop.call_deferred()
		return
	_is_running = false
	_callbacks.halt_all()
	_cast.clear()
	_objects.clear()
	_native.close()


## Whether a level is loaded. Without one, the other methods do nothing.
func is_running() -> bool:
	return _is_running


## Lets this much time pass, and updates the scene. Use it with [member auto_advance] off.
func advance(seconds: float) -> void:
	_cast.move_bodies(seconds * time_scale)
	_pass_time(seconds)
	_show()


## The names of the pack's levels. The start level comes first.
func get_levels() -> PackedStringArray:
	return _native.list_levels()


## How many steps the level has taken, at 60 to the second.
func get_step() -> int:
	return _native.step()


## The hash of the whole state, as [code]skulk play[/code] prints it.
func get_hash() -> String:
	return _native.hash()


## Whether the game goes on, or is won or lost.
func get_outcome() -> Outcome:
	return _native.outcome() as Outcome


## The objective that the level's chart has set with [code]goal()[/code].
func get_goal() -> String:
	return _native.goal()


## A short-lived message for the player, or [code]""[/code].
func get_notice() -> String:
	return _native.notice()


## The prompt of the object that the player could use now, or [code]""[/code].
func get_prompt() -> String:
	return _native.prompt()


## The level's player, or [code]null[/code].
func get_player() -> SkulkAgent:
	return _cast.agent_for(_native.player())


## The agent with this id, such as [code]"sentry"[/code] or [code]"crypt#3"[/code], or
## [code]null[/code].
func find_agent(id: String) -> SkulkAgent:
	return _cast.agent_for(_native.find_agent(id))


## The living agents and the player, and the dead whose bodies still lie there.
func get_agents() -> Array[SkulkAgent]:
	var agents: Array[SkulkAgent] = []
	for handle: Vector2i in _native.list_agents():
		var agent: SkulkAgent = _cast.agent_for(handle)
		if agent:
			agents.append(agent)
	return agents


## Spawns an agent on the navmesh within 2 m of [param where], or gives [code]null[/code]. Inside a
## [SkulkAction], first [code]await world.stepped[/code].
func spawn(archetype: String, where: Vector3, yaw: float = 0.0) -> SkulkAgent:
	if _native.is_busy():
		push_error("Skulk: spawn() cannot be called during a step; first await world.stepped")
		return null
	return _cast.agent_for(_native.spawn(archetype, where, rad_to_deg(yaw)))


## Starts a spawner that waits for a signal.
func start_spawner(id: String) -> bool:
	return _native.start_spawner(id)


## Sends an object a command, such as [code]"open"[/code], as a wire in Skulk does.
func send_command(id: String, command: String) -> bool:
	var sent_id: String = _Project.INSTANCE.path_join(id)
	if _object_ids.has(sent_id) and not _object_ids.has(id):
		push_error("Skulk: the level has no object '%s'; did you mean '%s'?" % [id, sent_id])
		return false
	return _native.send_signal(id, command)


## Sends the level's own chart an event.
func send_event(event: String) -> bool:
	return _native.send_signal("", event)


## Makes a sound that carries [param reach] metres. Walls and doors muffle it.
func make_noise(
	where: Vector3, reach: float, source: SkulkAgent = null, stimulus: String = "noise"
) -> bool:
	return _native.emit(stimulus, where, reach, true, SkulkAgent._handle_of(source))


## Gives a stimulus, such as [code]"alarm"[/code], to every agent in reach, through any wall.
func emit_stimulus(
	stimulus: String, where: Vector3, reach: float, source: SkulkAgent = null
) -> bool:
	return _native.emit(stimulus, where, reach, false, SkulkAgent._handle_of(source))


## With [param by_game], Skulk's shots hurt nobody. Cast your own rays from [signal shot_fired], and call
## [method SkulkAgent.change_attribute]. A blank [param weapon] means all of them.
func resolve_hits(by_game: bool, weapon: String = "") -> bool:
	return _native.resolve_hits(weapon, by_game)


## The nearest point of the navmesh, within 2 m sideways and 4 m up or down, or else
## [constant Vector3.INF]. An [param archetype] brings its own navmesh, costs and doors.
func get_nearest_point(where: Vector3, archetype: String = "") -> Vector3:
	var point: Variant = _native.nearest_point(archetype, where)
	return Vector3.INF if point == null else point


## The corners of a path. It is empty if no whole path joins the two places.
func find_path(from: Vector3, to: Vector3, archetype: String = "") -> PackedVector3Array:
	return _native.find_path(archetype, from, to)


## Where a straight walk towards [param to] would stop. It is [constant Vector3.INF] if
## [param from] is off the navmesh.
func walk_ray(from: Vector3, to: Vector3, archetype: String = "") -> Vector3:
	var end: Variant = _native.walk_ray(archetype, from, to)
	return Vector3.INF if end == null else end


## The navmesh, as three corners for each triangle.
func get_navmesh(archetype: String = "") -> PackedVector3Array:
	return _native.get_navmesh(archetype)


## Skulk's whole state, for a saved game. It still loads after you have patched the level.
func save_state() -> PackedByteArray:
	return _native.save()


## Goes back to a saved state, and puts every agent, object and the player's body where it was.
## Running [SkulkAction]s start again. If the bytes cannot be used, it reports why, changes nothing,
## and returns [code]false[/code].
func restore_state(bytes: PackedByteArray) -> bool:
	var refusal: String = _native.restore(bytes)
	if refusal:
		push_error("Skulk: the state cannot be restored: " + refusal.replace("skulk_save", "save_state()"))
		return false
	_callbacks.halt_all()
	# The scene's own obstacles take the place of those in the save.
	for id: String in _native.list_obstacles():
		if id.begins_with(SkulkObstacle._PREFIX):
			_native.remove_obstacle(id)
	for member: Node in get_tree().get_nodes_in_group(_MEMBERS):
		if member is SkulkObstacle:
			(member as SkulkObstacle)._join(self)
	_cast.follow_restore()
	_show_objects(true)
	_show()
	restored.emit()
	return true


## Starts recording the run, so that Skulk's editor can rewind it and explain it later.
func start_recording() -> bool:
	return _native.start_recording()


## Writes the run since [method start_recording] to a [code].recording[/code] file.
func save_recording(path: String) -> Error:
	var bytes: PackedByteArray = _native.get_recording()
	if bytes.is_empty():
		return ERR_UNCONFIGURED
	var file: FileAccess = FileAccess.open(path, FileAccess.WRITE)
	if not file:
		return FileAccess.get_open_error()
	return OK if file.store_buffer(bytes) else ERR_FILE_CANT_WRITE


## Numbers for a profiler, by name, such as [code]"agents"[/code].
func get_counters() -> Dictionary:
	return _native.list_counters()


## Whether Skulk's editor can attach to this level.
func is_link_open() -> bool:
	return _native.is_link_open()


func _pack_path() -> String:
	return ResourceUID.ensure_path(pack) if pack else _Project.pack_path()


# Gives the reason why it failed, if it did.
func _open(callbacks: _Callbacks) -> String:
	var path: String = _pack_path()
	if not FileAccess.file_exists(path):
		return "there is no pack at %s; in the editor, press Send to Skulk" % path
	var refusal: String = _native.load_pack(FileAccess.get_file_as_bytes(path))
	if refusal.is_empty():
		refusal = _native.open(level, random_seed, callbacks.find_nodes() if callbacks else [], callbacks)
	_is_running = refusal.is_empty()
	_edits = 0
	_lead = 0.0
	return "%s: %s" % [path, refusal] if refusal else ""


# The editor holds the level at its first step, for warnings and for debug drawing.
func _refresh_in_editor() -> void:
	if not Engine.is_editor_hint() or not is_inside_tree():
		return
	_is_running = false
	_native.close()
	_failure = _open(null)
	_starts += 1
	_show_objects(true)
	update_configuration_warnings()
	get_tree().call_group(_MEMBERS, &"update_configuration_warnings")


func _pass_time(seconds: float) -> void:
	if not _is_running:
		return
	var most_steps: int = ceili(seconds * time_scale * _STEPS_PER_SECOND) + 1
	var steps: int = _native.advance(seconds, time_scale, most_steps)
	_follow_edits()
	_cast.follow(_events.dispatch if steps > 0 else Callable())
	if steps > 0:
		stepped.emit()


# A crowd's other events never reach a script.
func _wanted_kinds() -> int:
	if event_occurred.has_connections():
		return 0x7fffffff
	var kinds: int = 1 << SkulkEvent.Kind.RESULT
	if agent_died.has_connections():
		kinds |= 1 << SkulkEvent.Kind.DIE
	if agent_said.has_connections():
		kinds |= 1 << SkulkEvent.Kind.SAY
	if sound_played.has_connections():
		kinds |= 1 << SkulkEvent.Kind.SOUND
	if object_signalled.has_connections():
		kinds |= 1 << SkulkEvent.Kind.SIGNAL
	return kinds


func _take(event: SkulkEvent) -> void:
	event_occurred.emit(event)
	if is_instance_valid(event.agent):
		event.agent._take(event)
	match event.kind:
		SkulkEvent.Kind.DIE:
			agent_died.emit(event.agent, event.other)
		SkulkEvent.Kind.SAY:
			agent_said.emit(event.agent, event.detail, event.number / 60.0)
		SkulkEvent.Kind.SOUND:
			sound_played.emit(event.name, event.position)
		SkulkEvent.Kind.SIGNAL:
			object_signalled.emit(event.name, event.detail)
		SkulkEvent.Kind.RESULT:
			game_ended.emit(event.number == Outcome.WON, event.detail)


func _wants_shots() -> bool:
	return shot_fired.has_connections() or shot_hit.has_connections() or shot_exploded.has_connections()


# The fields are those of a skulk_shot.
func _take_shot(shot: Array) -> void:
	var shooter: SkulkAgent = _cast.agent_for(shot[2])
	match shot[0]:
		0:
			shot_fired.emit(shot[1], shooter, shot[4], shot[5], shot[6])
		1:
			shot_hit.emit(shot[1], shooter, _cast.agent_for(shot[3]), shot[5])
		2:
			shot_exploded.emit(shot[1], shooter, shot[5], shot[7])


func _announce(agent: SkulkAgent) -> void:
	agent_spawned.emit(agent)


func _follow_edits() -> void:
	if _native.edits() > _edits:
		_edits = _native.edits()
		_cast.follow_edit()
		_show_objects(true)
		level_edited.emit()


func _show() -> void:
	_cast.show()
	if _objects:
		_show_objects(false)


func _show_objects(is_whole: bool) -> void:
	if is_whole:
		_object_ids.clear()
	for state: Dictionary in _native.list_objects(is_whole):
		_object_ids[state.id] = true
		for object: Variant in _objects.get(state.id, []):
			if is_instance_valid(object):
				(object as SkulkObject)._take(state, is_whole)


func _add_object(id: String, object: SkulkObject) -> void:
	var bound: Array = _objects.get_or_add(id, [])
	if object not in bound:
		bound.append(object)


# The scene whose nodes are sent to this level.
func _scene() -> Node:
	return owner if owner else (self if scene_file_path or not get_parent() else get_parent())


func _id_of_sent(node: Node) -> String:
	return "%s/%s" % [_Project.INSTANCE, _Project.id_in_prefab(_scene(), node)]
