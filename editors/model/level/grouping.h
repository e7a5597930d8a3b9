#pragma once

#include "editors/model/level/level_session.h"

namespace skulk {

// Groups and layers. Each function that takes a level makes one undo step.

/// The selected elements that are whole objects, and not derived from a prefab or layers.
std::vector<Handle> groupable_selection(const LevelSession& level);

/// The group takes the place of the first.
Handle wrap_in_group(Transaction& edit, std::span<const Handle> objects, std::string_view id);

void group_selection(LevelSession& level);
/// Frees the objects of the selected groups and layers.
void ungroup_selection(LevelSession& level);
/// It takes in the selected objects, and becomes the current layer.
void add_layer(LevelSession& level);

/// Whether a level, layer or group can take all of these objects in.
bool can_move_into(const Project& project, std::span<const Handle> objects, Handle container);
void move_into(LevelSession& level, std::span<const Handle> objects, Handle container);

/// Sets `hidden` or `locked`. What is hidden or locked leaves the selection.
void set_flag(LevelSession& level, std::span<const Handle> objects, const prop::Flag& flag, bool on);

}  // namespace skulk
