#include "editors/model/animation/source_preview.h"

#include "editors/compiler/models/character_compiler.h"

namespace skulk {

namespace {

Bounds bounds_of_bones(const Model& model, std::span<const Mat4> pose) {
  Bounds bounds;
  for (const Joint bone : bones_of(model)) bounds.add(origin_of(pose[bone]));
  return bounds;
}

std::vector<Transform> pose_at_playhead(const AnimationSession& session, const Character::Source& source) {
  const Project& project = session.bench.project;
  std::vector<Transform> pose = source.model->skeleton.rest;
  if (session.options.rest_poses || session.motion() == nullptr ||
      project.elements().find(session.shown()) == nullptr)
    return pose;
  const Element& clip = project[session.shown()];
  const Take* take =
      clip.text(clip_type.source.name) == project[source.element].id()
          ? find_take(source.model->takes, clip.given(clip_type.take).value_or(std::string(clip.id())))
          : nullptr;
  if (take == nullptr) return pose;
  const float length = session.own_seconds() - clip[clip_type.hold];
  const float time = std::min(session.time() / session.seconds() * session.own_seconds(), length);
  take->apply(clip[clip_type.start] + (clip[clip_type.reverse] ? length - time : time), pose);
  return pose;
}

}  // namespace

void draw_source(Overlay& overlay, const AnimationSession& session, const Character::Source& source,
                 Vec3 spot) {
  constexpr Colour source_colour{0xe8785a};
  const Project& project = session.bench.project;
  const Character& character = session.character();
  const Skeleton& skeleton = source.model->skeleton;
  const Mat4 standing = source_type.standing(project[source.element]);
  const float own_height =
      bounds_of_bones(*source.model, skeleton.model_of(skeleton.rest, standing)).size().y;
  const float wanted_height =
      bounds_of_bones(*character.model,
                      character.def.skeleton.model_of(character.def.skeleton.rest, character.def.space))
          .size()
          .y;
  const float scale = own_height > 0 && wanted_height > 0 ? wanted_height / own_height : 1;
  std::vector<Mat4> joints =
      skeleton.model_of(pose_at_playhead(session, source), compose(spot, {}, Vec3(scale)) * standing);
  // A clip that travels is kept beside the character's, which walks on the spot.
  const Vec2 astray = on_ground(origin_of(joints[usual_root(*source.model)]) - spot);
  for (Mat4& joint : joints) joint[3] -= Vec4(astray.x, 0, astray.y, 0);
  std::ranges::move(skinned_surfaces({.model = source.model}, joints, "", {}),
                    std::back_inserter(overlay.skins));

  Report ignored(project);
  const BoneMap map = bone_map_of(ignored, source.element, *character.model, *source.model);
  const std::vector<Joint> bones = bones_of(*source.model);
  for (const Joint bone : bones) {
    if (const Joint above = bone_above(skeleton, bone); std::ranges::binary_search(bones, above))
      overlay.strokes.push_back(
          {{origin_of(joints[above]), origin_of(joints[bone])}, source_colour, 2, 0.9F});
    if (std::ranges::any_of(session.chosen_joints, [&](Joint chosen) { return map[chosen] == bone; })) {
      overlay.dots.push_back({origin_of(joints[bone]), colours::hot});
      overlay.labels.push_back(
          {origin_of(joints[bone]), "joint", skeleton.names[bone], "", colours::hot, true});
    }
  }
  overlay.labels.push_back({spot + up * (1.12F * character.def.height), "import",
                            std::string(project[source.element].id()), "source", source_colour});
}

}  // namespace skulk
