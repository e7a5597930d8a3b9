#pragma once

#include "core/bake/baked_ground.h"

// Generated links: the drops and jumps that a profile's body can make.
namespace skulk {

/// One direction of one lane.
struct JumpLink {
  NavLink link;
  BakedGround::Address from;
  BakedGround::Address to;
};
using TileLinks = std::vector<JumpLink>;

/// A hash of everything that a tile's links depend on.
std::uint64_t links_key(const BakedGround& ground, std::size_t tile);

/// The links down from, up to and across from the edges of one tile.
TileLinks find_jump_links(const BakedGround& ground, std::size_t tile);

/// Leaves out each link that runs beside an earlier one, as one that both sides of a gap have found does.
void drop_repeated_links(const BakedGround& ground, std::vector<JumpLink>& links);

}  // namespace skulk
