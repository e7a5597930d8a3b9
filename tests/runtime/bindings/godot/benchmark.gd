extends SceneTree
# Times a frame of Skulk's agents beside a frame of Godot's NavigationAgent3Ds, on one map, with the same
# starts and goals. Each walks from its start to its goal and back, for as long as the run lasts.

const Fixture = preload("fixture.gd")
const SceneSender = preload("res://addons/skulk/editor/scene_sender.gd")
const BLOCKS: int = 12
const SPACING: float = 20.0
const RADIUS: float = 0.4
const SPEED: float = 2.0
const WARM_UP_FRAMES: int = 120
const FRAMES: int = 1200


# The least that Godot's manual asks of a script for an agent with avoidance.
class Walker:
	extends Node3D

	var ends: Array[Vector3]
	var agent: NavigationAgent3D = NavigationAgent3D.new()

	func _ready() -> void:
		agent.radius = RADIUS
		agent.max_speed = SPEED
		agent.neighbor_distance = 4.0
		agent.max_neighbors = 6
		agent.avoidance_enabled = true
		agent.velocity_computed.connect(_move)
		agent.navigation_finished.connect(_turn_back, CONNECT_DEFERRED)
		add_child(agent)
		agent.target_position = ends[1]

	func _physics_process(_delta: float) -> void:
		agent.velocity = global_position.direction_to(agent.get_next_path_position()) * SPEED

	func _move(velocity: Vector3) -> void:
		global_position += velocity / 60

	func _turn_back() -> void:
		ends.reverse()
		agent.target_position = ends[1]


func _initialize() -> void:
	await process_frame
	print("Milliseconds for a frame, over %d frames, less an empty frame. Metres are what an agent has walked." % FRAMES)
	print("%6s  %-28s %8s %8s %8s %8s" % ["Agents", "", "Mean", "Worst", "Metres", "Share"])
	var is_met: bool = true
	for count: int in [100, 1000, 5000]:
		var fixture: Fixture = Fixture.new()
		root.add_child(fixture)
		_build_town(fixture)
		var trips: Array[Array] = _trips(count)
		var empty: float = (await _time([])).x
		var godot: Vector3 = await _time_godot(fixture, trips) - Vector3(empty, empty, 0)
		_report(count, "NavigationAgent3D", godot, godot)
		for is_crowd: bool in [false, true]:
			var skulk: Vector3 = await _time_skulk(fixture, trips, is_crowd) - Vector3(empty, empty, 0)
			_report(count, "Skulk, one MultiMesh" if is_crowd else "Skulk, a Node3D for each", skulk, godot)
			is_met = is_met and (count != 1000 or skulk.x <= godot.x / 2)
		fixture.free()
	print("The target, at most half at 1,000 agents, is %s." % ("met" if is_met else "MISSED"))
	quit()


func _report(count: int, what: String, times: Vector3, peer: Vector3) -> void:
	print("%6d  %-28s %8.3f %8.2f %8.1f %7.0f%%" % [count, what, times.x, times.y, times.z, 100 * times.x / peer.x])


func _build_town(fixture: Fixture) -> void:
	var random: RandomNumberGenerator = RandomNumberGenerator.new()
	random.seed = 1
	var width: float = BLOCKS * SPACING
	fixture.add_box(Vector3(width / 2, -0.5, width / 2), Vector3(width + SPACING, 1, width + SPACING))
	for x: int in BLOCKS:
		for z: int in BLOCKS:
			var size: Vector3 = Vector3(random.randf_range(6, 11), 1.5, random.randf_range(6, 11))
			fixture.add_box(Vector3(x + 0.5, 0.03, z + 0.5) * SPACING, size).rotation.y = random.randf_range(-0.25, 0.25)


# From a street to a street, anywhere in the town.
func _trips(count: int) -> Array[Array]:
	var random: RandomNumberGenerator = RandomNumberGenerator.new()
	random.seed = 2
	var trips: Array[Array] = []
	for index: int in count:
		var ends: Array[Vector3] = []
		for end: int in 2:
			var across: float = random.randi_range(0, BLOCKS) * SPACING + random.randf_range(-2.5, 2.5)
			var along: float = random.randf_range(0, BLOCKS * SPACING)
			ends.append(Vector3(across, 0, along) if random.randf() < 0.5 else Vector3(along, 0, across))
		trips.append(ends)
	return trips


# The mean and the worst frame in milliseconds, and the mean distance that a sample of agents has walked.
func _time(places: Array) -> Vector3:
	for frame: int in WARM_UP_FRAMES:
		await process_frame
	var sampled: Array = places.slice(0, 20)
	var before: Array = sampled.map(func(place: Callable) -> Vector3: return place.call())
	var result: Vector3 = Vector3.ZERO
	for frame: int in FRAMES:
		var start: int = Time.get_ticks_usec()
		await process_frame
		var milliseconds: float = (Time.get_ticks_usec() - start) / 1000.0
		result.x += milliseconds / FRAMES
		result.y = maxf(result.y, milliseconds)
		for index: int in sampled.size():
			var now: Vector3 = (sampled[index] as Callable).call()
			result.z += now.distance_to(before[index]) / sampled.size()
			before[index] = now
	return result


func _time_godot(fixture: Fixture, trips: Array[Array]) -> Vector3:
	var region: NavigationRegion3D = NavigationRegion3D.new()
	var mesh: NavigationMesh = NavigationMesh.new()
	mesh.geometry_parsed_geometry_type = NavigationMesh.PARSED_GEOMETRY_STATIC_COLLIDERS
	var source: NavigationMeshSourceGeometryData3D = NavigationMeshSourceGeometryData3D.new()
	NavigationServer3D.parse_source_geometry_data(mesh, source, fixture)
	NavigationServer3D.bake_from_source_geometry_data(mesh, source)
	region.navigation_mesh = mesh
	fixture.add_child(region)
	var map: RID = region.get_navigation_map()
	while NavigationServer3D.map_get_iteration_id(map) == 0 or NavigationServer3D.map_get_closest_point_owner(map, Vector3.ZERO) != region.get_rid():
		await physics_frame
	var places: Array = []
	for trip: Array in trips:
		var walker: Walker = Walker.new()
		walker.ends = trip.duplicate()
		walker.position = trip[0]
		region.add_child(walker)
		places.append(walker.get_global_position)
	var result: Vector3 = await _time(places)
	region.free()
	return result


# They have the starter guard's whole tree, senses and animation, and a player to look out for.
func _time_skulk(fixture: Fixture, trips: Array[Array], is_crowd: bool) -> Vector3:
	var world: SkulkWorld = fixture.world
	world.level = "town"
	SceneSender.send(world, "res://town.tscn")
	var lines: PackedStringArray = [
		'<level version="1"><instance id="godot" prefab="prefabs/godot-town.prefab"/>',
		'<player id="hero" position="-9 0 -9" invulnerable="true"/>',
	]
	for index: int in trips.size():
		var ends: Array = trips[index].map(Fixture.Files.spelled)
		lines.append('<route id="r%d"><point position="%s"/><point position="%s"/></route>' % [index, ends[1], ends[0]])
		lines.append('<agent id="a%d" archetype="guard" position="%s" route="r%d"/>' % [index, ends[0], index])
	fixture.write("levels/town.level", "\n".join(lines) + "</level>")
	fixture.pack()
	world.archetypes["guard"] = fixture.packed_scene(Node3D.new())
	if is_crowd:
		var crowd: SkulkCrowd = SkulkCrowd.new()
		crowd.archetype = "guard"
		fixture.add(fixture, crowd)
	world.start()
	var places: Array = []
	for index: int in 20:
		var agent: SkulkAgent = world.find_agent("a%d" % index)
		places.append(agent.get_position if is_crowd else agent.body.get_global_position)
	var result: Vector3 = await _time(places)
	world.stop()
	await process_frame
	await process_frame
	return result
