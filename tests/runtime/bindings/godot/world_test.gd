extends "fixture.gd"

const BlockoutScene = preload("res://addons/skulk/editor/blockout_scene.gd")
const LevelExport = preload("res://addons/skulk/editor/level_export.gd")


# With a node for every agent and object, and through the engine's own frames.
func test_every_sample_reaches_the_hash_of_skulk_play() -> void:
	var projects: Array = Array(DirAccess.get_directories_at(sample(""))) + ["host/project", "godot/skulk"]
	var played: int = 0
	add(self, SkulkCamera.new())
	for project: String in projects.map(sample):
		if not FileAccess.file_exists(project.path_join("project.skulk")):
			continue
		ProjectSettings.set_setting(Project.FOLDER_SETTING, project)
		pack()
		var blockout: Node = add(self, BlockoutScene.new(LevelExport.new("")).root)
		check(world.start(), project)
		await until(func() -> bool: return world.get_step() >= 3600, 61)
		var seconds: String = String.num(world.get_step() / 60.0, 9)
		var report: Dictionary = JSON.parse_string(Program.run(["play", project, "--seconds", seconds, "--json"]).output())
		same(world.get_step(), report.steps)
		same(world.get_hash(), report.hash)
		print("   %s: %s after %d steps, with %d agents" % [project, world.get_hash(), world.get_step(), world.get_agents().size()])
		played += 1
		blockout.free()
	check(played >= 10, played)


func test_a_missing_damaged_or_wrong_pack_is_an_error_and_nothing_runs() -> void:
	expected_errors = ["there is no pack at res://skulk.skulkpack", "no level 'mian'; did you mean 'main'", "skulk.skulkpack: "]
	same(world.start(), false)
	start(BEAT)
	world.level = "mian"
	same(world.start(), false)
	world.level = ""
	var bytes: PackedByteArray = FileAccess.get_file_as_bytes(Project.pack_path())
	for length: int in [0, 7, bytes.size() - 1]:
		FileAccess.open(Project.pack_path(), FileAccess.WRITE).store_buffer(bytes.slice(0, length))
		same(world.start(), false)
	await run(0.1)
	same([world.is_running(), world.get_agents(), world.find_agent("sentry"), world.get_player()], [false, [], null, null])
	same([world.spawn("guard", Vector3.ZERO), world.make_noise(Vector3.ZERO, 5), world.get_step()], [null, false, 0])
	same(world.find_path(Vector3.ZERO, Vector3.ONE), PackedVector3Array())
	same(world.get_child_count(), 0)


func test_an_archetypes_scene_is_spawned_moved_and_freed() -> void:
	var figure: Node3D = Node3D.new()
	figure.scale = Vector3.ONE * 2
	world.archetypes["guard"] = packed_scene(figure)
	var spawned: Array = listen(world.agent_spawned)
	var deaths: Array = listen(world.agent_died)
	start(BEAT)
	await run(2)
	var sentry: SkulkAgent = world.find_agent("sentry")
	same(spawned, [[sentry]])
	var body: Node3D = sentry.body
	same(body, world.get_node("sentry"))
	near(body.global_position, sentry.get_position(), 0.1)
	check(body.global_position.x > -5, body.global_position)
	near(body.global_basis.z, Vector3(2, 0, 0), 0.01)

	var rat: SkulkAgent = world.spawn("rat", Vector3(5, 0, 5))
	check(rat.body is MeshInstance3D)
	var hurts: Array = listen(sentry.hurt)
	sentry.change_attribute("health", -1000, rat)
	await run(0.1)
	same(hurts, [["health", rat]])
	same(deaths, [[sentry, rat]])
	same([sentry.is_alive(), sentry.send_event("x"), sentry.teleport(Vector3.ZERO)], [false, false, false])
	var id: int = body.get_instance_id()
	await until(func() -> bool: return not is_instance_id_valid(id), 60)


func test_freeing_a_body_removes_its_agent() -> void:
	start(BEAT)
	await run(0.1)
	world.find_agent("sentry").body.free()
	await run(0.1)
	same(world.get_agents(), [])
	same(world.get_counters().agents, 0)


func test_a_kept_scene_outlives_its_agent_and_answers_with_nothing() -> void:
	start(BEAT)
	var rat: SkulkAgent = world.spawn("rat", Vector3.ZERO)
	rat.frees_scene = false
	var removals: Array = listen(rat.removed)
	rat.remove()
	await run(3)
	same(removals.size(), 1)
	same([rat.get_id(), rat.get_key("spot"), rat.get_target(), rat.set_key("spot", 1), rat.get_keys()], ["", null, null, false, {}])


func test_a_handler_may_restart_or_free_the_world() -> void:
	start(BEAT)
	var starts: Array = listen(world.started)
	world.find_agent("sentry").reached.connect(func(_route: String, _point: int) -> void: world.start())
	await until(func() -> bool: return starts.size() == 1, 20)
	world.stepped.connect(world.queue_free)
	await run(0.2)
	check(not is_instance_valid(world))


func test_bodies_move_evenly_at_any_frame_rate() -> void:
	start(BEAT)
	await run(1.5)
	var body: Node3D = world.find_agent("sentry").body
	for frame: int in 60:
		var before: float = body.global_position.x
		await get_tree().process_frame
		near((body.global_position.x - before) / get_process_delta_time(), 2.0, 0.05)


func test_time_scale_and_pausing() -> void:
	start(BEAT)
	world.time_scale = 0.5
	await run(2)
	near(world.get_step(), 60, 3)
	var step: int = world.get_step()
	get_tree().paused = true
	await run(1)
	get_tree().paused = false
	same(world.get_step(), step)
	world.auto_advance = false
	world.advance(4.0)
	near(world.get_step(), step + 120, 1)


func test_keys_attributes_and_effects() -> void:
	expected_errors = ["did you mean 'spot'?", "a key holds a bool"]
	start(BEAT + '<player id="hero" position="0 0 25"/>')
	var sentry: SkulkAgent = world.find_agent("sentry")
	for value: Variant in [Vector3(1, 2, 3), 2.5, "alarm", world.get_player(), null]:
		check(sentry.set_key("spot", value))
		same(sentry.get_key("spot"), value)
	same([sentry.set_key("spto", 1), sentry.set_key("spot", [1])], [false, false])
	sentry.set_attribute("health", 40)
	sentry.apply_effect("slowed")
	same([sentry.get_attribute("health"), sentry.get_effects()], [40.0, {"slowed": 1.0}])
	var other: SkulkAgent = world.spawn("guard", Vector3.ZERO)
	check(other.restore(sentry.save()))
	same(other.get_attribute("health"), 40.0)


func test_a_restored_state_brings_back_agents_and_their_scenes() -> void:
	expected_errors = ["the state cannot be restored"]
	world.auto_advance = false
	start(BEAT)
	world.advance(2)
	var saved: PackedByteArray = world.save_state()
	world.advance(5)
	var later: String = world.get_hash()
	world.find_agent("sentry").body.free()
	world.spawn("rat", Vector3.ZERO)
	world.advance(1)
	same([world.restore_state(saved.slice(1)), world.restore_state([])], [false, false])
	check(world.restore_state(saved))
	await run(0.1)
	same(world.get_children().map(func(child: Node) -> String: return child.name), ["sentry"])
	world.advance(5)
	same(world.get_hash(), later)


func test_navigation_queries_and_obstacles() -> void:
	start('<box id="wall" position="0 1 0" size="1 2 10"/>')
	check(world.find_path(Vector3(-5, 0, 0), Vector3(5, 0, 0), "guard").size() > 2)
	near(world.walk_ray(Vector3(-5, 0, 0), Vector3(5, 0, 0)), Vector3(-1, 0, 0), 0.3)
	near(world.get_nearest_point(Vector3(9, 1, 9)), Vector3(9, 0, 9), 0.1)
	same(world.get_nearest_point(Vector3(500, 0, 0)), Vector3.INF)
	var cart: SkulkObstacle = add(self, SkulkObstacle.new())
	cart.size = Vector3(2, 2, 2)
	cart.position = Vector3(15, 0, 0)
	var is_blocked: Callable = func(z: float) -> bool: return world.walk_ray(Vector3(10, 0, z), Vector3(20, 0, z)).x < 15
	await run(0.1)
	same([is_blocked.call(0), is_blocked.call(10)], [true, false])
	var saved: PackedByteArray = world.save_state()
	cart.position.z = 10
	await run(0.1)
	same([is_blocked.call(0), is_blocked.call(10)], [false, true])
	cart.free()
	world.restore_state(saved)
	await run(0.1)
	same([is_blocked.call(0), is_blocked.call(10)], [false, false])


func test_a_crowd_is_one_multimesh() -> void:
	var crowd: SkulkCrowd = SkulkCrowd.new()
	crowd.archetype = "rat"
	crowd.mesh_transform = Transform3D(Basis(), Vector3.UP)
	add(self, crowd)
	var deaths: Array = listen(world.agent_died)
	start('<spawner id="nest" radius="10"><wave archetype="rat" count="300"/></spawner>')
	world.auto_advance = false
	world.advance(2)
	same([crowd.multimesh.visible_instance_count, world.get_child_count()], [300, 0])
	var rat: SkulkAgent = world.get_agents()[7]
	var row: PackedFloat32Array = crowd.multimesh.buffer.slice(7 * 16, 8 * 16)
	near(Vector3(row[3], row[7], row[11]), rat.get_position() + Vector3.UP, 0.1)
	near(Vector3(row[2], row[6], row[10]), Vector3.BACK.rotated(Vector3.UP, rat.get_yaw()), 0.25)
	rat.change_attribute("health", -1000)
	world.advance(0.1)
	same([deaths, rat.body], [[[rat, null]], null])


func test_debug_drawing() -> void:
	start(BEAT)
	world.debug_draw = SkulkWorld.Draw.SIGHT | SkulkWorld.Draw.ROUTES | SkulkWorld.Draw.NAVMESH
	await run(0.2)
	var layers: Array[Node] = world.get_child(0, true).get_children()
	same(layers.size(), 2)
	for layer: MeshInstance3D in layers:
		check(layer.mesh.get_aabb().size.x > 15, layer.mesh.get_aabb())


func test_skulk_attaches_and_sends_an_edit_even_while_the_game_is_paused() -> void:
	world.live_link = true
	start(BEAT)
	check(world.is_link_open())
	var edits: Array = listen(world.level_edited)
	write("levels/main.level", '<level version="1">%s%s</level>' % [GROUND, BEAT.replace('"8 0 0"', '"-8 0 20"')])
	get_tree().paused = true
	var attach: Program = Program.start(["attach", Files.project_on_disk(), "--send-level", "--wait", "20"])
	while attach.is_running() and edits.is_empty():
		await get_tree().process_frame
	get_tree().paused = false
	check(edits, attach.problems())
	attach.cancel()
	var body: Node3D = world.find_agent("sentry").body
	await until(func() -> bool: return body.global_position.z > 19, 20)


func test_a_recording_opens_in_skulk() -> void:
	add_player(Vector3(0, 0, 1))
	start(BEAT + '<player id="hero" position="0 0 1"/>')
	world.start_recording()
	await run(4)
	var file: String = Files.project_on_disk().path_join("run.recording")
	same(world.save_recording(file), OK)
	var why: Program = Program.run(["why", Files.project_on_disk(), "--recording", file, "--agent", "sentry", "--at", "3.9"])
	check("hero" in why.output(), why.problems())


func test_a_tipped_obstacle_blocks_where_it_lies() -> void:
	start("")
	var beam: SkulkObstacle = add(self, SkulkObstacle.new())
	beam.size = Vector3(1, 6, 1)
	beam.transform = Transform3D(Basis(Vector3.RIGHT, PI / 2), Vector3(0, 0.5, 0))
	await run(0.1)
	same([-2, 2, 5, 8].map(func(z: float) -> bool: return world.walk_ray(Vector3(-5, 0, z), Vector3(5, 0, z)).x < 0), [false, true, true, false])


func test_a_placed_body_that_was_freed_returns_as_its_own_scene() -> void:
	var agent: SkulkAgent = SkulkAgent.new()
	agent.skulk_id = "sentry"
	ResourceSaver.save(packed_scene(character(agent)), "user://brute.tscn")
	var body: Node = add(self, (load("user://brute.tscn") as PackedScene).instantiate())
	start(BEAT)
	var saved: PackedByteArray = world.save_state()
	body.free()
	await run(0.1)
	world.restore_state(saved)
	check(world.find_agent("sentry").body is CharacterBody3D)
	check(world.spawn("guard", Vector3.ZERO).body is CharacterBody3D)


func test_shots_are_signals_and_the_game_may_resolve_them() -> void:
	write_tree('<FireWeapon weapon="rifle"/>')
	var player: SkulkPlayer = add_player(Vector3(-4, 0, 0))
	var shots: Array = listen(world.shot_fired)
	var hits: Array = listen(world.shot_hit)
	start(BEAT + '<player id="hero" position="-4 0 0"/>')
	world.resolve_hits(true)
	await until(func() -> bool: return shots.size() >= 3, 3)
	var first: Array = hits[0]
	same(first.slice(0, 3), ["rifle", world.find_agent("sentry"), player])
	same(player.get_attribute("health"), 100.0)
	world.resolve_hits(false, "rifle")
	await until(func() -> bool: return player.get_attribute("health") < 100, 3)
