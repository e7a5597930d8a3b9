@tool
extends RefCounted
# A script that extends SkulkAction or SkulkCondition, with its ports.

const NodeScript = preload("node_script.gd")
const OUTPUT_GROUP: String = "Outputs"


class Port:
	var name: String
	# TYPE_VECTOR2I stands for an agent, as it does in SkulkNative, and TYPE_MAX for a type that no port has.
	var type: int
	var is_output: bool


var id: String
var path: String
var is_condition: bool
var source: GDScript
var ports: Array[Port] = []


# All of the project's, by class name. None is loaded yet.
static func find_all() -> Dictionary[String, NodeScript]:
	var classes: Dictionary[String, Dictionary] = {}
	for entry: Dictionary in ProjectSettings.get_global_class_list():
		classes[String(entry["class"])] = entry
	var found: Dictionary[String, NodeScript] = {}
	for name: String in classes:
		var base: String = classes[name].base
		while classes.has(base) and base != "SkulkAction" and base != "SkulkCondition":
			base = classes[base].base
		if classes.has(base) and not classes[name].get("is_abstract", false):
			var each: NodeScript = NodeScript.new()
			each.id = name
			each.path = classes[name].path
			each.is_condition = base == "SkulkCondition"
			found[name] = each
	return found


# False if the script has errors.
func load_source() -> bool:
	if source:
		return true
	var loaded: GDScript = load(path) as GDScript
	if not loaded or not loaded.get_base_script() or loaded.get_instance_base_type().is_empty():
		return false
	source = loaded
	var is_output: bool = false
	for property: Dictionary in source.get_script_property_list():
		var usage: int = property.usage
		if usage & (PROPERTY_USAGE_GROUP | PROPERTY_USAGE_CATEGORY):
			is_output = property.name == OUTPUT_GROUP
		elif usage & PROPERTY_USAGE_SCRIPT_VARIABLE and usage & PROPERTY_USAGE_EDITOR:
			var port: Port = Port.new()
			port.name = property.name
			port.type = _port_type(property)
			port.is_output = is_output
			ports.append(port)
	return true


static func _port_type(property: Dictionary) -> int:
	if property.type == TYPE_OBJECT and property.hint_string == "SkulkAgent":
		return TYPE_VECTOR2I
	var plain: Array[int] = [TYPE_NIL, TYPE_BOOL, TYPE_INT, TYPE_FLOAT, TYPE_STRING, TYPE_STRING_NAME, TYPE_VECTOR3]
	return property.type if property.type in plain else TYPE_MAX
