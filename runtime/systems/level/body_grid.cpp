#include "runtime/systems/level/body_grid.h"

#include <bit>
#include <numeric>

namespace skulk {

void BodyGrid::sort(std::span<const Entry> entries) {
  const Index slots = std::bit_ceil(2 * size_of(entries) + 1);
  mask_ = slots - 1;
  stride_ = static_cast<Index>(std::sqrt(2.0F * static_cast<float>(slots))) | 1U;
  starts_.assign(slots + 2, 0);
  slots_.resize(entries.size());
  for (std::size_t at = 0; at < entries.size(); ++at)
    ++starts_[(slots_[at] = slot_of(cell_of(entries[at].place))) + 2];
  std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
  entries_.resize(entries.size());
  for (std::size_t at = 0; at < entries.size(); ++at) entries_[starts_[slots_[at] + 1]++] = entries[at];
}

}  // namespace skulk
