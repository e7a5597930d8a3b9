#include "runtime/systems/gameplay/claims.h"

#include <algorithm>
#include <map>

namespace skulk {

std::span<const Claim> claims_of(const State& state, Index agent) {
  return std::ranges::equal_range(state.claims, agent, {}, &Claim::agent);
}

const Claim* claim_of(const State& state, Index agent, Index node) {
  const std::span<const Claim> own = claims_of(state, agent);
  const auto found = std::ranges::find(own, node, &Claim::node);
  return found == own.end() ? nullptr : &*found;
}

void ask_for(State& state, const Claim& claim) {
  state.claims.insert(std::ranges::upper_bound(state.claims, claim.agent, {}, &Claim::agent), claim);
}

void release_claims(State& state, Index agent, Index node) {
  const auto own = std::ranges::equal_range(state.claims, agent, {}, &Claim::agent);
  const auto freed =
      std::ranges::remove_if(own, [&](const Claim& claim) { return node == no_index || claim.node == node; });
  state.claims.erase(freed.begin(), freed.end());
}

void settle_claims(State& state) {
  if (state.step % think_interval != 0 || std::ranges::all_of(state.claims, &Claim::is_granted)) return;
  const auto key_of = [](const Resource& held) {
    return std::array<Index, 3>{held.name, held.agent, held.object};
  };
  std::map<std::array<Index, 3>, Index> holders;
  std::vector<Claim*> asking;
  for (Claim& claim : state.claims) {
    holders[key_of(claim.resource)] += claim.is_granted;
    if (claim.is_granted == 0) asking.push_back(&claim);
  }
  std::ranges::stable_sort(asking, {}, &Claim::distance);
  for (Claim* claim : asking) {
    Index& taken = holders[key_of(claim->resource)];
    claim->is_granted = taken < claim->slots ? 1 : 0;
    taken += claim->is_granted;
    if (claim->is_granted != 0) state.minds[claim->agent].woken = 1;
  }
  std::erase_if(state.claims, [](const Claim& claim) { return claim.is_granted == 0; });
}

}  // namespace skulk
