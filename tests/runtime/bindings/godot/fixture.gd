extends Node3D
# A scene with a SkulkWorld, and a Skulk project of its own.

const Project = preload("res://addons/skulk/internal/project.gd")
const Files = preload("res://addons/skulk/editor/files.gd")
const Palette = preload("res://addons/skulk/editor/palette.gd")
const Program = preload("res://addons/skulk/editor/program.gd")
const GROUND: String = '<box id="ground" position="0 -0.25 0" size="60 0.5 60"/>'
const BEAT: String = """
<route id="beat" mode="ping-pong"><point position="-8 0 0"/><point position="8 0 0"/></route>
<agent id="sentry" archetype="guard" position="-8 0 0" rotation="0 90 0" route="beat"/>"""

var checks: int = 0
var faults: PackedStringArray = []
var expected_errors: PackedStringArray = []
var world: SkulkWorld = SkulkWorld.new()

var _scratch: DirAccess = DirAccess.create_temp("skulk $(tests) é")


func _init() -> void:
	name = "Scene"
	ProjectSettings.set_setting(Project.FOLDER_SETTING, _scratch.get_current_dir().path_join("skulk"))
	DirAccess.remove_absolute(Project.pack_path())
	world.live_link = false
	world.autostart = false
	add(self, world, "SkulkWorld")


func check(holds: Variant, what: Variant = "") -> bool:
	checks += 1
	if not holds:
		var stack: Array = get_stack().filter(func(frame: Dictionary) -> bool: return "fixture" not in frame.source)
		faults.append("line %d: %s" % [stack[0].line, what])
	return true if holds else false


func same(found: Variant, wanted: Variant) -> bool:
	return check(found == wanted, "%s is not %s" % [found, wanted])


func near(found: Variant, wanted: Variant, within: float) -> bool:
	var gap: float = (found as Vector3).distance_to(wanted) if found is Vector3 else absf(found - wanted)
	return check(gap <= within, "%s is not within %s of %s" % [found, within, wanted])


func add(parent: Node, node: Node, node_name: String = "") -> Node:
	if node_name:
		node.name = node_name
	parent.add_child(node, true)
	node.owner = self if is_ancestor_of(node) else null
	return node


func write(path: String, text: String) -> void:
	same(Files.make_project("main"), [])
	same(Files.write(path, text.to_utf8_buffer()), [])


# Gives the archetype "guard" this tree.
func write_tree(nodes: String) -> void:
	write("behaviours/guard.xml", (
		'<root BTCPP_format="4"><include path="godot-nodes.xml"/><BehaviorTree ID="Guard">%s</BehaviorTree></root>' % nodes
	))
	Palette.new().update()


func pack(project: String = Files.project_on_disk()) -> void:
	var packed: Program = Program.run(["pack", project, "--out", ProjectSettings.globalize_path(Project.pack_path())])
	check(packed.has_succeeded, packed.problems())


func start(objects: String, settings: String = "") -> void:
	write("levels/main.level", '<level version="1" %s>%s%s</level>' % [settings, GROUND, objects])
	pack()
	check(world.start())


func run(seconds: float) -> void:
	for tick: int in roundi(seconds * Engine.physics_ticks_per_second):
		await get_tree().physics_frame
	await get_tree().process_frame


# Runs until the condition holds, and fails if it never does.
func until(condition: Callable, seconds: float) -> bool:
	for tick: int in roundi(seconds * Engine.physics_ticks_per_second):
		if condition.call():
			break
		await get_tree().physics_frame
	return check(condition.call(), "it did not happen within %s s" % seconds)


# Each emission's arguments are added to the array.
func listen(heard: Signal) -> Array:
	var calls: Array = []
	heard.connect(func(...arguments: Array) -> void: calls.append(arguments))
	return calls


func shaped(body: CollisionObject3D, shape: Shape3D, offset: Vector3 = Vector3.ZERO) -> Node3D:
	var holder: CollisionShape3D = CollisionShape3D.new()
	holder.shape = shape
	holder.position = offset
	body.add_child(holder)
	return body


func add_box(where: Vector3, size: Vector3, node_name: String = "Box") -> StaticBody3D:
	var shape: BoxShape3D = BoxShape3D.new()
	shape.size = size
	var body: StaticBody3D = shaped(StaticBody3D.new(), shape)
	body.position = where
	return add(self, body, node_name)


# Its origin is in the middle of its capsule, as in Godot's own templates.
func character(component: SkulkAgent) -> CharacterBody3D:
	var capsule: CapsuleShape3D = CapsuleShape3D.new()
	capsule.radius = 0.35
	capsule.height = 1.8
	var body: CharacterBody3D = shaped(CharacterBody3D.new(), capsule)
	component.name = "Agent"
	body.add_child(component)
	return body


func add_player(feet: Vector3) -> SkulkPlayer:
	var player: SkulkPlayer = SkulkPlayer.new()
	var body: CharacterBody3D = character(player)
	body.position = feet + Vector3.UP * 0.9
	add(self, body, "Player")
	return player


func packed_scene(scene_root: Node) -> PackedScene:
	for node: Node in scene_root.find_children("*", "", true, false):
		node.owner = scene_root
	var scene: PackedScene = PackedScene.new()
	scene.pack(scene_root)
	scene_root.free()
	return scene


func sample(sample_name: String) -> String:
	return OS.get_environment("SKULK_SAMPLES").path_join(sample_name)
