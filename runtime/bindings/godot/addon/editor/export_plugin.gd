@tool
extends EditorExportPlugin
# Puts the pack into an exported game, and leaves the editor's scripts out.

const Packer = preload("packer.gd")
const Problem = preload("problem.gd")

var packer: Packer


func _get_name() -> String:
	# Export plugins run in the order of their names, and Godot's own would first compile the scripts.
	return "A Skulk pack"


func _export_begin(features: PackedStringArray, _is_debug: bool, _path: String, _flags: int) -> void:
	var errors: Array[Problem] = packer.pack_now()
	for error: Problem in errors:
		_fail(str(error))
	if "linux" not in features or "x86_64" not in features:
		_fail("This add-on has no library for that platform, only for Linux on x86-64.")
	if errors.is_empty():
		_add_packs_under("res://")


func _export_file(path: String, _type: String, _features: PackedStringArray) -> void:
	if path.begins_with((get_script() as Script).resource_path.get_base_dir() + "/"):
		skip()


func _fail(message: String) -> void:
	get_export_platform().add_message(EditorExportPlatform.EXPORT_MESSAGE_ERROR, "Skulk", message)
	# A message alone leaves the exit status at 0. A library that cannot be copied fails the export.
	add_shared_object("res://(Skulk reported an error)", [], "")


func _add_packs_under(folder: String) -> void:
	if FileAccess.file_exists(folder.path_join(".gdignore")):
		return
	for file: String in DirAccess.get_files_at(folder):
		if file.get_extension() == "skulkpack":
			add_file(folder.path_join(file), FileAccess.get_file_as_bytes(folder.path_join(file)), false)
	for inner: String in DirAccess.get_directories_at(folder):
		_add_packs_under(folder.path_join(inner))
