#include "runtime/data/animation/animation_def.h"

namespace skulk {

float SampleDef::share_at(float phase) const {
  const float place = phase * static_cast<float>(marks.size() - 1);
  const std::size_t stretch = std::min(static_cast<std::size_t>(place), marks.size() - 2);
  return glm::mix(marks[stretch], marks[stretch + 1], place - static_cast<float>(stretch));
}

float SampleDef::phase_at(float share) const {
  if (share < marks.front()) share += 1;
  std::size_t stretch = 0;
  while (stretch + 2 < marks.size() && share >= marks[stretch + 1]) ++stretch;
  const float within = std::min(1.0F, (share - marks[stretch]) / (marks[stretch + 1] - marks[stretch]));
  return (static_cast<float>(stretch) + within) / static_cast<float>(marks.size() - 1);
}

}  // namespace skulk
