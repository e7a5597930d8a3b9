#pragma once

#include <string>
#include <vector>

#include <glm/gtc/type_precision.hpp>

#include "core/assets/solid_types.h"
#include "core/base/files.h"
#include "core/base/geometry.h"
#include "core/import/take.h"

namespace skulk {

/// How a mesh follows joints.
struct Skin {
  struct Bone {
    Joint joint = 0;
    Mat4 inverse_bind{1};
  };
  struct Influence {
    glm::u16vec4 bones{};
    Vec4 weights{1, 0, 0, 0};  ///< They add up to one.

    /// Adds a bone's influence, and keeps the four largest weights. Begin with no weights, and end with
    /// `normalise`.
    void add(std::size_t bone, float weight);
    void normalise();
  };

  std::vector<Bone> bones;
  std::vector<Influence> influences;  ///< One for each vertex.

  static Skin rigid(Joint joint, std::size_t vertices) {
    return {{{joint}}, std::vector<Influence>(vertices)};
  }
  /// For each bone, from the mesh's space to that of the pose.
  [[nodiscard]] std::vector<Mat4> palette(std::span<const Mat4> pose) const;
  [[nodiscard]] Mat4 transform_of(std::size_t vertex, std::span<const Mat4> palette) const;
};

/// What a model is read for. Scenery is posed once, and has no joints or takes.
enum class Purpose : std::uint8_t { scenery, character };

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
    bool is_bone = false;               ///< A skin follows it.
  };
  struct Part {
    std::size_t node = 0;
    std::size_t material = 0;
    Mesh mesh;  ///< Coloured by its material. Scenery is in the model's space, and a character in its skin's.
    Skin skin;
  };

  Purpose purpose = Purpose::scenery;
  Skeleton skeleton;  ///< A joint for each node.
  std::vector<Take> takes;
  std::vector<Material> materials;
  std::vector<Node> nodes;
  std::vector<Part> parts;
  std::vector<Path> companions;  ///< The other files that were read, relative to the model's folder.
  std::vector<Path> missing;     ///< Those that it names, and that are not there.

  // What the file says about itself, which may be wrong.
  double declared_scale = 1;
  UpAxis declared_up = UpAxis::y;

  /// Gives its index.
  std::size_t add_node(Node node, const Transform& local);
  /// Adds a mesh that is in its node's space. Without normals, it is shaded flat.
  void add_part(std::size_t node, std::size_t material, Mesh mesh, const Mat4& transform);
  /// The same for a mesh that is bound to joints. Scenery takes the pose that the nodes have.
  void add_part(std::size_t node, std::size_t material, Mesh mesh, Skin skin);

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
inline constexpr std::size_t max_model_keys = 30'000'000;

/// Reads a file that a model names, and notes it as a companion or as missing.
Picture read_companion(Model& model, const Path& folder, std::string_view name);

}  // namespace skulk
