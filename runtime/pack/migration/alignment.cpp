#include "runtime/pack/migration/alignment.h"

namespace skulk {

IndexMap align(Index old_count, Index new_count, const std::function<float(Index, Index)>& likeness) {
  constexpr std::size_t most_comparisons = 250'000;
  IndexMap pairs{std::vector(old_count, no_index)};
  if (std::size_t{old_count} * new_count > most_comparisons) return pairs;

  const std::size_t width = new_count + 1;
  std::vector<float> best((old_count + 1) * width);
  const auto at = [&](Index a, Index b) -> float& { return best[a * width + b]; };
  for (Index a = old_count; a-- > 0;) {
    for (Index b = new_count; b-- > 0;)
      at(a, b) = std::max({at(a + 1, b), at(a, b + 1), at(a + 1, b + 1) + likeness(a, b)});
  }
  for (Index a = 0, b = 0; a < old_count && b < new_count;) {
    if (const float own = likeness(a, b); own > 0 && at(a, b) == at(a + 1, b + 1) + own) {
      pairs.indices[a++] = b++;
    } else {
      ++(at(a + 1, b) >= at(a, b + 1) ? a : b);
    }
  }
  return pairs;
}

}  // namespace skulk
