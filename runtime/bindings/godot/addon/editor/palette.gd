@tool
extends RefCounted
# Declares the project's SkulkAction and SkulkCondition scripts to Skulk.

const NodeScript = preload("../internal/node_script.gd")
const Files = preload("files.gd")
const Problem = preload("problem.gd")
const Program = preload("program.gd")
const FILE: String = "behaviours/godot-nodes.xml"
const TYPES: Dictionary[int, String] = {
	TYPE_NIL: "BT::Any",
	TYPE_BOOL: "bool",
	TYPE_INT: "int",
	TYPE_FLOAT: "double",
	TYPE_STRING: "std::string",
	TYPE_STRING_NAME: "std::string",
	TYPE_VECTOR3: "Place",
	TYPE_VECTOR2I: "Place",
}

var _built_in: PackedStringArray = []


func update() -> Array[Problem]:
	var scripts: Dictionary[String, NodeScript] = NodeScript.find_all()
	if scripts.is_empty() and Files.read(FILE).is_empty():
		return []
	scripts.sort()
	var problems: Array[Problem] = []
	var lines: PackedStringArray = [
		"<!-- Godot writes this file, from the scripts that extend SkulkAction and SkulkCondition. -->",
		'<root BTCPP_format="4">',
		"  <TreeNodesModel>",
	]
	for each: NodeScript in scripts.values():
		if not each.load_source():
			# Dropping its node would break every tree that uses it.
			return [Problem.new("Skulk's palette is not updated until this script's errors are mended", each.path, 1, false)]
		if _is_built_in(each.id):
			var clash: String = "Skulk has a node of its own called %s; give this script another class_name"
			problems.append(Problem.new(clash % each.id, each.path, _line_of(each, "class_name") + 1))
		else:
			lines.append_array(_declaration(each, problems))
	lines.append_array(["  </TreeNodesModel>", "</root>\n"])
	problems.append_array(Files.write(FILE, "\n".join(lines).to_utf8_buffer()))
	return problems


# A warning for a script that would be a node, if only it had a name.
static func about_unnamed(script: Script) -> Array[Problem]:
	var base: Script = script.get_base_script()
	if script.get_global_name() or (base != SkulkAction and base != SkulkCondition):
		return []
	return [Problem.new("give this script a class_name, so that it appears in Skulk's palette", script.resource_path, 1, false)]


func _is_built_in(id: String) -> bool:
	if _built_in.is_empty():
		var nodes: String = Program.run(["reference"]).output().get_slice("\n## Tree nodes", 1).get_slice("\n## ", 0)
		for heading: RegExMatch in RegEx.create_from_string("(?m)^### (\\w+)").search_all(nodes):
			_built_in.append(heading.get_string(1))
	return id in _built_in


func _declaration(each: NodeScript, problems: Array[Problem]) -> PackedStringArray:
	var tag: String = "Condition" if each.is_condition else "Action"
	var lines: PackedStringArray = ["    " + Files.element(tag, {"ID": each.id}, ">")]
	for port: NodeScript.Port in each.ports:
		var line: int = _line_of(each, "var\\s+%s\\b" % port.name)
		if not TYPES.has(port.type):
			var advice: String = "%s is no port; use bool, int, float, String, Vector3 or SkulkAgent, or do not export it"
			problems.append(Problem.new(advice % port.name, each.path, line + 1, false))
			continue
		var attributes: Dictionary = {"name": port.name, "type": TYPES[port.type]}
		var initial: Variant = each.source.get_property_default_value(port.name)
		if not port.is_output and initial != null and (initial or port.type in [TYPE_BOOL, TYPE_INT, TYPE_FLOAT]):
			# In full, since the tree's value replaces the script's own.
			attributes["default"] = str(initial) if initial is float else initial
		var kind: String = "output_port" if port.is_output else "input_port"
		lines.append("      %s%s</%s>" % [Files.element(kind, attributes, ">"), _help_above(each, line).xml_escape(), kind])
	lines.append("    </%s>" % tag)
	return lines


# From 0. It is 0 too for what a base script declares.
static func _line_of(each: NodeScript, pattern: String) -> int:
	var found: RegExMatch = RegEx.create_from_string("(?m)^[^#\\s].*?%s|^%s" % [pattern, pattern]).search(each.source.source_code)
	return each.source.source_code.left(found.get_start()).count("\n") if found else 0


static func _help_above(each: NodeScript, line: int) -> String:
	var lines: PackedStringArray = each.source.source_code.split("\n")
	var words: PackedStringArray = []
	if "##" in lines[line] and line > 0:
		words.append(lines[line].get_slice("##", 1).strip_edges())
	for above: int in range(line - 1, -1, -1):
		if not lines[above].begins_with("##"):
			break
		words.insert(0, lines[above].trim_prefix("##").strip_edges())
	return " ".join(words)
