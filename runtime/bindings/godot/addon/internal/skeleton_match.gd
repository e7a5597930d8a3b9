@tool
extends RefCounted
# Pairs a Skeleton3D's bones with the joints of Skulk's animation.

const FIRST_POSE: StringName = &"_skulk_first_pose"


# The body's first skeleton, unless the scene animates itself.
static func idle_skeleton_in(body: Node3D) -> Skeleton3D:
	if body.find_children("*", "AnimationTree", true, false):
		return null
	var skeletons: Array[Node] = body.find_children("*", "Skeleton3D", true, false)
	return skeletons[0] if skeletons else null


# For SkulkNative.bind_skeleton. It is empty if no bone has a joint.
static func bones_for(agent: SkulkAgent, skeleton: Skeleton3D) -> Array:
	var names: Array = agent._native.list_joints(agent._handle)
	var rests: Array = agent._native.get_rest_pose(agent._handle)
	var joint_of: Dictionary[int, int] = {}
	for joint: int in names.size():
		var joint_name: String = names[joint]
		# Godot's importers replace these two, and number a name that a node has taken.
		joint_name = joint_name.replace(":", "_").replace("/", "_")
		var bone: int = skeleton.find_bone(joint_name)
		if bone < 0 or joint_of.has(bone):
			bone = skeleton.find_bone(joint_name + "_2")
		if bone >= 0 and not joint_of.has(bone):
			joint_of[bone] = joint
	if joint_of.is_empty():
		return []

	var matched: Dictionary[int, Transform3D] = {}
	for bone: int in joint_of:
		matched[bone] = rests[joint_of[bone]]
	# Skulk's rest pose is that of the file's nodes. For an FBX file, Godot makes that the skeleton's
	# first pose, and takes its rest from the skin.
	var as_rested: Dictionary[int, Transform3D] = _placed_like(skeleton.get_bone_global_rest, matched)
	var as_posed: Dictionary[int, Transform3D] = _placed_like(_first_pose.bind(skeleton), matched)
	var ours: Dictionary[int, Transform3D] = as_posed if _gap(as_posed, matched) < 0.5 * _gap(as_rested, matched) else as_rested
	var bones: Array = []
	var waiting: Array[Vector2i] = []
	for bone: int in skeleton.get_parentless_bones():
		waiting.append(Vector2i(bone, -1))
	while waiting:
		var next: Vector2i = waiting.pop_back()
		var offset: Transform3D = skeleton.get_bone_rest(next.x)
		if joint_of.has(next.x):
			offset = matched[next.x].affine_inverse() * ours[next.x]
		for child: int in skeleton.get_bone_children(next.x):
			waiting.append(Vector2i(child, bones.size()))
		bones.append([next.x, next.y, joint_of.get(next.x, -1), offset])
	return bones


# As the scene had it, before Skulk posed it.
static func _first_pose(bone: int, skeleton: Skeleton3D) -> Transform3D:
	if not skeleton.has_meta(FIRST_POSE):
		skeleton.set_meta(FIRST_POSE, range(skeleton.get_bone_count()).map(skeleton.get_bone_global_pose))
	return skeleton.get_meta(FIRST_POSE)[bone]


static func _gap(ours: Dictionary[int, Transform3D], theirs: Dictionary[int, Transform3D]) -> float:
	var sum: float = 0.0
	for bone: int in ours:
		sum += ours[bone].origin.distance_to(theirs[bone].origin)
	return sum


# A pose of the skeleton, turned, scaled and moved onto Skulk's joints. The two importers may disagree
# on a file's units and on its joints' axes, but not on the shape that the joints make.
static func _placed_like(pose_of: Callable, joints: Dictionary[int, Transform3D]) -> Dictionary[int, Transform3D]:
	var pose: Dictionary[int, Transform3D] = {}
	for bone: int in joints:
		pose[bone] = pose_of.call(bone)
	var to_skulk: Transform3D = _fit(pose, joints)
	for bone: int in pose:
		pose[bone] = to_skulk * pose[bone]
	return pose


static func _fit(pose: Dictionary[int, Transform3D], joints: Dictionary[int, Transform3D]) -> Transform3D:
	var ours: PackedVector3Array = []
	var theirs: PackedVector3Array = []
	for bone: int in joints:
		ours.append(pose[bone].origin)
		theirs.append(joints[bone].origin)
	# Three joints that lie far apart: the last, the furthest from it, and the furthest from their line.
	var first: int = ours.size() - 1
	var second: int = first
	var third: int = first
	for index: int in ours.size():
		if ours[index].distance_to(ours[first]) > ours[second].distance_to(ours[first]):
			second = index
	var axis: Vector3 = ours[second] - ours[first]
	var widest: float = 0.01 * axis.length_squared()
	for index: int in ours.size():
		if axis.cross(ours[index] - ours[first]).length() > widest:
			widest = axis.cross(ours[index] - ours[first]).length()
			third = index
	if third == first:
		# The joints lie on a line, so their axes have to be trusted.
		var bone: int = joints.keys()[0]
		return joints[bone] * pose[bone].affine_inverse()
	var from: Transform3D = _frame(ours[first], ours[second], ours[third])
	return _frame(theirs[first], theirs[second], theirs[third]) * from.affine_inverse()


static func _frame(origin: Vector3, along: Vector3, beside: Vector3) -> Transform3D:
	var x: Vector3 = along - origin
	var y: Vector3 = x.cross(beside - origin).normalized() * x.length()
	return Transform3D(x, y, x.normalized().cross(y), origin)
