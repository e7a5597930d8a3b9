@tool
extends RefCounted
# An error or a warning, with its file and line.

const Problem = preload("problem.gd")

var message: String
# A res:// path, or "".
var file: String
var line: int
var is_error: bool


static func parse(text: String) -> Problem:
	var found: RegExMatch = RegEx.create_from_string("^(.+?):(\\d+): (error|warning): (.*)$").search(text)
	if not found:
		return Problem.new(text)
	var path: String = found.get_string(1)
	if path.is_relative_path():
		path = DirAccess.open(".").get_current_dir().path_join(path).simplify_path()
	var words: String = found.get_string(4).replace(
		"declare it in a TreeNodesModel for your game to run", "write a SkulkAction or a SkulkCondition with that class_name"
	)
	return Problem.new(
		words, ProjectSettings.localize_path(path), found.get_string(2).to_int(), found.get_string(3) == "error"
	)


static func is_an_error(problem: Problem) -> bool:
	return problem.is_error


func _init(what: String, in_file: String = "", at_line: int = 1, stops: bool = true) -> void:
	message = what
	file = in_file
	line = at_line
	is_error = stops


func _to_string() -> String:
	return "%s:%d: %s" % [file, line, message] if file else message
