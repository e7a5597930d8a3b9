#pragma once

#include "runtime/systems/behaviour/function_parts.h"
#include "runtime/systems/behaviour/node.h"

namespace skulk::nodes {

// Ports that several nodes have.

inline PropertyFacts pace_facts(std::string_view usual) {
  return {.default_value = usual,
          .unit = "×",
          .min = 0.01,
          .max = 10,
          .help = "A multiple of the archetype's speed."};
}

/// The place in a port, or without one where the agent last knew its target to be. Nothing if it has none.
inline std::optional<Vec3> place_or_target(const Node& node, const prop::Place& port) {
  if (node.has(port)) return as_spot(node.context, node.value(port));
  const Percept* own = node.context.perception().target();
  return own != nullptr ? std::optional(own->last_known) : std::nullopt;
}

}  // namespace skulk::nodes
