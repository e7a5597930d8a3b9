extends "fixture.gd"


func _bind(node: Node3D, id: String) -> SkulkObject:
	var object: SkulkObject = SkulkObject.new()
	object.skulk_id = id
	if not node.get_parent():
		add(self, node)
	return add(node, object)


func test_a_door_swings_about_its_edge_and_stops_colliding() -> void:
	var leaf: StaticBody3D = add_box(Vector3(0, 1, 0), Vector3(2, 2, 0.1))
	var door: SkulkObject = _bind(leaf, "gate")
	var switches: Array = listen(door.switched)
	var signals: Array = listen(world.object_signalled)
	start('<door id="gate"/>')
	var shut: PackedByteArray = world.save_state()
	door.send_command("open")
	await run(1)
	same([switches, signals, door.is_on, leaf.collision_layer], [[[true]], [["gate", "open"]], true, 0])
	near(leaf.global_position, Vector3(-1, 1, -1), 0.01)
	world.restore_state(shut)
	same([door.is_on, leaf.collision_layer], [false, 1])
	near(leaf.global_position, Vector3(0, 1, 0), 0.01)


func test_lights_and_loot_follow_their_state_even_if_added_late() -> void:
	var lamp: OmniLight3D = OmniLight3D.new()
	_bind(lamp, "lamp")
	start('<light id="lamp" state="off"/><loot id="gem" state="gone"/>')
	same(lamp.visible, false)
	world.send_command("lamp", "on")
	await run(0.1)
	same(lamp.visible, true)
	var gem: MeshInstance3D = MeshInstance3D.new()
	_bind(gem, "gem")
	same(gem.visible, false)


func test_a_mover_carries_a_platform_and_the_player_on_it() -> void:
	var shape: BoxShape3D = BoxShape3D.new()
	shape.size = Vector3(3, 0.4, 3)
	var platform: Node3D = shaped(AnimatableBody3D.new(), shape)
	platform.position = Vector3(0, 2, 0)
	_bind(platform, "crossing")
	var rider: CharacterBody3D = add_player(Vector3(0, 2.25, 0)).body
	start("""<box id="ferry" position="0 2 0" size="3 0.4 3" follows="crossing"/><player id="hero" position="0 2.2 0"/>
		<mover id="crossing" mode="once" seconds="4"><point position="0 0 0"/><point position="8 0 0"/></mover>""")
	for tick: int in 300:
		await get_tree().physics_frame
		rider.velocity = Vector3.DOWN
		rider.move_and_slide()
	near(platform.global_position, Vector3(8, 2, 0), 0.01)
	near(rider.global_position, Vector3(8, 3.1, 0), 0.3)


func test_a_rail_takes_over_the_view_and_hands_it_back() -> void:
	var own: Camera3D = add(self, Camera3D.new())
	var camera: SkulkCamera = add(self, SkulkCamera.new())
	var changes: Array = listen(camera.camera_changed)
	start("""<marker id="idol" position="0 0 -10"/><player id="hero"/>
		<rail id="flight" seconds="2" blend="0" field_of_view="35" target="idol"><point position="-5 4 0"/><point position="5 4 0"/></rail>
		<sequence id="intro" waits="true"><cut camera="flight" seconds="0"/></sequence>""")
	await run(0.5)
	check(own.current)
	world.send_command("intro", "start")
	await run(1)
	check(camera.current)
	near(camera.global_position, Vector3(0, 4, 0), 1.0)
	near(-camera.global_basis.z, camera.global_position.direction_to(Vector3(0, 0, -10)), 0.15)
	near(camera.fov, 35.0, 0.01)
	await until(func() -> bool: return own.current, 5)
	same(changes, [["flight"], [""]])
