#include "samples/generator/stance.h"

#include <algorithm>

namespace skulk {

Acting keyed(std::vector<std::pair<float, Stance>> keys) {
  return [keys = std::move(keys)](float share) {
    using Numbers = std::array<float, sizeof(Stance) / sizeof(float)>;
    std::size_t next = 1;
    while (next + 1 < keys.size() && keys[next].first < share) ++next;
    const float eased = glm::smoothstep(keys[next - 1].first, keys[next].first, share);
    auto numbers = std::bit_cast<Numbers>(keys[next - 1].second);
    std::ranges::transform(numbers, std::bit_cast<Numbers>(keys[next].second), numbers.begin(),
                           [&](float from, float to) { return glm::mix(from, to, eased); });
    return std::bit_cast<Stance>(numbers);
  };
}

Foot Gait::foot(float share) const {
  share = glm::fract(share);
  const Vec3 stride = Vec3(velocity.x, 0, velocity.y) * seconds;
  const Vec3 planted = stride * (contact / 2 - share);
  if (share <= contact) return {planted};
  // Over the ground it eases through a whole stride, so it lands without a skid.
  const float swung = (share - contact) / (1 - contact);
  const float way = glm::mix(swung, glm::smoothstep(0.0F, 1.0F, swung), contact);
  return {planted + stride * way + up * (lift * wave(swung / 2)),
          velocity.y > 0 ? 28 * wave(swung) * (1 - swung / 2) : 0};
}

Acting teleporting(const Stance& gathered) {
  Stance gone = gathered;
  gone.shift = {0, 0.3F, 0};
  gone.turn = {0, 360, 0};
  gone.size = {0.02F, 1.2F, 0.02F};
  Stance back = gathered;
  back.turn = {0, 720, 0};
  return keyed(
      {{0, {}}, {0.2F, gathered}, {0.47F, gone}, {0.53F, gone}, {0.8F, back}, {1, {.turn = back.turn}}});
}

void place_whole(LocalPose& pose, const Stance& stance) {
  pose[0] = {turned_by(stance.turn), stance.shift, stance.size};
}

}  // namespace skulk
