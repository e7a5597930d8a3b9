class_name IsRaining
extends SkulkCondition

static var rain: float = 0.0

@export var least: float = 0.5


func _check() -> bool:
	return rain >= least
