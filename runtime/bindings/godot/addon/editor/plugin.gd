@tool
extends EditorPlugin
# Skulk in Godot's editor: its button, its menu, its panel and its settings.

const Project = preload("../internal/project.gd")
const Commands = preload("commands.gd")
const ExportPlugin = preload("export_plugin.gd")
const ObstacleGizmo = preload("obstacle_gizmo.gd")
const Packer = preload("packer.gd")
const Palette = preload("palette.gd")
const Problem = preload("problem.gd")
const ProblemsPanel = preload("problems_panel.gd")
const Program = preload("program.gd")
# Each command's method, its label and its help.
const MENU: Array[Array] = [
	[&"send", "Send to Skulk", "Saves the scene, sends its collision and markers to a Skulk level, and opens that. Routes and other markup stay."],
	[&"open_level", "Open in Skulk", "Opens this scene's level in Skulk's editor."],
	[&"make_characters", "Make Scenes for the Archetypes", "Makes a scene from each archetype's model, and gives it to the SkulkWorld."],
	[&"bring_level", "Bring In the Skulk Level", "Makes a scene of the blockout, doors, lights, routes and markers that were made in Skulk."],
]

var _packer: Packer
var _commands: Commands
var _exporter: ExportPlugin
var _gizmo: ObstacleGizmo
var _toolbar: HBoxContainer
var _panel: ProblemsPanel
var _dialog: AcceptDialog
var _was_packing: bool = false


func _enter_tree() -> void:
	_declare_settings()
	_packer = Packer.new()
	_packer.changed.connect(_show_problems)
	add_child(_packer)
	_commands = Commands.new(_packer, get_undo_redo())
	_exporter = ExportPlugin.new()
	_exporter.packer = _packer
	add_export_plugin(_exporter)
	_gizmo = ObstacleGizmo.new()
	add_node_3d_gizmo_plugin(_gizmo)
	_panel = ProblemsPanel.new()
	_panel.opened.connect(_open)
	add_control_to_bottom_panel(_panel, "Skulk")
	_dialog = AcceptDialog.new()
	_dialog.title = "Skulk"
	_dialog.dialog_autowrap = true
	EditorInterface.get_base_control().add_child(_dialog)
	_add_commands()
	EditorInterface.get_resource_filesystem().filesystem_changed.connect(_packer.note_sources)
	EditorInterface.get_resource_filesystem().script_classes_updated.connect(_packer.note_sources)
	scene_saved.connect(_packer.note_sources.unbind(1))
	resource_saved.connect(_note_saved)
	Project.is_watched = true
	_was_packing = true
	_show_problems()


func _exit_tree() -> void:
	Project.is_watched = false
	Project.errors = []
	resource_saved.disconnect(_note_saved)
	for command: Array in MENU:
		EditorInterface.get_command_palette().remove_command("skulk/" + command[0])
	remove_tool_menu_item("Skulk")
	remove_control_from_container(CONTAINER_SPATIAL_EDITOR_MENU, _toolbar)
	remove_control_from_bottom_panel(_panel)
	remove_export_plugin(_exporter)
	remove_node_3d_gizmo_plugin(_gizmo)
	for node: Node in [_toolbar, _panel, _dialog, _packer]:
		node.queue_free()


# Before each run. The game must not start with an old pack.
func _build() -> bool:
	var errors: Array[Problem] = _packer.pack_now()
	if errors:
		make_bottom_panel_item_visible(_panel)
	return errors.is_empty()


func _declare_settings() -> void:
	if not ProjectSettings.has_setting(Project.FOLDER_SETTING):
		ProjectSettings.set_setting(Project.FOLDER_SETTING, Project.DEFAULT_FOLDER)
	ProjectSettings.set_initial_value(Project.FOLDER_SETTING, Project.DEFAULT_FOLDER)
	ProjectSettings.set_as_basic(Project.FOLDER_SETTING, true)
	var settings: EditorSettings = EditorInterface.get_editor_settings()
	if not settings.has_setting(Program.SETTING):
		settings.set_setting(Program.SETTING, "")
	settings.set_initial_value(Program.SETTING, "", false)
	settings.add_property_info({"name": Program.SETTING, "type": TYPE_STRING, "hint": PROPERTY_HINT_GLOBAL_FILE})


func _add_commands() -> void:
	var button: Button = Button.new()
	button.theme_type_variation = &"FlatButton"
	button.text = MENU[0][1]
	button.tooltip_text = MENU[0][2]
	# From the file itself, since a fresh project has not imported it yet.
	var picture: Image = Image.new()
	var folder: String = (get_script() as Script).resource_path.get_base_dir().get_base_dir()
	picture.load_svg_from_buffer(FileAccess.get_file_as_bytes(folder.path_join("icons/world.svg")), EditorInterface.get_editor_scale())
	button.icon = ImageTexture.create_from_image(picture)
	button.pressed.connect(_run.bind(0))
	var more: MenuButton = MenuButton.new()
	more.icon = EditorInterface.get_editor_theme().get_icon(&"GuiTreeArrowDown", &"EditorIcons")
	more.tooltip_text = "More of Skulk's commands"
	var tools: PopupMenu = PopupMenu.new()
	for menu: PopupMenu in [more.get_popup(), tools]:
		menu.id_pressed.connect(_run)
		for index: int in MENU.size():
			menu.add_item(MENU[index][1], index)
			menu.set_item_tooltip(index, MENU[index][2])
	for index: int in MENU.size():
		EditorInterface.get_command_palette().add_command("Skulk: " + MENU[index][1], "skulk/" + MENU[index][0], _run.bind(index))
	add_tool_submenu_item("Skulk", tools)
	_toolbar = HBoxContainer.new()
	_toolbar.add_child(button)
	_toolbar.add_child(more)
	add_control_to_container(CONTAINER_SPATIAL_EDITOR_MENU, _toolbar)


func _run(index: int) -> void:
	_complain(_commands.call(MENU[index][0]))


func _complain(problems: Array[Problem]) -> void:
	if problems:
		_dialog.dialog_text = "\n".join(problems.slice(0, 8))
		_dialog.popup_centered(Vector2i(Vector2(560, 0) * EditorInterface.get_editor_scale()))


func _note_saved(resource: Resource) -> void:
	_packer.note_sources()
	if resource is Script:
		_packer.report(resource.resource_path, Palette.about_unnamed(resource))


func _open(problem: Problem) -> void:
	var in_project: String = ProjectSettings.localize_path(ProjectSettings.globalize_path(Project.folder()).simplify_path()) + "/"
	if problem.file.begins_with(in_project):
		_complain(_commands.open_file(problem.file.trim_prefix(in_project)))
	elif problem.file.get_extension() == "gd":
		EditorInterface.set_main_screen_editor("Script")
		EditorInterface.edit_script(load(problem.file), problem.line)
	elif problem.file.get_extension() in ["tscn", "scn"]:
		EditorInterface.open_scene_from_path(problem.file)


func _show_problems() -> void:
	var problems: Array[Problem] = _packer.problems()
	var errors: PackedStringArray = problems.filter(Problem.is_an_error)
	var status: String = "No problems. %s is packed whenever it is saved." % Project.folder()
	if not Project.exists():
		status = "There is no Skulk project yet. Open a level's scene, and press Send to Skulk above the 3D view."
	elif _packer.stage == Packer.Stage.PACKING:
		status = "Packing %s..." % Project.folder()
	elif problems:
		status = "Errors: %d. Warnings: %d. Double-click one to open its file." % [errors.size(), problems.size() - errors.size()]
	_panel.show_problems(status, problems)
	for error: String in errors:
		if error not in Project.errors:
			printerr("Skulk: ", error)
	var has_packed: bool = _was_packing and _packer.stage != Packer.Stage.PACKING
	_was_packing = _packer.stage == Packer.Stage.PACKING
	Project.errors = errors
	get_tree().call_group(SkulkWorld._GROUP, &"_refresh_in_editor" if has_packed else &"update_configuration_warnings")
