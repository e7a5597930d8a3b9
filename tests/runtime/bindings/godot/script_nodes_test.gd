extends "fixture.gd"

const Problem = preload("res://addons/skulk/editor/problem.gd")
const SMITH: String = """<agent id="smith" archetype="guard"/><player id="hero" position="0 0 -25"/>
<marker id="anvil" position="1 0 2"/><route id="beat"><point position="0 0 0"/><point position="1 0 0"/></route>"""
const FORGING: String = """<ReactiveFallback><IsRaining/><Sequence>
<Forge blows="2" anvil="anvil" customer="hero" made="{item}" smith="{maker}"/><Sleep msec="60000"/></Sequence></ReactiveFallback>"""
const STARTED: Array = ["start", 2, Vector3(1, 0, 2), "hero", "iron", 100.0]


func _ready() -> void:
	Forge.history.clear()
	IsRaining.rain = 0.0


func test_scripts_are_declared_with_their_ports_and_help() -> void:
	write("levels/main.level", '<level version="1"/>')
	var problems: Array[Problem] = Palette.new().update()
	same(str(problems), "[res://nodes/forge.gd:12: colour is no port; use bool, int, float, String, Vector3 or SkulkAgent, or do not export it]")
	var declared: String = Files.read(Palette.FILE)
	for line: String in [
		'<Condition ID="IsRaining">',
		'<input_port name="blows" type="int" default="3">How many blows it takes. Less than 1 &amp; "more" are &lt;wrong&gt;.<',
		'<input_port name="heat" type="double" default="0.00001"><',
		'<input_port name="customer" type="Place"><',
		'<output_port name="made" type="std::string"><',
	]:
		check(line in declared, line + declared)
	same(Program.run(["check", Files.project_on_disk()]).problems(), [])


func test_an_action_reads_ports_asks_the_world_awaits_and_writes_keys() -> void:
	write_tree(FORGING)
	start(SMITH)
	await run(0.7)
	var smith: SkulkAgent = world.find_agent("smith")
	same([Forge.history, smith.get_key("item"), smith.get_attribute("health")], [[STARTED, "blow"], null, 99.0])
	await run(0.7)
	same([smith.get_key("item"), smith.get_key("maker"), smith.get_child_count(true)], ["beat", smith, 0])


func test_a_halted_action_is_told_and_does_not_go_on() -> void:
	write_tree(FORGING)
	start(SMITH)
	await run(0.3)
	IsRaining.rain = 1.0
	await run(2)
	same(Forge.history, [STARTED, "halt"])
	IsRaining.rain = 0.0
	await run(0.3)
	world.find_agent("smith").change_attribute("health", -1000)
	await run(2)
	same(Forge.history.slice(3), ["halt"])


func test_a_conditions_port_does_not_leak_to_its_next_use() -> void:
	IsRaining.rain = 0.2
	write_tree('<Sequence><IsRaining least="0.1"/><Inverter><IsRaining/></Inverter><Script code="done := 1"/></Sequence>')
	start(SMITH)
	await run(0.3)
	same(world.find_agent("smith").get_key("done"), 1.0)


func test_an_action_starts_again_after_a_restore() -> void:
	write_tree(FORGING)
	start(SMITH)
	await run(0.3)
	world.restore_state(world.save_state())
	await run(1.5)
	same(Forge.history.map(func(entry: Variant) -> String: return entry[0] if entry is Array else entry), ["start", "halt", "start", "blow", "blow"])
	same(world.find_agent("smith").get_key("item"), "beat")


func test_a_script_error_fails_the_action_and_the_game_goes_on() -> void:
	expected_errors = ["Out of bounds get index '3'"]
	for how: String in ["now", "later"]:
		write_tree('<Fallback><Blunder how="%s"/><Sequence><Script code="failed := 1"/><Sleep msec="60000"/></Sequence></Fallback>' % how)
		start(SMITH)
		await run(0.5)
		check(world.find_agent("smith").get_key("failed") == 1.0, how)


func test_an_action_may_end_its_own_agent_or_the_level() -> void:
	for how: String in ["free", "remove", "restart"]:
		write_tree('<Sequence><Sleep msec="200"/><Blunder how="%s"/></Sequence>' % how)
		start(SMITH)
		await run(1)
		check(world.get_step() < 30 if how == "restart" else world.get_agents().size() == 1, how)


func test_a_node_without_a_script_keeps_the_level_from_starting() -> void:
	expected_errors = ["the level's trees use 'Ring', which the game does not supply"]
	write_tree("<Ring/>")
	write(Palette.FILE, '<root BTCPP_format="4"><TreeNodesModel><Action ID="Ring"/></TreeNodesModel></root>')
	write("levels/main.level", '<level version="1">%s%s</level>' % [GROUND, SMITH])
	pack()
	same(world.start(), false)
