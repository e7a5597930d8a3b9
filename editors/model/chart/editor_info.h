#pragma once

#include "core/editing/transaction.h"
#include "editors/model/base/rect.h"

namespace skulk {

// Positions in a chart's file, as Qt Creator keeps them in qt:editorinfo.

/// A state's place: an origin relative to its parent's, and its outline relative to that origin.
struct StoredPlace {
  Vec2 origin{};
  Rect outline;
};

/// The way that a transition was bent by hand.
struct StoredRoute {
  std::optional<Vec2> start;  ///< In shares of the state's outline.
  std::optional<Vec2> end;
  std::vector<Vec2> corners;  ///< Relative to the start.
};

std::optional<StoredPlace> stored_place(const Project& project, Handle state);
StoredRoute stored_route(const Project& project, Handle transition);
/// `parent_origin` is in the chart's space, as `box` is.
void store_place(Transaction& edit, Handle state, const Rect& box, Vec2 origin, Vec2 parent_origin);
void forget_route(Transaction& edit, Handle transition);

}  // namespace skulk
