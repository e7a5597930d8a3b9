extends "fixture.gd"


func _warns(node: Node, words: String) -> void:
	var warnings: PackedStringArray = node.call(&"_get_configuration_warnings")
	check(words in "\n".join(warnings) if words else warnings.is_empty(), warnings)


func test_a_world_says_what_is_missing() -> void:
	_warns(world, "The Skulk plugin is off")
	Project.is_watched = true
	_warns(world, "There is no Skulk level yet")
	start(BEAT)
	_warns(world, "")
	world.archetypes = {"gaurd": null, "rat": packed_scene(Node2D.new())}
	_warns(world, 'no archetype "gaurd". It has: guard, ')
	_warns(world, 'the scene for "rat" must be a Node3D')
	world.position.x = 1
	_warns(world, "must stay at the origin")
	Project.errors = ["res://skulk/levels/main.level:3: it is wrong"]
	_warns(world, "main.level:3")
	Project.errors = []
	Project.is_watched = false


func test_other_nodes_say_what_the_level_lacks() -> void:
	expected_errors = ["Choose an Archetype", 'no archetype ""', "has no player yet", "does not have this object yet"]
	start(BEAT + '<door id="gate"/>')
	var agent: SkulkAgent = add(add(self, Node3D.new()), SkulkAgent.new())
	_warns(agent, "Choose an Archetype")
	agent.skulk_id = "sentri"
	_warns(agent, 'no agent "sentri"')
	agent.skulk_id = "sentry"
	_warns(agent, "")
	agent.motion = SkulkAgent.Motion.MOVE_AND_SLIDE
	_warns(agent, "needs a CharacterBody3D")

	var door: SkulkObject = add(add(self, Node3D.new()), SkulkObject.new())
	_warns(door, "cannot tell its size")
	_warns(door, "does not have this object yet")
	await get_tree().process_frame
	_warns(add(add(self, Node.new()), SkulkObject.new()), "must be a child of the Node3D")
	_warns(add(self, SkulkCrowd.new()), 'no archetype ""')
	var player: SkulkPlayer = add_player(Vector3.ZERO)
	player.inputs = {"duck": "crouch"}
	_warns(player, 'no action "duck"')
	world.free()
	_warns(add(self, SkulkCamera.new()), "no SkulkWorld")
