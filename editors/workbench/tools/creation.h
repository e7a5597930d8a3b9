#pragma once

#include "core/assets/level_types.h"
#include "editors/workbench/tools/tool_box.h"

namespace skulk {

/// The types of object that a tool can put into a level. One that needs a file is imported instead.
std::vector<const ObjectType*> creatable_types();
/// Starts the tool that suits a type's properties. The tool's name is the type's tag.
void start_creating(ToolBox& tools, LevelSession& level, const ObjectType& type,
                    const std::string& archetype = {});

}  // namespace skulk
