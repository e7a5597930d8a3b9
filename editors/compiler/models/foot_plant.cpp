#include "editors/compiler/models/foot_plant.h"

#include <algorithm>

#include "core/import/bone_map.h"
#include "runtime/systems/pose/poser.h"

namespace skulk {

namespace {

float median_of(std::vector<float> values) {
  const auto middle = values.begin() + std::ssize(values) / 2;
  std::ranges::nth_element(values, middle);
  return *middle;
}

/// Where the longest run of contact begins. A foot that is always down never lands.
std::optional<std::size_t> landing_in(const std::vector<bool>& down) {
  std::optional<std::size_t> best;
  std::size_t longest = 0;
  for (std::size_t first = 0; first < down.size(); ++first) {
    if (down[(first + down.size() - 1) % down.size()]) continue;
    std::size_t run = 0;
    while (down[(first + run) % down.size()]) ++run;
    if (run > longest) best = first;
    longest = std::max(longest, run);
  }
  return best;
}

}  // namespace

float Footwork::slide_at(Vec2 body) const {
  float sum = 0;
  for (const Vec2 contact : contacts) sum += glm::distance(contact, body);
  return sum / static_cast<float>(contacts.size());
}

std::vector<Joint> feet_of(const Character& character) {
  std::vector<Joint> feet;
  for (const LegDef& leg : character.def.legs) feet.push_back(leg.foot);
  if (!feet.empty()) return feet;
  const std::vector<Mat4> rest =
      character.def.skeleton.model_of(character.def.skeleton.rest, character.def.space);
  for (const Side side : {Side::left, Side::right}) {
    const std::vector<Joint> bones = bones_in_role(*character.model, {"foot", side});
    if (!bones.empty())
      feet.push_back(std::ranges::min(bones, {}, [&](Joint bone) { return origin_of(rest[bone]).y; }));
  }
  return feet;
}

std::optional<Footwork> footwork_of(const Character& character, Index motion,
                                    std::span<const float> parameters) {
  const std::vector<Joint> feet = feet_of(character);
  if (feet.empty()) return std::nullopt;
  const AnimationDef& animation = character.def;
  const MotionDef& def = animation.motions[motion];
  Animator animator = Animator::at_start(animation);
  std::ranges::copy(parameters, animator.parameters.begin());
  animator.layers[def.layer].resting = motion;
  animator.advance(animation, 0, nullptr);

  constexpr std::size_t moments = 96;
  const float interval = cycle_seconds(def, animator.layers[def.layer].mix.now.cursor) / moments;
  Poser poser;
  std::vector<std::vector<Vec3>> ways(feet.size());
  for (std::size_t moment = 0; moment <= moments; ++moment) {
    const std::span<const Mat4> pose = poser.pose(animation, animator);
    for (std::size_t foot = 0; foot < feet.size(); ++foot) ways[foot].push_back(origin_of(pose[feet[foot]]));
    // A hair short, so that the last moment is the clip's end and not its start.
    animator.advance(animation, interval * 0.9999F, nullptr);
  }

  Footwork footwork;
  for (std::size_t foot = 0; foot < feet.size(); ++foot) {
    const std::vector<Vec3>& way = ways[foot];
    const auto [lowest, highest] = std::ranges::minmax(way, {}, [](Vec3 place) { return place.y; });
    const float ceiling = lowest.y + std::max(0.06F * (highest.y - lowest.y), 0.002F * animation.height);
    std::vector<bool> down;
    for (std::size_t moment = 0; moment < moments; ++moment) {
      down.push_back(way[moment].y + way[moment + 1].y <= 2 * ceiling || way[moment] == lowest);
      if (down.back())
        footwork.contacts.push_back(
            Vec2(way[moment + 1].x - way[moment].x, way[moment].z - way[moment + 1].z) / interval);
    }
    if (const auto landing = landing_in(down))
      footwork.landings.push_back({feet[foot], animation.clips[def.samples[0].clip].duration() *
                                                   static_cast<float>(*landing) / moments});
  }
  if (footwork.contacts.empty()) return std::nullopt;
  for (int axis = 0; axis < 2; ++axis) {
    std::vector<float> speeds;
    for (const Vec2 contact : footwork.contacts) speeds.push_back(contact[axis]);
    footwork.velocity[axis] = median_of(std::move(speeds));
  }
  return footwork;
}

Vec2 root_velocity(const AnimationDef& animation, Index motion, Vec2 cursor) {
  Playback playback{.motion = motion, .cursor = cursor};
  NotifyBits spent = 0;
  const float seconds = cycle_seconds(animation.motions[motion], cursor);
  return advance(animation, playback, seconds, spent, nullptr).offset * Vec2(-1, 1) / seconds;
}

}  // namespace skulk
