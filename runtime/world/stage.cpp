#include "runtime/world/stage.h"

#include "runtime/behaviour/functions.h"
#include "runtime/behaviour/node_library.h"

namespace skulk {

Result<std::shared_ptr<const Stage>> Stage::create(Definitions definitions, const NodeLibrary& library) {
  auto stage = std::make_shared<Stage>();
  for (const std::string& name : definitions.node_types) {
    stage->node_types.push_back(library.find(name));
    if (stage->node_types.back() == nullptr)
      return failure("this runtime has no node called {}", in_quotes(name));
  }
  for (const std::string& name : definitions.functions) {
    stage->functions.push_back(find_function(name));
    if (stage->functions.back() == nullptr)
      return failure("this runtime has no function called {}", in_quotes(name));
  }
  for (const NavData& data : definitions.navmeshes) {
    auto navmesh = NavMesh::create(data);
    if (!navmesh) return tl::unexpected(navmesh.error());
    stage->navmeshes.push_back(std::move(*navmesh));
  }

  stage->definitions = std::move(definitions);
  std::vector<std::shared_ptr<const Mesh>> meshes;
  meshes.reserve(stage->definitions.meshes.size());
  // The stage outlives its collision world, so these pointers need own nothing.
  for (const Mesh& mesh : stage->definitions.meshes) meshes.emplace_back(std::shared_ptr<void>(), &mesh);
  for (Index id = 0; id < stage->definitions.solids.size(); ++id) {
    const SolidDef& solid = stage->definitions.solids[id];
    stage->collision.put(id, {meshes[solid.mesh], solid.transform});
  }
  return stage;
}

}  // namespace skulk
