#pragma once

#include "runtime/systems/context/agent_context.h"

namespace skulk {

// Following a planned walk.

/// Appends the portal by which the path leaves the polygon `from`. False if the corridor is full.
inline bool extend(Corridor& corridor, const NavMesh::Polygon& from, Index portal) {
  if (corridor.count == corridor.exits.size()) return false;
  corridor.exits[corridor.count++] = static_cast<std::uint8_t>(portal - from.first_portal);
  return true;
}

/// The portal from one polygon into another, or no_index.
Index portal_between(const NavMesh& mesh, const NavMesh::Polygon& from, Index to);

/// Makes the corridor start at the body and know its next corner, and asks for a path when it runs low. False
/// if there is none to follow yet.
bool keep_corridor_current(const AgentContext& context);

/// Asks for the doors just ahead to be opened.
void open_doors_ahead(const AgentContext& context);

/// The corners of what is planned, starting at the body, for showing.
std::vector<Vec3> planned_path(const NavQuery& navigation, const Body& body, const Corridor& corridor);

/// Metres. Nearer than this, a corner gives no steady direction.
inline constexpr float at_corner = 0.02F;

}  // namespace skulk
