#pragma once

#include <memory>

#include "core/base/result.h"
#include "runtime/navigation/nav_mesh.h"
#include "runtime/physics/collision_world.h"
#include "runtime/world/definitions.h"

namespace skulk {

class NodeLibrary;
class NodeType;
struct Function;

/// Definitions, and what is built from them to run quickly. It never changes, so worlds and threads share
/// one.
struct Stage {
  /// `library` must outlive the stage.
  static Result<std::shared_ptr<const Stage>> create(Definitions definitions, const NodeLibrary& library);

  Definitions definitions;
  std::vector<std::shared_ptr<const NavMesh>> navmeshes;
  CollisionWorld collision;
  std::vector<const NodeType*> node_types;
  std::vector<const Function*> functions;
};

}  // namespace skulk
