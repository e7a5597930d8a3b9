extends "fixture.gd"

const BlockoutScene = preload("res://addons/skulk/editor/blockout_scene.gd")
const LevelExport = preload("res://addons/skulk/editor/level_export.gd")
const Packer = preload("res://addons/skulk/editor/packer.gd")
const Problem = preload("res://addons/skulk/editor/problem.gd")
const SceneSender = preload("res://addons/skulk/editor/scene_sender.gd")


func _send() -> void:
	world.level = "yard"
	same(SceneSender.send(world, "res://yard.tscn"), [])
	pack()
	check(world.start())


func _is_blocked(at: Vector3) -> bool:
	return world.walk_ray(at + Vector3.LEFT * 3, at + Vector3.RIGHT * 3).x < at.x


func _add_markup(objects: String) -> void:
	write("levels/yard.level", Files.read("levels/yard.level").replace("</level>", objects + "</level>"))


func test_every_kind_of_static_collision_is_sent_and_nothing_that_moves() -> void:
	# Godot says this only outside its editor.
	expected_errors = ["had to parse RenderingServer meshes at runtime"]
	add(self, shaped(StaticBody3D.new(), WorldBoundaryShape3D.new()))
	var cube: BoxMesh = BoxMesh.new()
	var heights: HeightMapShape3D = HeightMapShape3D.new()
	heights.map_width = 3
	heights.map_depth = 3
	heights.map_data = [-1, -1, -1, -1, 4, -1, -1, -1, -1]
	var solid: Array[Node3D] = []
	for shape: Shape3D in [
		BoxShape3D.new(), SphereShape3D.new(), CapsuleShape3D.new(), CylinderShape3D.new(),
		cube.create_convex_shape(), cube.create_trimesh_shape(), heights
	]:
		solid.append(shaped(StaticBody3D.new(), shape))
	var csg: CSGBox3D = CSGBox3D.new()
	csg.use_collision = true
	var grid: GridMap = GridMap.new()
	grid.mesh_library = MeshLibrary.new()
	grid.mesh_library.create_item(0)
	grid.mesh_library.set_item_mesh(0, cube)
	grid.mesh_library.set_item_shapes(0, [BoxShape3D.new(), Transform3D(Basis(), -Vector3.ONE)])
	grid.set_cell_item(Vector3i.ZERO, 0)
	var statue: MeshInstance3D = MeshInstance3D.new()
	statue.mesh = cube
	var bush: Node3D = statue.duplicate()
	statue.add_to_group(&"skulk_solid")
	solid.append_array([csg, grid, statue])

	var passable: Array[Node3D] = [bush, CSGBox3D.new()]
	for body: CollisionObject3D in [StaticBody3D.new(), StaticBody3D.new(), AnimatableBody3D.new(), CharacterBody3D.new(), Area3D.new()]:
		passable.append(shaped(body, BoxShape3D.new()))
	passable[2].add_to_group(&"skulk_ignore")
	(passable[3] as StaticBody3D).collision_layer = 2
	var all: Array[Node3D] = solid + passable
	for index: int in all.size():
		all[index].position = Vector3(0, 0.5, index * 5)
		add(self, all[index])
	_send()
	for node: Node3D in all:
		check(_is_blocked(node.position * Vector3(1, 0, 1)) == (node in solid), all.find(node))


func test_agents_stand_on_a_floor_at_any_height() -> void:
	for index: int in 6:
		add_box(Vector3(index * 12, index * 0.37 - 1.13, 0), Vector3(10, 1, 10))
	_send()
	for index: int in 6:
		near(world.spawn("rat", Vector3(index * 12, index * 0.37, 0)).body.global_position.y, index * 0.37 - 0.63, 0.03)


func test_sending_again_moves_the_scene_and_keeps_the_markup() -> void:
	add_box(Vector3(0, -0.5, 0), Vector3(40, 1, 40), "Floor")
	var wall: StaticBody3D = add_box(Vector3(0, 1, 5), Vector3(1, 2, 4), "Wall")
	var spot: Marker3D = add(add(self, Node3D.new(), "Zoë's <room> & #2"), Marker3D.new(), "Altar")
	spot.position = Vector3(8, 0, -8)
	spot.add_to_group(&"safe")
	var guard: SkulkAgent = SkulkAgent.new()
	guard.archetype = "guard"
	(add(self, character(guard), "Guard") as Node3D).position = Vector3(-5, 0.9, 0)
	_send()
	same(world.find_agent("godot/Guard"), guard)
	check('tags="safe"' in Files.read("prefabs/godot-yard.prefab"))

	_add_markup('<route id="beat" mode="once"><point position="-5 0 -10"/><point position="-5 0 -12"/></route>')
	write("levels/yard.level", Files.read("levels/yard.level").replace('.prefab"/>', '.prefab"><override of="Guard" route="beat"/></instance>'))
	write_tree('<Sequence><FollowRoute/><MoveTo target="godot/Zoë_s &lt;room> &amp; _2/Altar"/><Sleep msec="60000"/></Sequence>')
	var marked_up: String = Files.read("levels/yard.level")
	wall.position.z = 15
	spot.position = Vector3(3, 0, -14)
	var reached: Array = listen(guard.reached)
	_send()
	same(Files.read("levels/yard.level"), marked_up)
	same([_is_blocked(Vector3(0, 0, 5)), _is_blocked(Vector3(0, 0, 15))], [false, true])
	await until(func() -> bool: return guard.get_position().distance_to(spot.position) < 0.5, 20)
	same(reached.size(), 2)
	same(Program.run(["check", Files.project_on_disk()]).problems(), [])


func test_a_door_built_in_godot_is_opened_by_a_guard() -> void:
	add_box(Vector3(0, -0.5, 0), Vector3(20, 1, 10))
	for z: float in [-3, 3]:
		add_box(Vector3(0, 1.5, z), Vector3(0.4, 3, 4))
	var leaf: StaticBody3D = add_box(Vector3(0, 1.2, 0), Vector3(0.1, 2.4, 2), "Gate")
	var door: SkulkObject = add(leaf, SkulkObject.new())
	var lamp: OmniLight3D = add(self, OmniLight3D.new(), "Lamp")
	lamp.omni_range = 7
	lamp.visible = false
	(add(lamp, SkulkObject.new()) as SkulkObject).kind = SkulkObject.Kind.LIGHT
	world.archetypes["guard"] = packed_scene(character(SkulkAgent.new()))
	_send()
	var prefab: String = Files.read("prefabs/godot-yard.prefab")
	check('<door id="Gate" position="0 0 0" rotation="0 90 0" size="2 2.4 0.1"/>' in prefab, prefab)
	check('radius="7" brightness="1" colour="#ffffff" state="off"' in prefab, prefab)
	_add_markup(BEAT)
	_send()
	var switches: Array = listen(door.switched)
	await until(func() -> bool: return world.find_agent("sentry").body.global_position.x > 7, 12)
	same(switches, [[true], [false]])


func test_two_scenes_cannot_share_a_level() -> void:
	add_box(Vector3.ZERO, Vector3.ONE * 9)
	world.level = "yard"
	same(SceneSender.send(world, "res://fixture.gd"), [])
	check("is sent from res://fixture.gd" in str(SceneSender.send(world, "res://copy.tscn")))
	world.level = "../yard"
	check("cannot be a file's name" in str(SceneSender.send(world, "res://copy.tscn")))


# Rays in Godot's physics are the independent answer.
func test_a_samples_blockout_is_solid_where_its_navmesh_is() -> void:
	ProjectSettings.set_setting(Project.FOLDER_SETTING, sample("manor"))
	pack()
	var level: LevelExport = LevelExport.new("")
	var scene: Node = add(self, BlockoutScene.new(level).root)
	world.start()
	await run(0.1)
	var corners: PackedVector3Array = world.get_navmesh()
	var missed: int = 0
	for first: int in range(0, corners.size(), 3):
		var middle: Vector3 = (corners[first] + corners[first + 1] + corners[first + 2]) / 3
		var ray: PhysicsRayQueryParameters3D = PhysicsRayQueryParameters3D.create(middle + Vector3.UP, middle + Vector3.DOWN * 0.5)
		missed += int(get_world_3d().direct_space_state.intersect_ray(ray).is_empty())
	check(corners.size() > 300 and missed == 0, [corners.size(), missed])
	var route: Dictionary = level.markup.routes[0]
	var path: Path3D = scene.get_node("Markup/" + (route.id as String).validate_node_name())
	same(path.curve.point_count, (route.points as Array).size())
	same(scene.find_children("*", "OmniLight3D", true, false).size(), (level.markup.lights as Array).size())


func test_a_saved_project_or_scene_is_packed_again_and_problems_have_lines() -> void:
	var crate_path: String = "res://saved_crate.tscn"
	var yard_path: String = "res://saved_yard.tscn"
	var save_crate: Callable = func(z: float) -> void:
		var crate: CSGBox3D = CSGBox3D.new()
		crate.use_collision = true
		var holder: Node3D = Node3D.new()
		crate.position = Vector3(0, 0.5, z)
		holder.add_child(crate)
		ResourceSaver.save(packed_scene(holder), crate_path)
		ResourceLoader.load(crate_path, "", ResourceLoader.CACHE_MODE_REPLACE)
	save_crate.call(0.0)
	var yard: Node3D = Node3D.new()
	var inner: SkulkWorld = SkulkWorld.new()
	inner.level = "yard"
	inner.autostart = false
	for node: Node in [inner, (load(crate_path) as PackedScene).instantiate(), shaped(StaticBody3D.new(), WorldBoundaryShape3D.new())]:
		yard.add_child(node)
		for part: Node in [node] if node.scene_file_path else [node] + node.get_children():
			part.owner = yard
	var scene: PackedScene = PackedScene.new()
	scene.pack(yard)
	yard.free()
	ResourceSaver.save(scene, yard_path)
	same(SceneSender.send_file(yard_path, "yard", self), [])

	var packer: Packer = add(self, Packer.new())
	same(packer.pack_now(), [])
	world.start()
	same([_is_blocked(Vector3.ZERO), _is_blocked(Vector3(0, 0, 9))], [true, false])
	save_crate.call(9.0)
	same(packer.pack_now(), [])
	world.start()
	same([_is_blocked(Vector3.ZERO), _is_blocked(Vector3(0, 0, 9))], [false, true])

	# As Godot's file system dock renames it.
	var uid: int = ResourceUID.create_id()
	write("prefabs/godot-yard.prefab", Files.read("prefabs/godot-yard.prefab").replace("<prefab ", '<prefab _uid="%s" ' % ResourceUID.id_to_text(uid)))
	DirAccess.rename_absolute(yard_path, "res://saved_court.tscn")
	yard_path = "res://saved_court.tscn"
	packer.pack_now()
	check("no longer kept up to date, since res://saved_yard.tscn has gone" in str(packer.problems()), packer.problems())
	ResourceUID.add_id(uid, yard_path)
	packer.pack_now()
	check(yard_path in Files.read("prefabs/godot-yard.prefab") and "no longer" not in str(packer.problems()))

	_add_markup('<agent id="sentry" archetype="gaurd"/>')
	var deadline: int = Time.get_ticks_msec() + 20000
	while not packer.problems().any(Problem.is_an_error) and Time.get_ticks_msec() < deadline:
		await get_tree().process_frame
	var problem: Problem = packer.problems()[0]
	same([problem.file.get_file(), problem.line, FileAccess.file_exists(problem.file)], ["yard.level", 3, true])
	check("did you mean 'guard'" in problem.message, problem)
	same(packer.pack_now().size(), 1)
	for path: String in [crate_path, yard_path]:
		DirAccess.remove_absolute(path)
