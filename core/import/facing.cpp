#include "core/import/facing.h"

#include <algorithm>

#include "core/import/bone_map.h"

namespace skulk {
namespace {

/// Each clue gives a direction over the ground. Its length, up to 1, says how clear the clue is.
class FacingClues {
 public:
  FacingClues(const Model& model, UpAxis up_axis)
      : model_(model),
        space_(upright(up_axis)),
        rest_(model.skeleton.model_of(model.skeleton.rest, space_)),
        bones_(bones_of(model)) {
    Bounds bounds;
    for (const Joint bone : bones_) bounds.add(origin_of(rest_[bone]));
    height_ = bones_.empty() ? 0 : bounds.size().y;
    for (const Side side : {Side::left, Side::right}) {
      if (const auto leg = limb_of(model, {"foot", side})) legs_.push_back(*leg);
    }
  }

  [[nodiscard]] Vec2 from_names() const {
    const std::vector<Joint> left = bones_in_role(model_, {"leg", Side::left});
    const std::vector<Joint> right = bones_in_role(model_, {"leg", Side::right});
    if (left.empty() || right.empty()) return {};
    const Vec2 across = place_of(left.front()) - place_of(right.front());
    return clue({-across.y, across.x}, 0.01F);
  }

  /// An animal's head is in front of its hips.
  [[nodiscard]] Vec2 from_head() const {
    const std::vector<Joint> head = bones_in_role(model_, {"head"});
    return head.empty() || legs_.empty() ? Vec2(0)
                                         : clue(place_of(head.front()) - middle_of(&Limb::top), 0.7F);
  }

  /// More of a foot lies before its ankle than behind it.
  [[nodiscard]] Vec2 from_toes() const {
    Bounds feet;
    const auto is_of_a_foot = [&](Joint joint) {
      return std::ranges::any_of(legs_, [&](Limb leg) { return model_.skeleton.is_within(joint, leg.end); });
    };
    for (const Model::Part& part : model_.parts) {
      const std::vector<Mat4> palette = part.skin.palette(rest_);
      for (std::size_t vertex = 0; vertex < part.mesh.positions.size(); ++vertex) {
        const auto& [bones, weights] = part.skin.influences[vertex];
        for (int slot = 0; slot < 4; ++slot) {
          if (weights[slot] > 0.5F && is_of_a_foot(part.skin.bones[bones[slot]].joint))
            feet.add(transform_point(part.skin.transform_of(vertex, palette), part.mesh.positions[vertex]));
        }
      }
    }
    for (const Joint bone : bones_) {
      if (is_of_a_foot(bone)) feet.add(origin_of(rest_[bone]));
    }
    return feet.empty() ? Vec2(0) : clue(on_ground(feet.centre()) - middle_of(&Limb::end), 0.03F);
  }

  /// Knees bend forwards.
  [[nodiscard]] Vec2 from_knees() const {
    constexpr std::size_t most_takes = 12;
    Vec2 sum{};
    float count = 0;
    for (const Take& take : std::span(model_.takes).first(std::min(model_.takes.size(), most_takes))) {
      for (const std::vector<Mat4>& pose : poses_of(take)) {
        for (const auto& [hip, knee, foot] : legs_) {
          sum += on_ground(origin_of(pose[knee]) - (origin_of(pose[hip]) + origin_of(pose[foot])) / 2.0F);
          ++count;
        }
      }
    }
    return count == 0 ? sum : clue(sum / count, 0.03F);
  }

  /// In a walk or a run, a foot goes backwards from the body while it is lowest. That needs no names.
  [[nodiscard]] Vec2 from_strides() const {
    Vec2 sum{};
    for (const Take& take : model_.takes) {
      const std::string name = lower_case(take.name);
      const auto says = [&](std::string_view word) { return name.find(word) != std::string::npos; };
      if (!(says("walk") || says("run")) || says("back") || says("left") || says("right")) continue;
      const std::vector<std::vector<Mat4>> poses = poses_of(take);
      for (const Joint bone : bones_) sum += stride_of(poses, bone);
    }
    return clue(sum, 0.1F);
  }

 private:
  static constexpr int moments = 24;

  /// `clear` is the share of the character's height at which there is no doubt.
  [[nodiscard]] Vec2 clue(Vec2 direction, float clear) const {
    const float length = std::max(glm::length(direction), clear * height_);
    return length > 0 && std::isfinite(length) ? direction / length : Vec2(0);
  }

  [[nodiscard]] Vec2 place_of(Joint joint) const { return on_ground(origin_of(rest_[joint])); }

  [[nodiscard]] Vec2 middle_of(Joint Limb::* joint) const {
    return (place_of(legs_.front().*joint) + place_of(legs_.back().*joint)) / 2.0F;
  }

  [[nodiscard]] std::vector<std::vector<Mat4>> poses_of(const Take& take) const {
    std::vector<std::vector<Mat4>> poses;
    for (int moment = 0; moment <= moments; ++moment) {
      std::vector<Transform> pose = model_.skeleton.rest;
      take.apply(take.duration() * static_cast<float>(moment) / moments, pose);
      poses.push_back(model_.skeleton.model_of(pose, space_));
    }
    return poses;
  }

  /// How far the body passes over a bone while that is on the ground.
  [[nodiscard]] Vec2 stride_of(std::span<const std::vector<Mat4>> poses, Joint bone) const {
    const auto height_in = [bone](const std::vector<Mat4>& pose) { return origin_of(pose[bone]).y; };
    const float lowest = height_in(std::ranges::min(poses, {}, height_in));
    const float floor =
        height_in_rest(std::ranges::min(bones_, {}, [&](Joint each) { return height_in_rest(each); }));
    if (height_ == 0 || lowest > floor + 0.15F * height_) return {};
    const Joint trunk = legs_.empty() ? bones_.front() : legs_.front().top;
    Vec2 passed{};
    for (std::size_t moment = 1; moment < poses.size(); ++moment) {
      const auto move_of = [&](Joint joint) {
        return on_ground(origin_of(poses[moment][joint]) - origin_of(poses[moment - 1][joint]));
      };
      const float lift = (height_in(poses[moment]) + height_in(poses[moment - 1])) / 2 - lowest;
      passed += (move_of(trunk) - move_of(bone)) / (1 + squared(lift / (0.01F * height_)));
    }
    return passed;
  }

  [[nodiscard]] float height_in_rest(Joint joint) const { return origin_of(rest_[joint]).y; }

  const Model& model_;
  Mat4 space_;
  std::vector<Mat4> rest_;
  std::vector<Joint> bones_;
  std::vector<Limb> legs_;
  float height_ = 0;
};

}  // namespace

float turn_to_face_forward(const Model& model, UpAxis up_axis) {
  const FacingClues clues(model, up_axis);
  const Vec2 ahead = 0.7F * clues.from_names() + 3.0F * clues.from_head() + clues.from_toes() +
                     clues.from_knees() + 1.5F * clues.from_strides();
  constexpr float least_evidence = 0.3F;
  if (glm::length(ahead) < least_evidence) return 0;
  const float turn = snap(-yaw_of({ahead.x, 0, ahead.y}), 90);
  return turn == -180 ? 180 : turn + 0.0F;
}

}  // namespace skulk
