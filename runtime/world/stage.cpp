#include "runtime/world/stage.h"

#include "runtime/behaviour/functions.h"
#include "runtime/behaviour/node_library.h"
#include "runtime/behaviour/node_schema.h"

namespace skulk {

namespace {

Result<> link_code(Stage& stage) {
  for (const std::string& name : stage.definitions.functions) {
    stage.functions.push_back(find_function(name));
    if (stage.functions.back() == nullptr)
      return failure("this runtime has no function called {}", in_quotes(name));
  }
  for (Index text = 0; text < stage.definitions.texts.size(); ++text)
    stage.text_indices.emplace(stage.definitions.texts[text].text, text);
  return {};
}

std::shared_ptr<const CollisionWorld> collision_of(const Definitions& definitions) {
  auto collision = std::make_shared<CollisionWorld>();
  std::vector<std::shared_ptr<const Mesh>> meshes;
  meshes.reserve(definitions.meshes.size());
  // The stage outlives its collision world, so these pointers need own nothing.
  for (const Mesh& mesh : definitions.meshes) meshes.emplace_back(std::shared_ptr<void>(), &mesh);
  for (Index id = 0; id < definitions.solids.size(); ++id)
    collision->put(id, {meshes[definitions.solids[id].mesh], definitions.solids[id].transform});
  return collision;
}

}  // namespace

Result<std::shared_ptr<const Stage>> Stage::create(Definitions definitions, const NodeLibrary& library) {
  auto stage = std::make_shared<Stage>();
  for (const std::string& name : definitions.node_types) {
    stage->node_types.push_back(library.find_compiled(name));
    if (stage->node_types.back() == nullptr)
      return failure("this runtime has no node called {}", in_quotes(name));
  }
  for (const NavData& data : definitions.navmeshes) {
    auto navmesh = NavMesh::create(data);
    if (!navmesh) return tl::unexpected(navmesh.error());
    stage->navmeshes.push_back(std::move(*navmesh));
  }
  stage->definitions = std::move(definitions);
  stage->definitions.node_schema = node_schema_of(stage->node_types);
  stage->collision = collision_of(stage->definitions);
  for (const PieceDef& piece : stage->definitions.pieces) {
    auto shape = std::make_shared<CollisionWorld>();
    shape->put(0, {{std::shared_ptr<void>(), &piece.mesh}});
    stage->pieces.push_back(std::move(shape));
  }
  stage->survey = std::make_shared<Survey>(Survey::of(stage->definitions, stage->navmeshes));
  return link_code(*stage).map([&] { return std::shared_ptr<const Stage>(stage); });
}

Result<std::shared_ptr<const Stage>> Stage::with_code(Definitions extended) const {
  auto stage = std::make_shared<Stage>(Stage{.definitions = std::move(extended),
                                             .navmeshes = navmeshes,
                                             .collision = collision,
                                             .pieces = pieces,
                                             .node_types = node_types,
                                             .survey = survey});
  return link_code(*stage).map([&] { return std::shared_ptr<const Stage>(stage); });
}

std::shared_ptr<const Stage> Stage::with_texts(const std::shared_ptr<const Stage>& stage,
                                               std::span<const std::string> texts) {
  if (texts.empty()) return stage;
  Definitions extended = stage->definitions;
  for (const std::string& text : texts) extended.texts.push_back({text});
  const auto both = std::make_shared<std::array<std::shared_ptr<const Stage>, 2>>(
      std::array{stage, stage->with_code(std::move(extended)).value()});
  return {both, both->back().get()};
}

Index Stage::find_text(std::string_view letters) const {
  const auto found = text_indices.find(letters);
  return found == text_indices.end() ? no_index : found->second;
}

Index Stage::event_named(std::string_view name) const {
  while (find_text(name) == no_index) {
    const std::size_t dot = name.rfind('.');
    if (dot == std::string_view::npos) return empty_text;
    name = name.substr(0, dot);
  }
  return find_text(name);
}

}  // namespace skulk
