#pragma once

#include <map>

#include "core/assets/lookup.h"
#include "core/assets/object_types.h"
#include "core/base/signal.h"
#include "core/editing/transaction.h"
#include "runtime/systems/physics/collision_world.h"

namespace skulk {

/// A predicate that accepts or rejects an object.
using ObjectFilter = std::function<bool(Handle)>;

/// A level's objects as things to draw and to hit, kept up to date one object at a time.
class LevelScene {
 public:
  struct Shape {
    PlacedGeometry placed;
    Colour colour{};
    bool hidden = false;
    bool operator==(const Shape&) const = default;
  };

  struct Hit : RayHit {
    Handle object = Handle::none;
  };

  /// Which triangles a ray can hit.
  enum class Matter : std::uint8_t { drawn, solid };

  LevelScene(const Project& project, Handle level, GeometrySource& source);

  void apply(const Changes& changes);
  /// Looks at every object again, for when models have loaded.
  void refresh();

  [[nodiscard]] Handle root() const { return level_; }
  [[nodiscard]] const std::unordered_map<Handle, Shape>& shapes() const { return shapes_; }
  /// The objects that are not solids, hidden or containers, each with the bounds of its markup.
  [[nodiscard]] const std::map<Handle, Bounds>& markup() const { return markup_; }
  /// The bounds of an object or a point, including its descendants.
  [[nodiscard]] Bounds bounds_of(Handle handle) const;

  [[nodiscard]] const IdIndex& ids() const;
  /// The object that a reference names, if it is of the right type.
  [[nodiscard]] Handle target_of(Handle holder, const PropertyDecl& reference) const;
  /// The objects that name this one, in file order.
  [[nodiscard]] std::span<const Handle> users_of(Handle object) const;

  /// The nearest front face of an object that is not hidden.
  [[nodiscard]] std::optional<Hit> cast(const Ray& ray, float reach, Matter matter,
                                        const ObjectFilter& accept = {}) const;
  /// The triangles that may touch a box, of the objects that are not hidden.
  [[nodiscard]] std::vector<Triangle> triangles_in(const Bounds& box, Matter matter,
                                                   const ObjectFilter& accept = {}) const;
  /// The first object, hidden or not, whose drawn and solid faces a line passes through.
  [[nodiscard]] Handle solid_across(std::span<const Vec3> line) const;

  Signal<Handle> object_changed;  ///< An object, or one of its parts, was added, changed or removed.
  Signal<Handle> shape_changed;
  Signal<> bake_input_changed;
  Signal<> references_changed;

 private:
  void update(Handle object);
  void update_shape(Handle object, const Shape& shape);
  [[nodiscard]] bool changes_references(const Change& change) const;
  [[nodiscard]] SolidFilter filter_for(Matter matter, const ObjectFilter& accept) const;

  const Project& project_;
  Handle level_;
  GeometrySource& source_;
  std::unordered_map<Handle, Shape> shapes_;
  std::map<Handle, Bounds> markup_;
  std::unordered_map<Handle, std::uint64_t>
      navigation_marks_;  ///< A hash of each area, blocker, link and carried solid.
  CollisionWorld collision_;
  mutable std::optional<IdIndex> ids_;
  mutable std::optional<std::unordered_map<Handle, std::vector<Handle>>> users_;
};

/// Whether an element, or an object above it, has a flag such as `hidden` or `locked`.
bool is_flagged(const Project& project, Handle handle, const prop::Flag& flag);

/// Nothing if the object is not a solid, or has no triangles as yet.
std::optional<LevelScene::Shape> shape_of(const Project& project, Handle object, GeometrySource& source);

}  // namespace skulk
