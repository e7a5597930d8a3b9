@tool
extends RefCounted
# Where the Skulk project and its pack lie, and what the editor knows of them.

const FOLDER_SETTING: String = "skulk/project_folder"
const DEFAULT_FOLDER: String = "res://skulk"
# The id of the prefab instance that holds what a scene has sent.
const INSTANCE: String = "godot"

# The editor's plugin keeps these two.
static var is_watched: bool = false
static var errors: PackedStringArray = []


static func folder() -> String:
	var setting: String = ProjectSettings.get_setting(FOLDER_SETTING, DEFAULT_FOLDER)
	return setting.trim_suffix("/")


static func exists() -> bool:
	return FileAccess.file_exists(folder().path_join("project.skulk"))


static func pack_path() -> String:
	return "res://%s.skulkpack" % folder().get_file()


# Its path in the scene, less what an id cannot hold.
static func id_in_prefab(scene: Node, node: Node) -> String:
	var path: String = String(node.name) if node == scene else String(scene.get_path_to(node))
	for letter: String in ["'", "{", "}", "#"]:
		path = path.replace(letter, "_")
	return path
