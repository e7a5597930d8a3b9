@tool
extends RefCounted
# What the Skulk menu does to the scene that is being edited.

const Project = preload("../internal/project.gd")
const Shapes = preload("../internal/shapes.gd")
const BlockoutScene = preload("blockout_scene.gd")
const CharacterScene = preload("character_scene.gd")
const Files = preload("files.gd")
const LevelExport = preload("level_export.gd")
const Packer = preload("packer.gd")
const Problem = preload("problem.gd")
const Program = preload("program.gd")
const SceneSender = preload("scene_sender.gd")
const CHARACTERS: String = "res://characters"

var _packer: Packer
var _undo: EditorUndoRedoManager
var _editor_pid: int = -1


func _init(packer: Packer, undo: EditorUndoRedoManager) -> void:
	_packer = packer
	_undo = undo


func send() -> Array[Problem]:
	var scene: Node = EditorInterface.get_edited_scene_root()
	if not scene or scene.scene_file_path.is_empty():
		return [Problem.new("Save the scene first. The Skulk level is named after its file.")]
	if Program.path().is_empty():
		return [Problem.new(Program.NOT_FOUND)]
	var world: SkulkWorld = _world_in(scene)
	if world and world._scene() != scene:
		return [Problem.new("This scene's SkulkWorld belongs to %s. Send that scene." % world._scene().scene_file_path)]
	if not world or world.level.is_empty():
		_undo.create_action("Send to Skulk", UndoRedo.MERGE_DISABLE, scene)
		world = world if world else _add(scene, SkulkWorld.new(), "SkulkWorld")
		_undo.add_do_property(world, &"level", scene.scene_file_path.get_file().get_basename())
		_undo.add_undo_property(world, &"level", "")
		_undo.commit_action()
	var problems: Array[Problem] = _send(scene, world)
	return problems if problems else open_level()


func _send(scene: Node, world: SkulkWorld) -> Array[Problem]:
	EditorInterface.save_scene()
	var problems: Array[Problem] = SceneSender.send(world, scene.scene_file_path)
	_packer.note_sent(scene.scene_file_path)
	_packer.note_sources()
	if problems.any(Problem.is_an_error):
		return problems
	_packer.report(scene.scene_file_path, problems)
	_say("Sent to the Skulk level \"%s\"." % world.level)
	return []


func open_level() -> Array[Problem]:
	var world: SkulkWorld = _world_in(EditorInterface.get_edited_scene_root())
	return open_file("levels/%s.level" % world.level if world and world.level else "")


# `file` is a path in the Skulk project, or "".
func open_file(file: String) -> Array[Problem]:
	if not Project.exists():
		return [Problem.new("There is no Skulk project at %s. Press Send to Skulk to make one." % Project.folder())]
	if _editor_pid > 0 and OS.is_process_running(_editor_pid):
		_say("Skulk is open already, in its own window.")
		return []
	_editor_pid = Program.open_editor([Files.project_on_disk(), "--open=" + file] if file else [Files.project_on_disk()])
	if _editor_pid < 0:
		return [Problem.new("There is no skulk-editor beside the program skulk. " + Program.NOT_FOUND)]
	return []


func bring_level() -> Array[Problem]:
	var scene: Node = EditorInterface.get_edited_scene_root()
	var world: SkulkWorld = _world_in(scene)
	if not scene or scene.scene_file_path.is_empty():
		return [Problem.new("Save the scene first. The level's own scene is put beside it.")]
	var wanted: String = world.level if world and world.level else _level_for(scene)
	if wanted.is_empty():
		return [Problem.new("Which level? Add a SkulkWorld to this scene, choose its Level, and try again.")]
	var level: LevelExport = LevelExport.new(wanted)
	if level.problems:
		return level.problems
	var path: String = scene.scene_file_path.get_base_dir().path_join("%s_from_skulk.tscn" % level.markup.level)
	var problems: Array[Problem] = _save(BlockoutScene.new(level).root, path)
	if problems:
		return problems
	_say("Wrote %s." % path)
	if Shapes.with_descendants(scene).any(func(node: Node) -> bool: return node.scene_file_path == path):
		# Loading the scene again is the only way to renew its instances.
		EditorInterface.save_scene()
		EditorInterface.reload_scene_from_path(scene.scene_file_path)
		return []
	_undo.create_action("Bring in the Skulk level", UndoRedo.MERGE_DISABLE, scene)
	world = world if world else _add(scene, SkulkWorld.new(), "SkulkWorld")
	_undo.add_do_property(world, &"level", wanted)
	_undo.add_undo_property(world, &"level", world.level)
	for old: Node in scene.get_children():
		if old.scene_file_path.ends_with("_from_skulk.tscn"):
			_undo.add_do_method(scene, &"remove_child", old)
			_undo.add_undo_method(scene, &"add_child", old, true)
			_undo.add_undo_property(old, &"owner", scene)
			_undo.add_undo_reference(old)
	_add(scene, (load(path) as PackedScene).instantiate(PackedScene.GEN_EDIT_STATE_INSTANCE), "FromSkulk")
	_undo.commit_action()
	# The level may need this scene's player, and its other agents.
	if Shapes.with_descendants(scene).any(func(node: Node) -> bool: return node is SkulkAgent):
		return _send(scene, world)
	return []


func make_characters() -> Array[Problem]:
	var world: SkulkWorld = _world_in(EditorInterface.get_edited_scene_root())
	if not world:
		return [Problem.new("This scene has no SkulkWorld. Press Send to Skulk first.")]
	var level: LevelExport = LevelExport.new(world.level)
	if level.problems:
		return level.problems
	var scenes: Dictionary[String, PackedScene] = world.archetypes.duplicate()
	for node: Node in Shapes.with_descendants(EditorInterface.get_edited_scene_root()):
		var agent: SkulkAgent = node as SkulkAgent
		if agent and agent.archetype and not scenes.get(agent.archetype) and agent.body and agent.body.owner and agent.body.scene_file_path:
			scenes[agent.archetype] = load(agent.body.scene_file_path)
	var problems: Array[Problem] = []
	for row: Dictionary in CharacterScene.rows_in_use(level.markup):
		var path: String = CHARACTERS.path_join((row.id as String).validate_filename() + ".scn")
		if not scenes.get(row.id) and not FileAccess.file_exists(path):
			problems.append_array(_save(CharacterScene.build(row), path))
		if not scenes.get(row.id) and FileAccess.file_exists(path):
			scenes[row.id] = load(path)
	if scenes == world.archetypes:
		_say("Every archetype that the saved level uses has a scene already.")
		return problems
	_undo.create_action("Make scenes for Skulk's archetypes", UndoRedo.MERGE_DISABLE, world)
	_undo.add_do_property(world, &"archetypes", scenes)
	_undo.add_undo_property(world, &"archetypes", world.archetypes)
	_undo.commit_action()
	_say("The archetypes' scenes are in %s." % CHARACTERS)
	return problems


# The level that is named after the scene, or else the only one that no scene sends.
func _level_for(scene: Node) -> String:
	var folder: String = Files.project_on_disk().path_join("levels")
	var sent: Dictionary[String, String] = SceneSender.sources()
	var free: PackedStringArray = []
	for file: String in DirAccess.get_files_at(folder) if Project.exists() else PackedStringArray():
		if file.get_extension() == "level" and not sent.has(file.get_basename()):
			free.append(file.get_basename())
	var namesake: String = scene.scene_file_path.get_file().get_basename()
	return namesake if namesake in free else (free[0] if free.size() == 1 else "")


func _world_in(scene: Node) -> SkulkWorld:
	for node: Node in Shapes.with_descendants(scene) if scene else []:
		if node is SkulkWorld:
			return node
	return null


# As part of the undo step that is being made.
func _add(scene: Node, node: Node, name: String) -> Node:
	node.name = name
	_undo.add_do_method(scene, &"add_child", node, true)
	_undo.add_do_property(node, &"owner", scene)
	_undo.add_do_reference(node)
	_undo.add_undo_method(scene, &"remove_child", node)
	return node


# Frees the nodes.
func _save(root: Node, path: String) -> Array[Problem]:
	for node: Node in root.find_children("*", "", true, false):
		node.owner = root
	var packed: PackedScene = PackedScene.new()
	packed.pack(root)
	root.free()
	DirAccess.make_dir_recursive_absolute(path.get_base_dir())
	var error: Error = ResourceSaver.save(packed, path, ResourceSaver.FLAG_COMPRESS)
	if error != OK:
		return [Problem.new("it cannot be saved: " + error_string(error), path)]
	packed.take_over_path(path)
	EditorInterface.get_resource_filesystem().scan()
	return []


func _say(message: String) -> void:
	EditorInterface.get_editor_toaster().push_toast(message)
