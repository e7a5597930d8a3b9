#pragma once

#include <set>

#include "core/assets/level_types.h"
#include "core/assets/lookup.h"
#include "core/editing/history.h"
#include "runtime/physics/collision_world.h"

namespace skulk {

/// A level's objects as things to draw and to hit, kept up to date one object at a time.
class LevelScene {
 public:
  struct Shape {
    Solid solid;
    Colour colour{};

    bool operator==(const Shape&) const = default;
  };

  LevelScene(const Project& project, Handle level, MeshSource& meshes);

  void apply(const Changes& changes);
  /// Looks at every object again, for when models have loaded.
  void refresh();

  [[nodiscard]] const std::unordered_map<Handle, Shape>& shapes() const { return shapes_; }
  /// The objects that are not solid.
  [[nodiscard]] const std::set<Handle>& markup() const { return markup_; }
  [[nodiscard]] const IdIndex& ids() const;
  /// A hit's id is the object's handle.
  [[nodiscard]] const CollisionWorld& collision() const { return collision_; }
  /// Of an object or a point, with all below it.
  [[nodiscard]] Bounds bounds_of(Handle handle) const;

  /// An object's shape appeared, changed or went.
  Signal<Handle> shape_changed;
  /// The same, but not for a change of colour alone.
  Signal<> geometry_changed;

 private:
  void update(Handle object);

  const Project& project_;
  Handle level_;
  MeshSource& meshes_;
  std::unordered_map<Handle, Shape> shapes_;
  std::set<Handle> markup_;
  CollisionWorld collision_;
  mutable std::optional<IdIndex> ids_;
};

}  // namespace skulk
