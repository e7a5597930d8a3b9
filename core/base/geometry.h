#pragma once

#include <array>
#include <memory>
#include <string>
#include <vector>

#include "core/base/mesh.h"

namespace skulk {

/// What a part of a model is for.
enum class Use : std::uint8_t { both, drawn, solid, ignored };

/// A picture file's bytes. Only the editor decodes them.
using Picture = std::shared_ptr<const std::string>;

/// Triangles that are drawn in one way.
struct Surface {
  std::shared_ptr<const Mesh> mesh;
  Picture picture;
  bool two_sided = false;
  bool cut_out = false;  ///< It has holes where its picture is clear.
};

/// What an object is made of, in its own space. Objects share one.
struct Geometry {
  /// All drawn and all solid.
  static Geometry of(Mesh mesh) {
    const auto shared = std::make_shared<const Mesh>(std::move(mesh));
    if (shared->triangles.empty()) return {};
    return {{shared}, {{shared}}, shared->bounds};
  }

  std::array<std::shared_ptr<const Mesh>, 3> by_use;  ///< Null where no triangle has that use.
  std::vector<Surface> surfaces;
  Bounds bounds;
  bool is_blockout = true;
};

struct PlacedGeometry {
  std::shared_ptr<const Geometry> geometry;  ///< Null while a model loads, or if it cannot be read.
  Mat4 transform{1};

  [[nodiscard]] Bounds bounds() const { return geometry->bounds.transformed(transform); }
  /// Its mesh is null if no triangle has this use.
  [[nodiscard]] Solid with_use(Use use) const {
    return {geometry->by_use.at(static_cast<std::size_t>(use)), transform};
  }
  bool operator==(const PlacedGeometry&) const = default;
};

}  // namespace skulk
