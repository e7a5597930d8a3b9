@tool
extends RefCounted
# A world's agents as nodes: it spawns their scenes, moves them, and frees them.

const Pawn = preload("pawn.gd")
const NOBODY: Vector2i = Vector2i.ZERO

# The agents that the game's physics moves, and those that drive an AnimationTree.
var self_moved: Dictionary[Vector2i, SkulkAgent] = {}
var animated: Dictionary[Vector2i, SkulkAgent] = {}
var crowds: Array[SkulkCrowd] = []
# Whether a body has come or gone since the sight test last listed them.
var have_bodies_changed: bool = true

var _world: SkulkWorld
# A value is null if the game has freed the node.
var _agents: Dictionary[Vector2i, SkulkAgent] = {}
# The nodes of the scene that stand for agents, by the agent's id. The player's has a blank one.
var _placed: Dictionary[String, SkulkAgent] = {}
# The scenes that placed bodies came from, by the agent's id and by its archetype. A restore may need one
# again after the game has freed it.
var _own_scenes: Dictionary[String, String] = {}
var _archetype_scenes: Dictionary[String, String] = {}
var _pawn: Pawn = Pawn.new()
var _has_followed: bool = false


func _init(world: SkulkWorld) -> void:
	_world = world


func agents() -> Array[SkulkAgent]:
	var present: Array[SkulkAgent] = []
	present.assign(_agents.values().filter(is_instance_valid))
	return present


# Null for nobody. It makes the agent's node if this is the first that is heard of it.
func agent_for(handle: Vector2i) -> SkulkAgent:
	if _agents.has(handle):
		return _agents[handle]
	var id: String = "" if handle == NOBODY else _world._native.name_of(handle)
	if id.is_empty():
		return null
	var placed: SkulkAgent = _placed.get("" if handle == _world._native.player() else id)
	if placed:
		_bind(placed, handle)
	else:
		_spawn(handle, id)
	return _agents.get(handle)


# Lets a node of the scene stand for an agent, in place of any scene that was spawned for it.
func add_placed(agent: SkulkAgent, id: String) -> bool:
	_placed[id] = agent
	var handle: Vector2i = _world._native.find_agent(id) if id else _world._native.player()
	if handle == NOBODY:
		return false
	if id and agent.body.scene_file_path:
		_own_scenes[id] = agent.body.scene_file_path
		_archetype_scenes.get_or_add(_world._native.archetype_of(handle), agent.body.scene_file_path)
	if _agents.get(handle) != agent:
		_drop(handle)
		_bind(agent, handle)
	return true


# The game is freeing the agent's node.
func forget(agent: SkulkAgent) -> void:
	var id: Variant = _placed.find_key(agent)
	if id != null:
		_placed.erase(id)
	if _agents.get(agent._handle) == agent:
		_agents[agent._handle] = null
		self_moved.erase(agent._handle)
		animated.erase(agent._handle)
		have_bodies_changed = true


# Follows the level's list of agents. `between` runs when newcomers have nodes, and the gone still do.
func follow(between: Callable = Callable()) -> void:
	var world: SkulkWorld = _world
	var starts: int = world._starts
	var turnover: Array = world._native.follow_bodies()
	if turnover.is_empty():
		return
	_has_followed = true
	var arrived: Array = turnover[0]
	var archetypes: Array = turnover[1]
	for index: int in arrived.size():
		if _is_in_crowd(archetypes[index]) and not _agents.has(arrived[index]):
			continue
		var agent: SkulkAgent = agent_for(arrived[index])
		if agent and agent.body:
			world._announce(agent)
	if between.is_valid():
		_follow_teleports()
		between.call()
	if is_instance_valid(world) and world._starts == starts:
		for handle: Vector2i in turnover[2]:
			_drop(handle)


func follow_restore() -> void:
	for handle: Vector2i in _agents.keys():
		if not _agents[handle]:
			_agents.erase(handle)
	follow()
	for agent: SkulkAgent in agents():
		agent._follow_restore()


func follow_edit() -> void:
	for agent: SkulkAgent in agents():
		agent._bind_animation()


func move_bodies(seconds: float) -> void:
	for agent: SkulkAgent in self_moved.values():
		agent._walker.move(seconds)


func show() -> void:
	if not _has_followed:
		follow()
	_world._native.show_bodies()
	for agent: SkulkAgent in animated.values():
		agent._driver.update()
	for crowd: SkulkCrowd in crowds:
		crowd._fill(_world._native)


func clear() -> void:
	for handle: Vector2i in _agents.keys():
		_drop(handle)
	_placed.clear()
	_own_scenes.clear()
	crowds.clear()
	_has_followed = false


func _is_in_crowd(archetype: String) -> bool:
	for crowd: SkulkCrowd in crowds:
		if crowd.archetype == archetype:
			return true
	return false


func _follow_teleports() -> void:
	for agent: SkulkAgent in self_moved.values():
		agent._walker.follow_teleport()


func _bind(agent: SkulkAgent, handle: Vector2i) -> void:
	_agents[handle] = agent
	have_bodies_changed = true
	agent._attach(_world, handle)


func _drop(handle: Vector2i) -> void:
	var agent: SkulkAgent = _agents.get(handle)
	if agent:
		agent._detach()
	_agents.erase(handle)
	self_moved.erase(handle)
	animated.erase(handle)
	have_bodies_changed = true


func _spawn(handle: Vector2i, id: String) -> void:
	var archetype: String = _world._native.archetype_of(handle)
	var root: Node = _instantiate(handle, id, archetype)
	var agent: SkulkAgent = root as SkulkAgent
	for node: Node in root.find_children("*", "Node", true, false):
		if not agent and node is SkulkAgent:
			agent = node
	if not agent:
		agent = SkulkPlayer.new() if handle == _world._native.player() else SkulkAgent.new()
		agent.name = "SkulkAgent"
		agent.facing = SkulkAgent.Facing.PLUS_Z
		agent.motion = SkulkAgent.Motion.AUTOMATIC if root is CharacterBody3D else SkulkAgent.Motion.SKULK
		root.add_child(agent)
	root.name = id.validate_node_name()
	agent.archetype = archetype
	agent._spawned_root = root
	# Before it enters the tree, so that the scene's own _ready finds the agent working.
	_bind(agent, handle)
	_world.add_child(root)


func _instantiate(handle: Vector2i, id: String, archetype: String) -> Node:
	if _is_in_crowd(archetype):
		return SkulkAgent.new()
	var scene: PackedScene = load(_own_scenes[id]) if _own_scenes.has(id) else _world.archetypes.get(archetype)
	if not scene and _archetype_scenes.has(archetype):
		scene = load(_archetype_scenes[archetype])
	var root: Node = scene.instantiate() if scene else null
	if root is Node3D:
		return root
	if root:
		push_error("Skulk: the root of the scene for \"%s\" must be a Node3D" % archetype)
		root.free()
	var native: SkulkNative = _world._native
	return _pawn.make(native.radius_of(handle), native.height_of(handle), native.colour_of(handle))
