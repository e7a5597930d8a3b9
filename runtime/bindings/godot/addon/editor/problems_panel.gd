@tool
extends VBoxContainer
# The bottom panel that lists the Skulk project's problems.

signal opened(problem: Problem)

const Problem = preload("problem.gd")
const MOST_ROWS: int = 500

var _status: Label = Label.new()
var _list: Tree = Tree.new()
var _shown: String = "?"


func _init() -> void:
	name = "Skulk"
	custom_minimum_size.y = 160 * EditorInterface.get_editor_scale()
	_status.text_overrun_behavior = TextServer.OVERRUN_TRIM_ELLIPSIS
	_list.size_flags_vertical = SIZE_EXPAND_FILL
	_list.hide_root = true
	_list.hide_folding = true
	_list.columns = 2
	_list.select_mode = Tree.SELECT_ROW
	_list.auto_translate_mode = AUTO_TRANSLATE_MODE_DISABLED
	_list.set_column_expand(0, false)
	_list.item_activated.connect(func() -> void: opened.emit(_list.get_selected().get_metadata(0)))
	add_child(_status)
	add_child(_list)


func show_problems(status: String, problems: Array[Problem]) -> void:
	_status.text = status
	if str(problems) == _shown:
		return
	_shown = str(problems)
	_list.clear()
	var root: TreeItem = _list.create_item()
	for problem: Problem in problems.slice(0, MOST_ROWS):
		var row: TreeItem = root.create_child()
		var icon: StringName = &"StatusError" if problem.is_error else &"StatusWarning"
		row.set_icon(0, EditorInterface.get_editor_theme().get_icon(icon, &"EditorIcons"))
		row.set_text(0, "%s:%d" % [problem.file.trim_prefix("res://"), problem.line] if problem.file else "")
		row.set_text_overrun_behavior(0, TextServer.OVERRUN_NO_TRIMMING)
		row.set_text(1, problem.message)
		row.set_autowrap_mode(1, TextServer.AUTOWRAP_WORD_SMART)
		row.set_metadata(0, problem)
