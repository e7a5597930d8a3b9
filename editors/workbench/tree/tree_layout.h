#pragma once

#include <unordered_map>

#include "core/assets/element.h"

namespace skulk {

inline constexpr Vec2 node_card_size{168, 52};
inline constexpr Vec2 node_card_gap{18, 44};

/// The centre of each node's card, from the top down. Subtrees are pushed as close as their outlines allow,
/// and a parent stands over the middle of its children. The root is at the origin.
std::unordered_map<Handle, Vec2> lay_out_tree(const ElementStore& elements, Handle root);

}  // namespace skulk
