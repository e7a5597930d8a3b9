@tool
extends RefCounted
# What the native library calls during a step: the game's tree nodes, its sight test and its log.

const NodeScript = preload("node_script.gd")
const Status = SkulkAction._Status

enum Phase { START, RESUME, HALT }
enum SightAnswer { ASK_LEVEL, CLEAR, BLOCKED }

var _world: SkulkWorld
var _scripts: Dictionary[String, NodeScript] = {}
# By the number that names the run. A value may have been freed with its agent's scene.
var _running: Dictionary[int, Variant] = {}
var _conditions: Dictionary[String, SkulkCondition] = {}
# What each condition's ports hold when the tree gives them nothing.
var _defaults: Dictionary[String, Dictionary] = {}
var _ray: PhysicsRayQueryParameters3D
var _is_physics_threaded: bool = ProjectSettings.get_setting("physics/3d/run_on_separate_thread", false)


func _init(world: SkulkWorld) -> void:
	_world = world


func find_nodes() -> Array:
	_scripts = NodeScript.find_all()
	return _scripts.keys()


# With physics on its own thread, rays can be cast only during a tick.
func can_run_between_ticks() -> bool:
	return not _is_physics_threaded or _world.sight == SkulkWorld.Sight.LEVEL


func halt_all() -> void:
	for run: int in _running.keys():
		_halt(run)


func run_node(id: String, phase: int, run: int, handle: Vector2i) -> int:
	if phase == Phase.HALT:
		_halt(run)
		return Status.FAILURE
	var node_script: NodeScript = _scripts[id]
	var agent: SkulkAgent = _world._cast.agent_for(handle)
	if not node_script.load_source():
		return Status.FAILURE
	if node_script.is_condition:
		return _check(node_script, agent)
	# After a restore, a run that was under way has no instance, and so starts again.
	var is_new: bool = not _running.has(run)
	if is_new:
		_running[run] = _make(node_script, agent, agent as Node if agent else _world)
	if not is_instance_valid(_running[run]):
		_running.erase(run)
		return Status.FAILURE
	var action: SkulkAction = _running[run]
	_read_ports(node_script, action, {})
	if is_new:
		action._begin()
	if action._status != Status.RUNNING:
		_write_ports(node_script, action)
		_running.erase(run)
		action.queue_free()
	return action._status


func test_sight(from: Vector3, to: Vector3) -> int:
	if not _ray:
		_ray = PhysicsRayQueryParameters3D.new()
	if _world._cast.have_bodies_changed:
		_world._cast.have_bodies_changed = false
		_ray.exclude = _agents_bodies()
	_ray.from = from
	_ray.to = to
	_ray.collision_mask = _world.collision_mask
	if _world.get_world_3d().direct_space_state.intersect_ray(_ray):
		return SightAnswer.BLOCKED
	return SightAnswer.CLEAR if _world.sight == SkulkWorld.Sight.PHYSICS else SightAnswer.ASK_LEVEL


func log_message(is_error: bool, message: String) -> void:
	if is_error:
		push_error("Skulk: " + message)
	else:
		print(message)


func _make(node_script: NodeScript, agent: SkulkAgent, parent: Node) -> SkulkTreeNode:
	var node: SkulkTreeNode = node_script.source.new() if node_script.source.can_instantiate() else null
	if node:
		node.agent = agent
		node.world = _world
		parent.add_child(node, false, Node.INTERNAL_MODE_BACK)
	return node


func _check(node_script: NodeScript, agent: SkulkAgent) -> int:
	var id: String = node_script.id
	if not _conditions.has(id):
		_conditions[id] = _make(node_script, agent, _world)
		_defaults[id] = {}
		for port: NodeScript.Port in node_script.ports if _conditions[id] else []:
			_defaults[id][port.name] = _conditions[id].get(port.name)
	var condition: SkulkCondition = _conditions[id]
	if not condition:
		return Status.FAILURE
	condition.agent = agent
	_read_ports(node_script, condition, _defaults[id])
	var holds: Variant = condition.call(&"_check")
	_write_ports(node_script, condition)
	return Status.SUCCESS if holds is bool and holds else Status.FAILURE


func _halt(run: int) -> void:
	var instance: Variant = _running.get(run)
	_running.erase(run)
	if is_instance_valid(instance):
		var action: SkulkAction = instance
		if action._status == Status.RUNNING:
			action._halt()
		# At once, so that nothing that it awaits can wake it.
		action.free()


func _read_ports(node_script: NodeScript, node: SkulkTreeNode, defaults: Dictionary) -> void:
	for port: NodeScript.Port in node_script.ports:
		var value: Variant = null
		if not port.is_output and port.type != TYPE_MAX:
			value = _world._native.read_port(port.name, port.type)
		if value is Vector2i:
			node.set(port.name, _world._cast.agent_for(value))
		elif value != null:
			node.set(port.name, value)
		elif defaults.has(port.name):
			node.set(port.name, defaults[port.name])


func _write_ports(node_script: NodeScript, node: SkulkTreeNode) -> void:
	for port: NodeScript.Port in node_script.ports:
		if port.is_output and port.type != TYPE_MAX:
			var value: Variant = node.get(port.name)
			var is_agent: bool = port.type == TYPE_VECTOR2I or typeof(value) == TYPE_OBJECT
			var agent: SkulkAgent = value as SkulkAgent if is_agent and is_instance_valid(value) else null
			_world._native.write_port(port.name, SkulkAgent._handle_of(agent) if is_agent else value)


func _agents_bodies() -> Array[RID]:
	var bodies: Array[RID] = []
	for agent: SkulkAgent in _world._cast.agents():
		if agent.body is CollisionObject3D:
			bodies.append((agent.body as CollisionObject3D).get_rid())
		for part: Node in agent.body.find_children("*", "PhysicsBody3D", true, false) if agent.body else []:
			bodies.append((part as PhysicsBody3D).get_rid())
	return bodies
