extends "fixture.gd"

const CharacterScene = preload("res://addons/skulk/editor/character_scene.gd")
const BlockoutScene = preload("res://addons/skulk/editor/blockout_scene.gd")
const LevelExport = preload("res://addons/skulk/editor/level_export.gd")
const WATCHER: String = '<agent id="sentry" archetype="guard" speed="0"/><player id="hero" position="0 0 8"/>'


func _start_with_characters(objects: String) -> void:
	world.archetypes["guard"] = packed_scene(character(SkulkAgent.new()))
	start(objects)
	add(self, BlockoutScene.new(LevelExport.new("")).root)


func test_a_character_body_walks_its_route_at_its_own_speed() -> void:
	_start_with_characters(BEAT + '<box id="crate" position="0 1 0" size="2 2 2"/>')
	var sentry: SkulkAgent = world.find_agent("sentry")
	var body: CharacterBody3D = sentry.body
	var reached: Array = listen(sentry.reached)
	await run(2)
	near(body.get_real_velocity().length(), 2.0, 0.1)
	near(body.global_position.y, 0.9, 0.05)
	near(sentry.get_position(), body.global_position + Vector3.DOWN * 0.9, 0.05)
	await until(func() -> bool: return ["beat", 1] in reached, 8)
	world.time_scale = 0.5
	await run(4)
	near(body.get_real_velocity().length(), 1.0, 0.1)
	check(body.global_basis.z.x < -0.8, body.global_basis.z)
	check(sentry.teleport(Vector3(20, 0, 20)))
	near(body.global_position, Vector3(20, 0.9, 20), 0.1)


func test_a_character_body_climbs_stairs_and_jumps_down() -> void:
	_start_with_characters("""
		<stairs id="flight" position="0 1 0" size="3 2 4" riser="0.25"/><box id="deck" position="0 1 5" size="6 2 6"/>
		<link id="drop" direction="one-way"><point position="0 2 7.3"/><point position="0 0 9.5"/></link>
		<route id="way" mode="once"><point position="0 2 5"/><point position="0 0 12"/></route>
		<agent id="sentry" archetype="guard" position="0 0 -5" route="way"/>""")
	var sentry: SkulkAgent = world.find_agent("sentry")
	var reached: Array = listen(sentry.reached)
	var links: Array = listen(sentry.link_started)
	await until(func() -> bool: return reached.size() == 1, 8)
	near(sentry.body.global_position.y, 2.9, 0.1)
	await until(func() -> bool: return reached.size() == 2, 8)
	same(links.size(), 1)
	near(sentry.body.global_position, Vector3(0, 0.9, 12), 0.6)


func test_the_games_own_player_is_seen_chased_and_hurt() -> void:
	var player: SkulkPlayer = add_player(Vector3(0, 0, -28))
	start(BEAT + '<player id="hero" position="0 0 -28"/>')
	var sentry: SkulkAgent = world.find_agent("sentry")
	var changes: Array = listen(sentry.alertness_changed)
	var hurts: Array = listen(player.hurt)
	var endings: Array = listen(world.game_ended)
	await run(1)
	same([changes, world.get_player()], [[], player])
	player.body.position = Vector3(2, 0.9, 1)
	await until(func() -> bool: return not hurts.is_empty(), 10)
	same(changes.back(), [SkulkAgent.Alertness.ALERT, player])
	same([hurts[0], sentry.get_target()], [["health", sentry], player])
	await until(func() -> bool: return not endings.is_empty(), 30)
	same([endings[0][0], world.get_outcome()], [false, SkulkWorld.Outcome.LOST])
	await run(20)
	check(player.body.visible and player.body.can_process())


func test_the_players_footsteps_are_heard_unless_it_sneaks() -> void:
	InputMap.add_action(&"tiptoe")
	var player: SkulkPlayer = add_player(Vector3(-3, 0, -3))
	player.inputs = {"tiptoe": "sneak"}
	write_tree("<Sleep msec='600000'/>")
	start(WATCHER.replace("0 0 8", "-3 0 -3"))
	var heard: Array = listen(world.find_agent("sentry").heard)
	Input.action_press(&"tiptoe")
	await run(0.3)
	for speed: float in [1.3, -3.0]:
		for tick: int in 120:
			player.body.position.x += speed / 60
			await get_tree().physics_frame
		same(heard.is_empty(), speed > 0)
		Input.action_release(&"tiptoe")
	InputMap.erase_action(&"tiptoe")


func test_skulk_can_move_the_player() -> void:
	var player: SkulkPlayer = add_player(Vector3.ZERO)
	player.motion = SkulkAgent.Motion.SKULK
	start('<player id="hero"/>')
	player.move(Vector3.RIGHT)
	await run(2)
	near(player.body.global_position, Vector3(5.7, 0.9, 0), 0.4)
	near(-player.body.global_basis.z, Vector3.RIGHT, 0.01)


func test_sight_can_use_godots_physics() -> void:
	add_player(Vector3(0, 0, 8))
	world.archetypes["guard"] = packed_scene(character(SkulkAgent.new()))
	add_box(Vector3(0, -0.5, 0), Vector3(60, 1, 60))
	var screen: StaticBody3D = add_box(Vector3(0, 1.5, 4), Vector3(6, 3, 0.2))
	write_tree("<Sleep msec='600000'/>")
	var wall: String = '<box id="wall" position="0 1.5 3" size="6 3 0.2"/>'
	for trial: Array in [
		[SkulkWorld.Sight.LEVEL, 1, "", true], [SkulkWorld.Sight.PHYSICS, 1, "", false], [SkulkWorld.Sight.BOTH, 1, "", false],
		[SkulkWorld.Sight.PHYSICS, 2, wall, true], [SkulkWorld.Sight.BOTH, 2, wall, false], [SkulkWorld.Sight.BOTH, 2, "", true]
	]:
		world.sight = trial[0]
		screen.collision_layer = trial[1]
		start(WATCHER + trial[2])
		await run(3)
		check((world.find_agent("sentry").get_awareness() > 0) == trial[3], trial)


# The independent answer is Godot's own importer and AnimationPlayer, on the same file.
func _check_pose(model: String, clip: String, settings: String) -> void:
	var file: String = "models/own." + model.get_extension()
	write("animations/own.anim", '<animation version="1" model="%s" play="held" %s><clip id="held" take="%s" loop="true"/></animation>' % [file, settings, clip])
	Files.write(file, FileAccess.get_file_as_bytes(model))
	write("tables/archetypes.csv", "id,animation\nguard,animations/own.anim\n")
	var row: Dictionary = {"id": "guard", "animation": "animations/own.anim", "colour": "#ffffff"}
	world.archetypes["guard"] = packed_scene(CharacterScene.build(row))
	world.auto_advance = false
	start('<agent id="sentry" archetype="guard" position="3 0 4" rotation="0 90 0"/>')
	world.advance(0.4 + 1.0 / 60)
	var posed: Skeleton3D = world.find_agent("sentry").body.find_children("*", "Skeleton3D", true, false)[0]

	var is_fbx: bool = model.ends_with("fbx")
	var document: GLTFDocument = FBXDocument.new() if is_fbx else GLTFDocument.new()
	var state: GLTFState = FBXState.new() if is_fbx else GLTFState.new()
	document.append_from_file(model, state)
	var reference: Node = add(self, document.generate_scene(state))
	var player: AnimationPlayer = reference.get_node("AnimationPlayer")
	player.play(clip)
	player.seek(0.4, true)
	var wanted: Skeleton3D = reference.find_children("*", "Skeleton3D", true, false)[0]
	var world_of: Callable = func(skeleton: Skeleton3D, bone: int) -> Transform3D:
		return skeleton.global_transform * skeleton.get_bone_global_pose(bone)
	var ours: Transform3D = world_of.call(posed, 0)
	var theirs: Transform3D = world_of.call(wanted, 0)
	var scale_of_agent: float = ours.basis.get_scale().y / theirs.basis.get_scale().y
	var to_agent: Transform3D = Transform3D(Basis(Vector3.UP, PI / 2).scaled(Vector3.ONE * scale_of_agent), Vector3(3, 0, 4))
	var reach: float = 0.0
	var has_moved: bool = false
	for bone: int in posed.get_bone_count():
		ours = world_of.call(posed, bone)
		theirs = to_agent * world_of.call(wanted, bone)
		reach = maxf(reach, ours.origin.y)
		has_moved = has_moved or not posed.get_bone_pose(bone).is_equal_approx(posed.get_bone_rest(bone))
		var turn: float = ours.basis.get_rotation_quaternion().angle_to(theirs.basis.get_rotation_quaternion())
		check(ours.origin.distance_to(theirs.origin) < 0.04 and turn < 0.1, [model.get_file(), posed.get_bone_name(bone), ours.origin, theirs.origin, turn])
	check(has_moved and reach > 0.5 and reach < 2.2, [model, reach])
	reference.free()


func test_a_skeleton_is_posed_as_godot_plays_the_same_clip() -> void:
	_check_pose(sample("starter/models/biped.glb"), "walk", "")
	var others: String = OS.get_environment("SKULK_TEST_DATA").path_join("characters")
	if not DirAccess.dir_exists_absolute(others):
		print("   Skipped other people's characters: SKULK_TEST_DATA is not set.")
		return
	_check_pose(others.path_join("kaykit/Knight.glb"), "Walking_A", "")
	_check_pose(others.path_join("fox/Fox.glb"), "Run", "")
	_check_pose(others.path_join("robot-expressive/RobotExpressive.glb"), "Walking", "")
	var face: MeshInstance3D = world.find_agent("sentry").body.find_children("*", "MeshInstance3D", true, false).filter(
			func(mesh: MeshInstance3D) -> bool: return mesh.get_blend_shape_count() > 0)[0]
	face.set_blend_shape_value(0, 0.7)
	world.find_agent("sentry")._morphs._process(0)
	check(face.get_blend_shape_value(0) == 0, "the clip has the robot's face at rest")
	_check_pose(others.path_join("quaternius-fbx/Male_Casual.fbx"), "HumanArmature|Man_Walk", 'scale="0.01"')


func test_parameters_and_clips_steer_the_teams_own_tree() -> void:
	var library: AnimationLibrary = AnimationLibrary.new()
	library.add_animation(&"clip", Animation.new())
	var leaf: AnimationNodeAnimation = AnimationNodeAnimation.new()
	leaf.animation = &"clip"
	var gait: AnimationNodeBlendSpace1D = AnimationNodeBlendSpace1D.new()
	gait.add_blend_point(leaf, 0)
	var machine: AnimationNodeStateMachine = AnimationNodeStateMachine.new()
	machine.add_node(&"Gait", gait)
	machine.add_node(&"Fallen", leaf.duplicate())
	var entry: AnimationNodeStateMachineTransition = AnimationNodeStateMachineTransition.new()
	entry.advance_mode = AnimationNodeStateMachineTransition.ADVANCE_MODE_AUTO
	machine.add_transition(&"Start", &"Gait", entry)
	var blend: AnimationNodeBlendTree = AnimationNodeBlendTree.new()
	blend.add_node(&"Body", machine)
	blend.add_node(&"Swing", AnimationNodeOneShot.new())
	blend.add_node(&"Slash", leaf.duplicate())
	blend.connect_node(&"Swing", 0, &"Body")
	blend.connect_node(&"Swing", 1, &"Slash")
	blend.connect_node(&"output", 0, &"Swing")
	var tree: AnimationTree = AnimationTree.new()
	tree.add_animation_library(&"", library)
	tree.tree_root = blend
	var figure: Node3D = Node3D.new()
	var component: SkulkAgent = SkulkAgent.new()
	component.animation_tree = tree
	component.tree_names = {"Gait": "forward", "Swing": "attack-1", "Fallen": "dead"}
	figure.add_child(tree, true)
	figure.add_child(component)
	world.archetypes["guard"] = packed_scene(figure)
	write_tree('<Sequence><MoveTo target="0 0 6"/><PlayClip clip="attack-1"/><Sleep msec="60000"/></Sequence>')
	start('<agent id="sentry" archetype="guard"/>')
	var sentry: SkulkAgent = world.find_agent("sentry")
	var notifies: Array = listen(sentry.notified)
	var driven: AnimationTree = sentry.animation_tree
	await run(1.5)
	near(driven.get("parameters/Body/Gait/blend_position"), 2.0, 0.1)
	same(driven.get("parameters/Swing/active"), false)
	await until(func() -> bool: return driven.get("parameters/Swing/active"), 4)
	await until(func() -> bool: return ["hit"] in notifies, 1)
	var playback: AnimationNodeStateMachinePlayback = driven.get("parameters/Body/playback")
	var restores: Array = listen(sentry.restored)
	var living: PackedByteArray = world.save_state()
	sentry.change_attribute("health", -1000)
	await run(0.5)
	same(playback.get_current_node(), &"Fallen")
	var dead: PackedByteArray = world.save_state()
	for state: Array in [[living, &"Gait"], [dead, &"Fallen"]]:
		world.restore_state(state[0])
		await run(0.2)
		same(playback.get_current_node(), state[1])
	same(restores.size(), 2)
