class_name Forge
extends SkulkAction

static var history: Array = []

## How many blows it takes. Less than 1 & "more" are <wrong>.
@export var blows: int = 3
@export var heat: float = 0.00001
@export var anvil: Vector3
@export var customer: SkulkAgent
@export var metal: String = "iron"
@export var colour: Color

@export_group("Outputs")
@export var made: String
@export var smith: SkulkAgent


func _run() -> bool:
	history.append(["start", blows, anvil, customer.get_id() if customer else "", metal, agent.get_attribute("health")])
	agent.change_attribute("health", -1)
	for blow: int in blows:
		await wait(0.5)
		history.append("blow")
	made = "beat"
	smith = agent
	return true


func _halt() -> void:
	history.append("halt")
