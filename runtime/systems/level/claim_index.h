#pragma once

#include <algorithm>

#include "runtime/data/state/state.h"

namespace skulk {

/// The state's claims, sorted by what is claimed.
class ClaimIndex {
 public:
  void update(const State& state) {
    if (std::ranges::equal(known_, state.claims)) return;
    sorted_ = known_ = state.claims;
    std::ranges::sort(sorted_, {}, key_of);
    held_names_.clear();
    for (const Claim& claim : known_) {
      if (claim.is_granted != 0) held_names_.push_back(claim.resource.name);
    }
    std::ranges::sort(held_names_);
  }

  /// How many claims of this name are granted, on anything.
  [[nodiscard]] std::size_t holders_of(Index name) const {
    return std::ranges::equal_range(held_names_, name).size();
  }

  /// Whether an agent other than `asker` wants a slot of an object, of which none is left.
  [[nodiscard]] bool is_taken(Index object, Index asker) const {
    const auto on_it = std::ranges::equal_range(
        sorted_, object, {}, [](const Claim& claim) { return claim.resource.object.index; });
    return std::ranges::any_of(on_it, [&](const Claim& claim) {
      const std::array<Index, 4> granted{object, claim.resource.name, claim.resource.agent, 1};
      return claim.agent != asker &&
             std::ranges::equal_range(on_it, granted, {}, key_of).size() >= claim.slots;
    });
  }

 private:
  static std::array<Index, 4> key_of(const Claim& claim) {
    return {claim.resource.object, claim.resource.name, claim.resource.agent, claim.is_granted};
  }

  std::vector<Claim> known_;
  std::vector<Claim> sorted_;
  std::vector<Index> held_names_;
};

}  // namespace skulk
