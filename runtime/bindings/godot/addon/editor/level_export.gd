@tool
extends RefCounted
# A Skulk level as `skulk export` writes it.

const Files = preload("files.gd")
const Problem = preload("problem.gd")
const Program = preload("program.gd")

var problems: Array[Problem] = []
var markup: Dictionary = {}
var geometry: GLTFState = GLTFState.new()


# A blank level is the start level.
func _init(level: String) -> void:
	var folder: DirAccess = DirAccess.create_temp("skulk")
	var out: String = folder.get_current_dir()
	var name: String = level if level else _start_level()
	var exported: Program = Program.run(
		["export", Files.project_on_disk(), "--level=" + name, "--out=" + out, "--format=json", "--format=glb"]
	)
	if not exported.has_succeeded:
		problems = exported.problems()
		return
	markup = JSON.parse_string(FileAccess.get_file_as_string(out.path_join(name + ".json")))
	GLTFDocument.new().append_from_buffer(FileAccess.get_file_as_bytes(out.path_join(name + ".glb")), "", geometry)


static func _start_level() -> String:
	var parser: XMLParser = XMLParser.new()
	if parser.open(Files.project_on_disk().path_join("project.skulk")) == OK:
		while parser.read() == OK:
			if parser.get_node_type() == XMLParser.NODE_ELEMENT and parser.has_attribute("start"):
				return parser.get_named_attribute_value("start")
	return "main"
