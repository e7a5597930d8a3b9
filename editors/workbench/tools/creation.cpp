#include "editors/workbench/tools/creation.h"

#include "editors/workbench/tools/block_tool.h"
#include "editors/workbench/tools/place_tool.h"
#include "editors/workbench/tools/route_tool.h"

namespace skulk {

std::vector<const ObjectType*> creatable_types() {
  std::vector<const ObjectType*> types;
  for (const TypeDecl* child : level_type.facts.children) {
    const auto* file = child->find<prop::File>();
    if (file == nullptr || !file->facts.required) types.push_back(static_cast<const ObjectType*>(child));
  }
  return types;
}

void start_creating(ToolBox& tools, LevelSession& level, const ObjectType& type,
                    const std::string& archetype) {
  std::unique_ptr<Tool> tool;
  if (const auto* solid = dynamic_cast<const SolidType*>(&type);
      solid != nullptr && type.find<prop::Size>() != nullptr) {
    tool = std::make_unique<BlockTool>(level, *solid);
  } else if (const auto* placed = dynamic_cast<const PlacedType*>(&type)) {
    tool = std::make_unique<PlaceTool>(level, *placed, archetype);
  } else {
    tool = std::make_unique<RouteTool>(level);
  }
  tools.use(std::string(type.facts.tag), std::move(tool));
}

}  // namespace skulk
