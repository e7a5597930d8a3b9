@tool
extends RefCounted
# One run of Skulk's command line. No shell sees its arguments.

const Program = preload("program.gd")
const Problem = preload("problem.gd")
const SETTING: String = "skulk/program"
const NOT_FOUND: String = (
	"Skulk is not installed where Godot can find it. Install it, or choose its program \"skulk\" in "
	+ "Editor > Editor Settings > Skulk."
)

var has_succeeded: bool = false

var _pid: int = -1
var _pipes: Array[FileAccess] = []
var _bytes: Array[PackedByteArray] = [PackedByteArray(), PackedByteArray()]


# The full path of skulk, or "".
static func path() -> String:
	var chosen: Variant = null
	if Engine.is_editor_hint() and EditorInterface.get_editor_settings().has_setting(SETTING):
		chosen = EditorInterface.get_editor_settings().get_setting(SETTING)
	if chosen:
		return chosen if FileAccess.file_exists(chosen) else ""
	# Where Skulk's installers put it may not be on the PATH.
	var is_windows: bool = OS.has_feature("windows")
	var folders: PackedStringArray = OS.get_environment("PATH").split(";" if is_windows else ":", false)
	if is_windows:
		folders.append(OS.get_environment("LOCALAPPDATA").path_join("Programs/Skulk/bin"))
	else:
		folders.append(OS.get_environment("HOME").path_join(".local/bin"))
	for folder: String in folders:
		var program: String = _program_in(folder, "skulk")
		if folder.is_absolute_path() and FileAccess.file_exists(program):
			return program
	return ""


static func start(arguments: PackedStringArray) -> Program:
	var program: Program = Program.new()
	var process: Dictionary = OS.execute_with_pipe(path(), arguments, false) if path() else {}
	if process:
		program._pid = process.pid
		program._pipes = [process.stdio, process.stderr]
	else:
		program._bytes[1] = NOT_FOUND.to_utf8_buffer()
	return program


static func run(arguments: PackedStringArray) -> Program:
	var program: Program = start(arguments)
	program.wait()
	return program


# Gives its process id, or -1.
static func open_editor(arguments: PackedStringArray) -> int:
	var editor: String = _program_in(path().get_base_dir(), "skulk-editor")
	return OS.create_process(editor, arguments) if path() and FileAccess.file_exists(editor) else -1


static func _program_in(folder: String, name: String) -> String:
	return folder.path_join(name + (".exe" if OS.has_feature("windows") else ""))


func is_running() -> bool:
	if _pid < 0:
		return false
	var runs_on: bool = OS.is_process_running(_pid)
	for index: int in _pipes.size():
		var chunk: PackedByteArray = _pipes[index].get_buffer(1 << 16)
		while chunk:
			_bytes[index].append_array(chunk)
			chunk = _pipes[index].get_buffer(1 << 16)
	if not runs_on:
		has_succeeded = OS.get_process_exit_code(_pid) == 0
		_pid = -1
		_pipes.clear()
	return runs_on


func wait() -> void:
	while is_running():
		OS.delay_msec(2)


func cancel() -> void:
	if is_running():
		OS.kill(_pid)
		_pid = -1


func output() -> String:
	return _bytes[0].get_string_from_utf8()


func problems() -> Array[Problem]:
	var found: Array[Problem] = []
	for line: String in _bytes[1].get_string_from_utf8().split("\n", false):
		found.append(Problem.parse(line))
	if not has_succeeded and not found.any(Problem.is_an_error):
		found.append(Problem.new("Skulk's program stopped without saying why."))
	return found
