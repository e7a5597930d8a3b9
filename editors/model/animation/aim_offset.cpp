#include "editors/model/animation/aim_offset.h"

#include "core/assets/animation_types.h"
#include "core/assets/lookup.h"
#include "core/import/bone_map.h"
#include "editors/model/animation/clip_tools.h"
#include "editors/model/import/animation_members.h"

namespace skulk {

namespace {

constexpr float least_degrees = 5;

struct AimPose {
  Handle clip = Handle::none;
  float time = 0;
  std::vector<Mat4> joints;
  Vec2 aim{};  ///< Degrees to the right, and upwards.
};

std::vector<AimPose> poses_in(const Character& character, std::span<const Handle> clips) {
  constexpr float most_frames = 600;
  const AnimationDef& def = character.def;
  std::vector<AimPose> poses;
  std::vector<Transform> pose(def.skeleton.size());
  for (const Handle clip : clips) {
    const ClipDef& frames = def.clips.at(
        static_cast<std::size_t>(std::ranges::find(character.clips, clip) - character.clips.begin()));
    const float gap = std::max(step_seconds, frames.duration() / most_frames);
    for (int frame = 0; frame <= (clips.size() == 1 ? static_cast<int>(frames.duration() / gap + 0.01F) : 0);
         ++frame) {
      const float time = static_cast<float>(frame) * gap;
      sample_clips(std::array{ClipSample{&frames, time}}, pose);
      poses.push_back({clip, time, def.skeleton.model_of(pose, def.space)});
    }
  }
  return poses;
}

Vec2 aim_of_joint(const AimPose& pose, const AimPose& ahead, Joint joint) {
  const Vec3 line =
      rotation_of(pose.joints[joint]) * glm::inverse(rotation_of(ahead.joints[joint])) * Vec3(0, 0, 1);
  return {-yaw_of(line), glm::degrees(portable::atan2(line.y, glm::length(on_ground(line))))};
}

float spread_from(std::span<const AimPose> poses, const AimPose& ahead, Joint joint) {
  float sum = 0;
  for (const AimPose& pose : poses) sum += squared(glm::length(aim_of_joint(pose, ahead, joint)));
  return sum;
}

/// Measures each pose by the hand or the head, whichever turns more, and puts the one that aims ahead first.
void measure(const Character& character, std::vector<AimPose>& poses, bool first_is_ahead) {
  std::vector<Joint> pointers;
  for (const JointRole role : {JointRole{"hand", Side::right}, {"head"}, {"spine"}}) {
    if (const std::vector<Joint> bones = bones_in_role(*character.model, role); !bones.empty())
      pointers.push_back(bones.back());
  }
  if (pointers.empty()) pointers = bones_of(*character.model);
  if (pointers.empty()) return;
  const Joint pointer =
      std::ranges::max(pointers, {}, [&](Joint joint) { return spread_from(poses, poses.front(), joint); });
  if (!first_is_ahead)
    std::iter_swap(poses.begin(), std::ranges::min_element(poses, {}, [&](const AimPose& pose) {
                     return spread_from(poses, pose, pointer);
                   }));
  for (AimPose& pose : poses) pose.aim = glm::round(aim_of_joint(pose, poses.front(), pointer)) + 0.0F;
}

/// The first, and the furthest in each of eight directions.
std::vector<AimPose> extremes_of(std::span<const AimPose> poses) {
  std::vector<AimPose> kept{poses.front()};
  for (const float yaw : {90.0F, -90.0F, 0.0F, 180.0F, 45.0F, -45.0F, 135.0F, -135.0F}) {
    const AimPose& furthest = *std::ranges::max_element(
        poses, {},
        [way = on_ground(direction_of(yaw))](const AimPose& pose) { return glm::dot(pose.aim, way); });
    if (std::ranges::all_of(kept, [&](const AimPose& other) {
          return glm::distance(other.aim, furthest.aim) > least_degrees;
        }))
      kept.push_back(furthest);
  }
  return kept;
}

std::string aim_parameter(Transaction& edit, Handle animation, const std::string& source, float most) {
  const Project& project = edit.project();
  for (const Handle each : children_of(project, animation, parameter_type)) {
    if (project[each].text(parameter_type.from.name) == source) return std::string(project[each].id());
  }
  const Handle added = insert_member(edit, animation, parameter_type,
                                     {{"id", replace_all(source, "-", "_")},
                                      {"from", source},
                                      {"smoothing", "0.1"},
                                      {"min", format_number(-most)},
                                      {"max", format_number(most)}});
  return std::string(project[added].id());
}

}  // namespace

Result<std::string> add_aim_offset(Workbench& bench, const Character& character,
                                   std::span<const Handle> clips) {
  const Project& project = bench.project;
  if (character.def.layers.size() == max_layers)
    return failure("it needs a layer, and an animation can have {} of those; remove one", max_layers - 1);
  const auto is_aim = [&](Index parameter) {
    const ParameterSource source =
        parameter == no_index ? ParameterSource::key : character.def.parameters[parameter].source;
    return source == ParameterSource::aim_yaw || source == ParameterSource::aim_pitch;
  };
  if (std::ranges::any_of(character.def.motions,
                          [&](const MotionDef& motion) { return is_aim(motion.axes[0]); }))
    return failure("the animation has an aim offset already; delete its blend and its layer first");
  const bool is_sweep = clips.size() == 1;
  std::vector<AimPose> poses = poses_in(character, clips);
  measure(character, poses, is_sweep);
  if (is_sweep) poses = extremes_of(poses);
  Vec2 most{};
  for (const AimPose& pose : poses) most = glm::max(most, glm::abs(pose.aim));
  if (std::max(most.x, most.y) < least_degrees)
    return failure(
        "neither the right hand nor the head turns in these poses; select one clip for each direction, or "
        "one that sweeps round");
  const int widest = most.x > most.y ? 0 : 1;
  const auto turn = [widest](const AimPose& pose) { return pose.aim[widest]; };
  if (is_sweep && std::min(-turn(std::ranges::min(poses, {}, turn)),
                           turn(std::ranges::max(poses, {}, turn))) < most[widest] / 3)
    return failure(
        "this clip turns to one side only; select one that starts ahead and sweeps both ways, or one clip "
        "for each "
        "direction");

  const Handle root = character.root;
  Handle blend = Handle::none;
  bench.history.apply("Add aim offset", [&](Transaction& edit) {
    std::vector<int> axes;
    std::vector<std::string> parameters;
    for (const auto& [axis, source] : {std::pair{0, "aim-yaw"}, {1, "aim-pitch"}}) {
      if (most[axis] < least_degrees) continue;
      axes.push_back(axis);
      parameters.push_back(aim_parameter(edit, root, source, std::ceil(most[axis] / 15) * 15));
    }
    const Handle layer =
        insert_member(edit, root, animation_layer_type, {{"id", "aim"}, {"additive", "true"}});
    if (const std::vector<Joint> spine = bones_in_role(*character.model, {"spine"}); !spine.empty())
      insert_member(edit, layer, mask_type, {{"joint", character.def.skeleton.names[spine.front()]}});
    blend = insert_member(edit, root, blend_type,
                          {{"id", "aim"},
                           {"x", parameters.front()},
                           {"y", parameters.size() > 1 ? parameters.back() : ""},
                           {"layer", std::string(project[layer].id())}});
    edit.set(layer, animation_layer_type.play, std::string(project[blend].id()));
    for (const AimPose& pose : poses) {
      const std::string clip(
          project[is_sweep ? insert_held_frame(edit, character, pose.clip, pose.time, "aim-pose") : pose.clip]
              .id());
      if (&pose == &poses.front()) edit.set(layer, animation_layer_type.reference, clip);
      const Handle sample = insert_member(edit, blend, sample_type, {{"clip", clip}});
      edit.set(sample, sample_type.x, pose.aim[axes.front()]);
      if (axes.size() > 1) edit.set(sample, sample_type.y, pose.aim.y);
    }
  });
  bench.selection.set({blend});
  return fmt::format("The aim offset has {} poses, up to {:.0f}° sideways and {:.0f}° up or down.",
                     poses.size(), most.x, most.y);
}

}  // namespace skulk
