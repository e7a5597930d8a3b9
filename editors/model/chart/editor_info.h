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

/// A transition's hand-edited route.
struct StoredRoute {
  std::optional<Vec2> start;  ///< As fractions of the state's outline.
  std::optional<Vec2> end;
  std::vector<Vec2> corners;  ///< Relative to the start.
};

std::optional<StoredPlace> stored_place(const Project& project, Handle state);
StoredRoute stored_route(const Project& project, Handle transition);
/// `parent_origin` is in the chart's space, as `box` is.
void store_place(Transaction& edit, Handle state, const Rect& box, Vec2 origin, Vec2 parent_origin);
void forget_route(Transaction& edit, Handle transition);

}  // namespace skulk
