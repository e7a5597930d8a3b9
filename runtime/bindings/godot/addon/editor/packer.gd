@tool
extends Node
# Keeps the pack as new as the scenes, the scripts and the Skulk project.

signal changed

const Project = preload("../internal/project.gd")
const Files = preload("files.gd")
const Palette = preload("palette.gd")
const Problem = preload("problem.gd")
const Program = preload("program.gd")
const SceneSender = preload("scene_sender.gd")

enum Stage { IDLE, PACKING, CHECKING }

var stage: Stage = Stage.IDLE

# By what found them: a scene's or a script's path, "palette", "pack" or "check".
var _problems: Dictionary[String, Array] = {}
var _program: Program
var _palette: Palette = Palette.new()
var _packed: int = 0
var _sent: Dictionary[String, int] = {}
var _digests: Dictionary[String, String] = {}
var _fresh: Dictionary[String, bool] = {}
var _have_sources_changed: bool = true
var _next_look_msec: int = 0


func _process(_delta: float) -> void:
	if _program and not _program.is_running():
		_finish()
	if Time.get_ticks_msec() >= _next_look_msec and not _is_importing():
		_next_look_msec = Time.get_ticks_msec() + 500
		look()


func _exit_tree() -> void:
	if _program:
		_program.cancel()


func problems() -> Array[Problem]:
	var by_text: Dictionary[String, Problem] = {}
	for found: Array in _problems.values():
		for problem: Problem in found:
			by_text.get_or_add(str(problem), problem)
	var all: Array[Problem] = []
	all.assign(by_text.values().filter(Problem.is_an_error))
	all.append_array(by_text.values().filter(func(each: Problem) -> bool: return not each.is_error))
	return all


func report(finder: String, found: Array[Problem]) -> void:
	if str(_problems.get(finder, [])) != str(found):
		_problems[finder] = found
		changed.emit()


# A scene or a script has been saved or imported.
func note_sources() -> void:
	_have_sources_changed = true


func note_sent(scene_file: String) -> void:
	_sent[scene_file] = _times_of_scene(scene_file, {}).hash()


# Starts packing if anything has changed.
func look() -> void:
	if not Project.exists():
		return
	if _have_sources_changed:
		_have_sources_changed = false
		_follow_sources()
	var signature: int = [Program.path(), Project.folder(), _times_under(Files.project_on_disk())].hash()
	if signature == _packed and (stage == Stage.PACKING or _has_pack_or_reason()):
		return
	_packed = signature
	report("folder", Files.hide_project())
	if Program.path():
		_start(Stage.PACKING, ["pack", Files.project_on_disk(), "--out=" + ProjectSettings.globalize_path(Project.pack_path())])
	else:
		# A teammate without Skulk plays the pack that was committed.
		report("pack", [Problem.new(Program.NOT_FOUND, "", 1, not FileAccess.file_exists(Project.pack_path()))])


# For a run or an export. Gives the errors that keep the pack from being current.
func pack_now() -> Array[Problem]:
	note_sources()
	look()
	if stage == Stage.PACKING:
		_program.wait()
		_finish()
	var errors: Array[Problem] = []
	var found: Array = _problems.get("pack", []) if Project.exists() else []
	errors.assign(found.filter(Problem.is_an_error))
	return errors


func _is_importing() -> bool:
	return Engine.is_editor_hint() and EditorInterface.get_resource_filesystem().is_scanning()


func _has_pack_or_reason() -> bool:
	var found: Array = _problems.get("pack", [])
	return FileAccess.file_exists(Project.pack_path()) or found.any(Problem.is_an_error)


func _start(next: Stage, arguments: PackedStringArray) -> void:
	if _program:
		_program.cancel()
	_program = Program.start(arguments)
	stage = next
	changed.emit()


func _finish() -> void:
	var done: Program = _program
	var was_packing: bool = stage == Stage.PACKING
	_program = null
	stage = Stage.IDLE
	_problems["pack" if was_packing else "check"] = done.problems()
	if was_packing:
		# It also finds what lies off the navmesh or out of reach.
		_start(Stage.CHECKING, ["check", Files.project_on_disk()])
	else:
		changed.emit()


func _follow_sources() -> void:
	report("palette", _palette.update())
	var sources: Dictionary[String, String] = SceneSender.sources()
	for finder: String in _problems.keys():
		if finder.begins_with("res://") and not FileAccess.file_exists(finder):
			report(finder, [])
	var orphans: Array[Problem] = []
	for level: String in sources:
		var scene_file: String = sources[level]
		var known: Variant = _sent.get(scene_file)
		note_sent(scene_file)
		if not FileAccess.file_exists(scene_file):
			orphans.append(SceneSender.unsent(level, "%s has gone" % scene_file))
		elif known != _sent[scene_file]:
			report(scene_file, SceneSender.send_file(scene_file, level, self))
	report("orphans", orphans)


# Of a scene and all the scenes, meshes and shapes that it uses.
func _times_of_scene(path: String, times: Dictionary) -> Dictionary:
	if times.has(path) or path.get_extension() == "gd" or not FileAccess.file_exists(path):
		return times
	times[path] = [_time_of(path), _time_of(path + ".import")]
	for dependency: String in ResourceLoader.get_dependencies(path):
		_times_of_scene(dependency.rsplit("::", true, 1)[-1], times)
	return times


func _times_under(folder: String) -> Array:
	var times: Array = []
	for file: String in DirAccess.get_files_at(folder):
		if file.get_extension() not in ["skulkpack", "recording"]:
			times.append([file, _time_of(folder.path_join(file))])
	for inner: String in DirAccess.get_directories_at(folder):
		times.append([inner, _times_under(folder.path_join(inner))])
	return times


# Godot gives whole seconds, so a file that was seen while fresh is known by its contents too.
func _time_of(path: String) -> Array:
	var time: int = FileAccess.get_modified_time(path) if FileAccess.file_exists(path) else 0
	var is_fresh: bool = absf(Time.get_unix_time_from_system() - time) < 2.0
	if is_fresh or _fresh.has(path):
		_digests[path] = FileAccess.get_md5(path)
	if is_fresh:
		_fresh[path] = true
	else:
		_fresh.erase(path)
	return [time, _digests.get(path, "")]
