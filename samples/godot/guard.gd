extends CharacterBody3D
# How a guard looks. Skulk decides what he does, and poses his skeleton.

const LEFT_OFF: PackedStringArray = ["hair", "hood", "hat", "cap", "robe", "apron", "shield", "staff", "sword"]
# While calm, suspicious and alert.
const LANTERN: PackedColorArray = [Color(0.75, 0.85, 1.0), Color(1.0, 0.8, 0.2), Color(1.0, 0.25, 0.2)]

var _speech_left: float = 0.0

@onready var _agent: SkulkAgent = $SkulkAgent
@onready var _lantern: SpotLight3D = $Lantern
@onready var _speech: Label3D = $Speech


func _ready() -> void:
	_agent.said.connect(_on_said)
	for part: MeshInstance3D in $Model.find_children("*", "MeshInstance3D"):
		part.visible = part.name not in LEFT_OFF
		for surface: int in part.mesh.get_surface_count():
			var material: BaseMaterial3D = part.mesh.surface_get_material(surface)
			if material.resource_name == "dyed":
				material.albedo_color = Color("b8433c")


func _process(delta: float) -> void:
	_lantern.light_color = LANTERN[_agent.get_alertness()]
	_speech_left -= delta
	_speech.visible = _speech_left > 0.0


func _on_said(text: String, seconds: float) -> void:
	_speech.text = text
	_speech_left = seconds
