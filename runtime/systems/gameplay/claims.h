#pragma once

#include <span>

#include "runtime/data/state/state.h"

namespace skulk {

/// The agent's claims, both pending and granted.
std::span<const Claim> claims_of(const State& state, Index agent);

/// The pending or granted claim of one of the agent's nodes, or null.
const Claim* claim_of(const State& state, Index agent, Index node);

// These are for the commit phase only.
void ask_for(State& state, const Claim& claim);
/// Releases a node's claims, or all the agent's claims if `node` is no_index.
void release_claims(State& state, Index agent, Index node);

/// Once in each think_interval, when everybody has had the chance to ask: grants slots to the nearest first,
/// and drops the claims that get none.
void settle_claims(State& state);

}  // namespace skulk
