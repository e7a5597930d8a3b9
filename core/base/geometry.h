#pragma once

#include <array>
#include <memory>
#include <string>
#include <vector>

#include "core/base/mesh.h"

namespace skulk {

/// Whether a part of a model is drawn, solid (collides), both or neither.
enum class Use : std::uint8_t { both, drawn, solid, ignored };

/// The encoded bytes of a texture file. Only the editor decodes them.
using Picture = std::shared_ptr<const std::string>;

/// How a surface uses its texture's alpha.
struct Alpha {
  float cutoff = 0;         ///< It has holes where the texture's alpha is below this.
  float opacity = 1;        ///< Multiplies the texture's alpha, if it is blended.
  bool is_blended = false;  ///< What lies behind it shows through.

  static Alpha masked(float cutoff = 0.5F) { return {cutoff}; }
  auto operator<=>(const Alpha&) const = default;
};

/// How a surface takes the light, as glTF defines it. Each map multiplies its factors. The default is matte.
struct Finish {
  Picture normal_map;
  Picture metal_roughness_map;  ///< Roughness in green, and metalness in blue.
  Picture emission_map;
  float normal_scale = 1;
  float metalness = 0;
  float roughness = 1;
  std::array<float, 3> emission{};  ///< Linear RGB.
  bool is_unlit = false;

  auto operator<=>(const Finish&) const = default;
};

/// Triangles that share their textures and a draw mode.
struct Surface {
  /// Surfaces with equal looks can be merged.
  struct Look {
    Picture picture;
    bool two_sided = false;
    Alpha alpha;
    Finish finish;
    auto operator<=>(const Look&) const = default;

    [[nodiscard]] bool has_textures() const {
      return picture || finish.normal_map || finish.metal_roughness_map || finish.emission_map;
    }
  };

  static Surface of(Mesh mesh, const Look& look) {
    mesh.two_sided = static_cast<std::uint8_t>(look.two_sided);
    return {std::make_shared<Mesh>(std::move(mesh)), look.picture, look.alpha, look.finish};
  }
  [[nodiscard]] Look look() const { return {picture, mesh->two_sided != 0, alpha, finish}; }

  std::shared_ptr<const Mesh> mesh;
  Picture picture;
  Alpha alpha;
  Finish finish;
};

/// An object's render and collision meshes, in local space. Several objects can share one Geometry.
struct Geometry {
  /// A hull is a mesh of all the triangles with one Use and sidedness. There is one for each Use except
  /// `ignored`: three one-sided, then three two-sided.
  static constexpr std::size_t hull_count = 6;
  static constexpr Use use_of_hull(std::size_t hull) { return static_cast<Use>(hull % 3); }
  static constexpr std::size_t hull_for(Use use, bool two_sided) {
    return static_cast<std::size_t>(use) + (two_sided ? 3 : 0);
  }

  /// Geometry in which a closed mesh is both drawn and solid.
  static Geometry of(Mesh mesh) {
    const auto shared = std::make_shared<const Mesh>(std::move(mesh));
    if (shared->triangles.empty()) return {};
    return {{shared}, {{shared}}, shared->bounds, true};
  }

  std::array<std::shared_ptr<const Mesh>, hull_count>
      hulls;  ///< For rays and baking. Null where there are no such triangles.
  std::vector<Surface> surfaces;
  Bounds bounds;
  bool is_closed = false;  ///< Known to have an inside, as blockout has. An imported mesh may not.
  /// What it was cut from and by. Holding them keeps their addresses fit to be a cache's key.
  std::vector<std::shared_ptr<const Geometry>> sources;

  [[nodiscard]] std::size_t triangle_count() const {
    std::size_t count = 0;
    for (const auto& hull : hulls) count += hull ? hull->triangles.size() : 0;
    return count;
  }
};

struct PlacedGeometry {
  std::shared_ptr<const Geometry> geometry;  ///< Null while a model loads, or if it cannot be read.
  Mat4 transform{1};
  bool is_solid = true;  ///< If false, the object is decoration: it is drawn, but does not collide.

  [[nodiscard]] Bounds bounds() const { return geometry->bounds.transformed(transform); }
  /// Empty if there is no such hull.
  [[nodiscard]] Solid hull(std::size_t index) const {
    if (!is_solid && Geometry::use_of_hull(index) != Use::drawn) return {};
    if (!is_solid) index = Geometry::hull_for(Use::both, index >= Geometry::hull_count / 2);
    return geometry && geometry->hulls.at(index) ? Solid{geometry->hulls[index], transform} : Solid();
  }
  /// The hulls that block agents.
  [[nodiscard]] std::vector<Solid> solids() const {
    std::vector<Solid> found;
    for (std::size_t index = 0; index < Geometry::hull_count; ++index) {
      if (Geometry::use_of_hull(index) != Use::drawn && hull(index).mesh) found.push_back(hull(index));
    }
    return found;
  }
  bool operator==(const PlacedGeometry&) const = default;
};

}  // namespace skulk
