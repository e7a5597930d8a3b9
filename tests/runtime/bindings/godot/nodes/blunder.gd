class_name Blunder
extends SkulkAction

@export var how: String


func _run() -> bool:
	if how == "later":
		await get_tree().process_frame
	match how:
		"free":
			agent.body.queue_free()
		"restart":
			world.start()
		"remove":
			agent.remove()
		_:
			var nothing: Array = []
			return nothing[3]
	return true
