#pragma once

#include "editors/model/tools/tool_box.h"

namespace skulk {

/// The types that a tool can put into a level. One that needs a file is dragged in from the assets instead.
std::vector<const TypeDecl*> creatable_types();

/// Starts the tool that suits a type's properties. The tool's name is the type's tag. `preset` is the
/// archetype or file to place, if not the last one.
void start_creating(ToolBox& tools, LevelSession& level, const TypeDecl& type,
                    const std::string& preset = {});

/// The selected objects that have an empty property which can refer to this type, each with that property.
std::vector<std::pair<Handle, const PropertyDecl*>> selection_wanting(const LevelSession& level,
                                                                      const TypeDecl& type);
/// " for agent 'rex'", for a hint, or nothing.
std::string for_whom(const LevelSession& level, const TypeDecl& type);

}  // namespace skulk
