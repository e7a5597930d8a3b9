#pragma once

#include <span>

#include "runtime/data/state/state.h"

namespace skulk {

/// The agent's claims, asked for or held.
std::span<const Claim> claims_of(const State& state, Index agent);

/// Null unless this node of the agent's has asked, and has not been refused.
const Claim* claim_of(const State& state, Index agent, Index node);

[[nodiscard]] Index holders_of(const State& state, const Resource& resource);

// For the commit.
void ask_for(State& state, const Claim& claim);
/// With no_index for the node, all that the agent has.
void release_claims(State& state, Index agent, Index node);

/// Once in each think_interval, when everybody has had the chance to ask: grants slots to the nearest first,
/// and drops the claims that get none.
void settle_claims(State& state);

}  // namespace skulk
