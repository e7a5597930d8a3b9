@tool
extends RefCounted
# Steers a team's own AnimationTree, by the names of its nodes.

const AMOUNTS: PackedStringArray = ["blend_position", "blend_amount", "add_amount", "sub_amount", "scale"]

var _agent: SkulkAgent
var _tree: AnimationTree
# By Skulk's name: the tree's properties that take its value, and the calls that start it.
var _properties: Dictionary[String, Array] = {}
var _triggers: Dictionary[String, Array] = {}
var _resets: Array[Callable] = []
var _motions: Array = []
var _state: String


func _init(agent: SkulkAgent) -> void:
	_agent = agent
	_tree = agent.animation_tree
	for property: Dictionary in _tree.get_property_list():
		var path: String = property.name
		if not path.begins_with("parameters/"):
			continue
		var holder: String = path.get_base_dir().get_file()
		if holder == "conditions":
			_add(_properties, path.get_file(), path)
		elif path.get_file() in AMOUNTS:
			_add(_properties, holder, path)
		elif path.get_file() == "request":
			_add(_triggers, holder, _tree.set.bind(path, AnimationNodeOneShot.ONE_SHOT_REQUEST_FIRE))
			_resets.append(_tree.set.bind(path, AnimationNodeOneShot.ONE_SHOT_REQUEST_ABORT))
		elif path.get_file() == "transition_request":
			var inputs: String = property.hint_string
			_resets.append(_tree.set.bind(path, inputs.lstrip(",").get_slice(",", 0)))
			for input: String in inputs.split(",", false):
				_add(_triggers, input, _tree.set.bind(path, input))
		elif path.get_file() == "playback":
			_add_states(path)


func update() -> void:
	if not is_instance_valid(_tree):
		return
	var values: Dictionary = _values()
	for name: String in _properties:
		for path: String in _properties[name] if values.has(name) else []:
			_set_property(path, values[name])
	var state: String = _agent.get_state()
	if state != _state:
		_state = state
		_trigger(state)
	var motions: Array = _agent._native.list_motions(_agent._handle)
	for motion: Array in motions:
		if motion not in _motions:
			_trigger(motion[0])
	_motions = motions


# The agent is in another moment of its life, to which no transition leads.
func jump() -> void:
	_state = ""
	_motions = []
	for reset: Callable in _resets:
		if reset.is_valid():
			reset.call()
	if not _agent.is_alive():
		_trigger("dead")


func take(event: SkulkEvent) -> void:
	match event.kind:
		SkulkEvent.Kind.NOTIFY:
			_trigger(event.name)
		SkulkEvent.Kind.ACTION, SkulkEvent.Kind.LINK_START:
			_trigger(event.detail)
		SkulkEvent.Kind.HURT:
			_trigger("hurt")
		SkulkEvent.Kind.DIE:
			_trigger("dead")


func _add(table: Dictionary[String, Array], node_name: String, entry: Variant) -> void:
	var skulk_name: String = _agent.tree_names.get(node_name, node_name)
	var entries: Array = table.get_or_add(skulk_name.to_lower(), [])
	entries.append(entry)


func _add_states(playback_path: String) -> void:
	var machine: AnimationNode = _tree.tree_root
	for step: String in playback_path.get_base_dir().split("/").slice(1):
		machine = machine.call(&"get_node", step)
	var playback: AnimationNodeStateMachinePlayback = _tree.get(playback_path)
	_resets.append(playback.start.bind(&"Start"))
	for property: Dictionary in machine.get_property_list():
		var path: String = property.name
		if path.begins_with("states/") and path.ends_with("/node"):
			var state: String = path.get_slice("/", 1)
			if state != "Start" and state != "End":
				_add(_triggers, state, playback.travel.bind(state))


func _trigger(name: String) -> void:
	for start: Callable in _triggers.get(name.to_lower(), []):
		if start.is_valid():
			start.call()


func _values() -> Dictionary:
	var own: Vector3 = _agent.get_velocity().rotated(Vector3.UP, -_agent.get_yaw())
	var values: Dictionary = {
		"speed": own.length(),
		"forward": own.z,
		"sideways": -own.x,
		"velocity": Vector2(-own.x, own.z),
		"alertness": float(_agent.get_alertness()),
		"crouched": float(_agent.is_crouched()),
		"dead": float(not _agent.is_alive()),
	}
	var parameters: Dictionary = _agent._native.list_parameters(_agent._handle)
	for name: String in parameters:
		values.get_or_add(name.to_lower(), parameters[name])
	return values


func _set_property(path: String, value: Variant) -> void:
	var type: int = typeof(_tree.get(path))
	if (type == TYPE_VECTOR2) == (value is Vector2):
		_tree.set(path, type_convert(value, type))
