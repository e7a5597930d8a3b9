#pragma once

#include <string>
#include <vector>

#include "core/assets/solid_types.h"
#include "core/base/files.h"
#include "core/base/geometry.h"

namespace skulk {

/// A model file's contents, in the file's own units and axes.
struct Model {
  struct Material {
    std::string name;
    Picture picture;
    bool two_sided = false;
    bool cut_out = false;
  };
  struct Node {
    std::string name;
    std::optional<std::size_t> parent;  ///< It comes before its children.
    Mat4 transform{1};                  ///< Into the model's space.
    bool is_empty = false;              ///< A leaf without a mesh, camera, light or skin to serve.
  };
  struct Part {
    std::size_t node = 0;
    std::size_t material = 0;
    Mesh mesh;  ///< In the model's space, and coloured by its material.
  };

  std::vector<Material> materials;
  std::vector<Node> nodes;
  std::vector<Part> parts;
  std::vector<Path> companions;  ///< The other files that were read, relative to the model's folder.
  std::vector<Path> missing;     ///< Those that it names, and that are not there.

  // What the file says about itself, which may be wrong.
  double declared_scale = 1;
  UpAxis declared_up = UpAxis::y;

  /// Adds a mesh that is in its node's space. Without normals, it is shaded flat.
  void add_part(std::size_t node, std::size_t material, Mesh mesh, const Mat4& transform);

  [[nodiscard]] std::size_t triangles() const;
  [[nodiscard]] Use use_of(const Part& part, const PartUses& uses) const;
  /// Joins the parts that are drawn alike, and those that have the same use.
  [[nodiscard]] Geometry assemble(const PartUses& uses) const;
  /// From the names that level editors give to clip and trigger brushes, and to collision meshes.
  [[nodiscard]] PartUses suggested_uses() const;
};

struct ImportError {
  int line = 1;
  std::string message;
};

using ImportResult = tl::expected<Model, ImportError>;

inline constexpr std::uintmax_t max_model_bytes = 1024 * mebibyte;
inline constexpr std::size_t max_model_triangles = 20'000'000;

/// Reads a file that a model names, and notes it as a companion or as missing.
Picture read_companion(Model& model, const Path& folder, std::string_view name);

}  // namespace skulk
