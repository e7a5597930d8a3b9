#include "editors/model/level/asset.h"

#include "core/assets/animation_lookup.h"
#include "core/assets/level_types.h"
#include "editors/model/level/mesh_placement.h"
#include "editors/model/properties/property_edits.h"

namespace skulk {

Asset Asset::from_text(std::string_view text) {
  const std::size_t colon = text.find(':');
  return colon == std::string_view::npos
             ? Asset()
             : Asset{level_type.child_type(text.substr(0, colon)), std::string(text.substr(colon + 1))};
}

bool Asset::needs_import(const Project& project) const {
  return type == &mesh_type && mesh_showing(project, name) == Handle::none;
}

std::vector<Asset> assets_of(const Project& project) {
  std::vector<Asset> assets;
  const auto add = [&](const TypeDecl& type, const PropertyDecl& naming) {
    for (std::string& name : options_for(project, naming, Handle::none))
      assets.push_back({&type, std::move(name)});
  };
  add(agent_type, agent_type.archetype);
  add(instance_type, instance_type.prefab);
  add(mesh_type, mesh_type.file);
  // A character's files are placed as agents, unless a level uses one as scenery too.
  for (const Handle animation : animations_of(project)) {
    for (const Handle part : project.elements().subtree(animation)) {
      const std::string file = project[part][animation_type.model];
      if (!file.empty() && mesh_showing(project, file) == Handle::none)
        std::erase_if(assets,
                      [&](const Asset& asset) { return asset.type == &mesh_type && asset.name == file; });
    }
  }
  return assets;
}

}  // namespace skulk
