extends SceneTree
# Compiles every script of the project, whose settings make Godot's warnings errors.


func _initialize() -> void:
	var broken: PackedStringArray = []
	var scripts: PackedStringArray = _scripts_under("res://")
	for path: String in scripts:
		var script: GDScript = load(path)
		if not script or (script.get_instance_base_type().is_empty()):
			broken.append(path)
	print("Checked %d scripts. Broken: %s" % [scripts.size(), broken])
	quit(1 if broken else 0)


func _scripts_under(folder: String) -> PackedStringArray:
	var found: PackedStringArray = []
	for file: String in DirAccess.get_files_at(folder):
		if file.get_extension() == "gd":
			found.append(folder.path_join(file))
	for inner: String in DirAccess.get_directories_at(folder):
		found.append_array(_scripts_under(folder.path_join(inner)))
	return found
