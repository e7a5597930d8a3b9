@tool
extends RefCounted
# The Skulk project's files, as the editor writes them.

const Project = preload("../internal/project.gd")
const Program = preload("program.gd")
const Problem = preload("problem.gd")


static func project_on_disk() -> String:
	return ProjectSettings.globalize_path(Project.folder())


# Makes the project, with one empty level, unless it is there.
static func make_project(level: String) -> Array[Problem]:
	if not Project.exists():
		var made: Program = Program.run(["new", project_on_disk(), "--empty=" + level])
		if not made.has_succeeded:
			return made.problems()
	return hide_project()


# Godot would take the tables for translations, and overwrite the .import files of Skulk's models.
static func hide_project() -> Array[Problem]:
	if not Project.exists() or not Project.folder().begins_with("res://") or ".." in Project.folder():
		return []
	return write(".gdignore", PackedByteArray())


# Leaves the file alone if it holds these bytes, so that nothing is packed or reloaded for it.
static func write(path_in_project: String, bytes: PackedByteArray) -> Array[Problem]:
	var path: String = project_on_disk().path_join(path_in_project)
	if FileAccess.file_exists(path) and FileAccess.get_file_as_bytes(path) == bytes:
		return []
	DirAccess.make_dir_recursive_absolute(path.get_base_dir())
	# Skulk's editor must never read half of it.
	var draft: String = path.get_base_dir().path_join(".%s.part" % path.get_file())
	var file: FileAccess = FileAccess.open(draft, FileAccess.WRITE)
	var is_written: bool = file != null and file.store_buffer(bytes)
	if file:
		file.close()
	if is_written and DirAccess.rename_absolute(draft, path) == OK:
		return []
	DirAccess.remove_absolute(draft)
	return [Problem.new("it cannot be written; check the folder's permissions and the disk's space", ProjectSettings.localize_path(path))]


static func read(path_in_project: String) -> String:
	var path: String = project_on_disk().path_join(path_in_project)
	return FileAccess.get_file_as_string(path) if FileAccess.file_exists(path) else ""


static func element(tag: String, attributes: Dictionary, ending: String = "/>") -> String:
	var text: String = "<" + tag
	for name: String in attributes:
		text += ' %s="%s"' % [name, spelled(attributes[name]).xml_escape(true).replace("\n", "&#10;")]
	return text + ending


static func spelled(value: Variant) -> String:
	if value is Vector3:
		return "%s %s %s" % [spelled(value.x), spelled(value.y), spelled(value.z)]
	if value is float:
		return String.num(snappedf(value, 0.0001) + 0.0, 4).trim_suffix(".0")
	if value is Color:
		return "#" + (value as Color).to_html(false)
	return str(value)
