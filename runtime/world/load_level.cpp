#include "runtime/world/load_level.h"

#include "runtime/systems/behaviour/node_schema.h"
#include "runtime/world/function_library.h"
#include "runtime/world/mechanic_library.h"
#include "runtime/world/node_library.h"

namespace skulk {

namespace {

Result<> link_code(LoadedLevel& loaded_level) {
  for (const Mechanic& mechanic : all_mechanics()) {
    loaded_level.mechanics.push_back(&mechanic);
    if (mechanic.ability != nullptr) loaded_level.abilities.push_back(mechanic.ability);
  }
  for (const std::string& name : loaded_level.definitions.functions) {
    loaded_level.functions.push_back(find_function(name));
    if (loaded_level.functions.back() == nullptr)
      return failure("this runtime has no function called {}", in_quotes(name));
  }
  for (Index text = 0; text < loaded_level.definitions.texts.size(); ++text)
    loaded_level.text_indices.emplace(loaded_level.definitions.texts[text].text, text);
  return {};
}

std::shared_ptr<const CollisionWorld> collision_of(const Definitions& definitions) {
  auto collision = std::make_shared<CollisionWorld>();
  std::vector<std::shared_ptr<const Mesh>> meshes;
  meshes.reserve(definitions.meshes.size());
  // The level outlives its collision world, so these pointers need own nothing.
  for (const Mesh& mesh : definitions.meshes) meshes.emplace_back(std::shared_ptr<void>(), &mesh);
  for (Index id = 0; id < definitions.solids.size(); ++id)
    collision->put(id, {meshes[definitions.solids[id].mesh], definitions.solids[id].transform});
  return collision;
}

}  // namespace

Result<std::shared_ptr<const LoadedLevel>> load_level(Definitions definitions, const NodeLibrary& library) {
  auto loaded_level = std::make_shared<LoadedLevel>();
  for (const std::string& name : definitions.node_types) {
    loaded_level->node_types.push_back(library.find_compiled(name));
    if (loaded_level->node_types.back() == nullptr)
      return failure("this runtime has no node called {}", in_quotes(name));
  }
  for (const NavData& data : definitions.navmeshes) {
    auto navmesh = NavMesh::create(data);
    if (!navmesh) return tl::unexpected(navmesh.error());
    loaded_level->navmeshes.push_back(std::move(*navmesh));
  }
  loaded_level->definitions = std::move(definitions);
  loaded_level->definitions.node_schema = node_schema_of(loaded_level->node_types);
  loaded_level->collision = collision_of(loaded_level->definitions);
  for (const PieceDef& piece : loaded_level->definitions.pieces) {
    auto shape = std::make_shared<CollisionWorld>();
    shape->put(0, {{std::shared_ptr<void>(), &piece.mesh}});
    loaded_level->pieces.push_back(std::move(shape));
  }
  loaded_level->lookup =
      std::make_shared<LevelLookup>(LevelLookup::of(loaded_level->definitions, loaded_level->navmeshes));
  return link_code(*loaded_level).map([&] { return std::shared_ptr<const LoadedLevel>(loaded_level); });
}

Result<std::shared_ptr<const LoadedLevel>> with_code(const LoadedLevel& ground, Definitions extended) {
  auto loaded_level = std::make_shared<LoadedLevel>(LoadedLevel{.definitions = std::move(extended),
                                                                .navmeshes = ground.navmeshes,
                                                                .collision = ground.collision,
                                                                .pieces = ground.pieces,
                                                                .node_types = ground.node_types,
                                                                .lookup = ground.lookup});
  return link_code(*loaded_level).map([&] { return std::shared_ptr<const LoadedLevel>(loaded_level); });
}

std::shared_ptr<const LoadedLevel> with_texts(const std::shared_ptr<const LoadedLevel>& loaded_level,
                                              std::span<const std::string> texts) {
  if (texts.empty()) return loaded_level;
  Definitions extended = loaded_level->definitions;
  for (const std::string& text : texts) extended.texts.push_back({text});
  const auto both = std::make_shared<std::array<std::shared_ptr<const LoadedLevel>, 2>>(
      std::array{loaded_level, with_code(*loaded_level, std::move(extended)).value()});
  return {both, both->back().get()};
}

}  // namespace skulk
