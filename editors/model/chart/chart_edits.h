#pragma once

#include "core/editing/transaction.h"
#include "editors/model/chart/chart_layout.h"

namespace skulk {

/// Stores where each state is drawn, so that moving one leaves the others where they are. Without
/// `replaces`, only for those that have no stored place.
void store_layout(Transaction& edit, const ChartLayout& layout, bool replaces = false);

/// Adds a state, and gives it an unused id. `layout` is from before the edit.
Handle add_state(Transaction& edit, const ChartLayout& layout, Handle parent, const TypeDecl& type,
                 Vec2 centre);
/// Moves a state on the canvas with all that is in it, perhaps into another parent.
void move_state(Transaction& edit, const ChartLayout& layout, Handle state, Vec2 offset, Handle parent);
void resize_state(Transaction& edit, const ChartLayout& layout, Handle state, const Rect& box);
/// Puts a new state around siblings.
Handle wrap_states(Transaction& edit, const ChartLayout& layout, std::span<const Handle> states,
                   const TypeDecl& type);
/// Whether a state of type `child` may be a direct child of one of type `parent`.
bool can_hold_state(const TypeDecl* parent, const TypeDecl* child);

Handle add_transition(Transaction& edit, Handle from, Handle to);
void retarget(Transaction& edit, Handle transition, Handle old_target, Handle target);
/// Reorders an element among its siblings. Transitions move among transitions, and other elements among the
/// rest.
void shift_among_its_kind(Transaction& edit, Handle element, int places);
void make_initial(Transaction& edit, Handle state);
void toggle_parallel(Transaction& edit, Handle state);

/// Appends an action to a transition or an If, or to a state's handler, which is added if need be.
Handle add_action(Transaction& edit, Handle holder, const TypeDecl* handler, const TypeDecl& action);
/// An empty source leaves the state without a tree.
void set_state_tree(Transaction& edit, Handle state, std::string_view source);

/// Also removes the transitions that lead only to a removed state.
void remove_from_chart(Transaction& edit, std::span<const Handle> elements);
/// Adds the states in an XML fragment. An id that is taken gets a number, and the pasted transitions are
/// updated to match.
Result<std::vector<Handle>> paste_states(Transaction& edit, std::string_view text, Handle parent);

}  // namespace skulk
