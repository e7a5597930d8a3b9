extends SceneTree
# Runs the test_ methods of res://*_test.gd whose names hold the argument after "--".

const Fixture = preload("fixture.gd")


# Any error that a test has not said it expects fails that test.
class ErrorLog:
	extends Logger

	var errors: PackedStringArray = []

	func _log_error(
		_function: String, _file: String, _line: int, code: String, rationale: String,
		_notifies: bool, _type: int, _traces: Array[ScriptBacktrace]
	) -> void:
		errors.append(code + rationale)


func _initialize() -> void:
	var logger: ErrorLog = ErrorLog.new()
	OS.add_logger(logger)
	await process_frame
	var filter: String = "".join(OS.get_cmdline_user_args())
	var failed: PackedStringArray = []
	var count: int = 0
	for file: String in DirAccess.get_files_at("res://"):
		var script: GDScript = load(file) if file.ends_with("_test.gd") else null
		for method: Dictionary in script.get_script_method_list() if script else []:
			var test: String = "%s.%s" % [file.get_basename(), method.name]
			if ".test_" in test and (filter.is_empty() or filter in test):
				count += 1
				if not await _passes(script, method.name, test, logger):
					failed.append(test)
	print("%d of %d tests passed. %s" % [count - failed.size(), count, " ".join(failed)])
	OS.remove_logger(logger)
	quit(1 if failed or count == 0 else 0)


func _passes(script: GDScript, method: String, test: String, logger: ErrorLog) -> bool:
	print("-- ", test)
	logger.errors.clear()
	var fixture: Fixture = script.new()
	root.add_child(fixture)
	await fixture.call(method)
	var expected: PackedStringArray = fixture.expected_errors
	var faults: PackedStringArray = fixture.faults
	if fixture.checks == 0:
		faults.append("it checked nothing")
	fixture.queue_free()
	await process_frame
	await process_frame
	for words: String in expected:
		if words not in "\n".join(logger.errors):
			faults.append("no error said: " + words)
	for error: String in logger.errors:
		if not Array(expected).any(func(words: String) -> bool: return words in error):
			faults.append("unexpected error: " + error)
	for fault: String in faults.slice(0, 12):
		print("FAILED ", test, ": ", fault)
	return faults.is_empty()
