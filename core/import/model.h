#pragma once

#include <string>
#include <vector>

#include <glm/gtc/type_precision.hpp>

#include "core/assets/solid_types.h"
#include "core/base/files.h"
#include "core/base/geometry.h"
#include "core/import/take.h"

namespace skulk {

/// Skinning data: the bones of a mesh, and each vertex's weights.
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
  /// Each bone's skinning matrix, from the mesh's bind space to the space of `pose`.
  [[nodiscard]] std::vector<Mat4> palette(std::span<const Mat4> pose) const;
  [[nodiscard]] Mat4 transform_of(std::size_t vertex, std::span<const Mat4> palette) const;
};

/// A morph target, or blend shape, of one mesh.
struct Morph {
  /// How far one vertex moves at a weight of 1.
  struct Shift {
    std::uint32_t vertex = 0;
    Vec3 position{};
    Vec3 normal{};
  };
  Joint joint = 0;  ///< The one that holds its weight: see Skeleton::morph_count.
  std::vector<Shift> shifts;

  void apply(float weight, Mesh& mesh) const;
  /// The same for a mesh whose every vertex is a copy of the one here that `sources` names.
  [[nodiscard]] Morph spread_over(std::span<const std::uint32_t> sources) const;
};

/// What a model is imported as. Scenery is static: it is posed once, and keeps no joints or animations.
enum class Purpose : std::uint8_t { scenery, character };

/// A model file's contents, in the file's own units and axes.
struct Model {
  struct Material {
    std::string name;
    Picture picture;
    bool two_sided = false;
    Alpha alpha;
    Finish finish;

    /// A mesh without texture coordinates gets no textures.
    [[nodiscard]] Surface::Look look_on(const Mesh& mesh) const;
  };
  struct Node {
    std::string name;
    std::optional<std::size_t> parent;  ///< A parent always precedes its children in `nodes`.
    Mat4 transform{1};                  ///< From node space to model space.
    bool is_empty = false;              ///< A locator: a leaf that is no mesh, camera, light or bone.
    bool is_bone = false;               ///< A skin uses this node as a bone.
    bool is_hidden = false;             ///< The artist hid it, or a node above it.
  };
  struct Part {
    std::size_t node = 0;
    std::size_t material = 0;
    Mesh mesh;  ///< Has its material's colour. In model space for scenery, and in bind space for a character.
    Skin skin;
    std::vector<Morph> morphs;  ///< Only a character's. The mesh has none of them applied.
  };

  Purpose purpose = Purpose::scenery;
  Skeleton skeleton;  ///< A joint for each node.
  std::vector<Take> takes;
  std::vector<Material> materials;
  std::vector<Node> nodes;
  std::vector<Part> parts;
  std::vector<Path> companions;       ///< The other files that were read, relative to the model's folder.
  std::vector<Path> missing;          ///< Files that the model refers to, but that were not found.
  std::vector<std::string> warnings;  ///< What the file has that Skulk leaves out, and what to do about it.

  // What the file says about itself, which may be wrong.
  double declared_scale = 1;
  UpAxis declared_up = UpAxis::y;
  Vec3 declared_rotation{};  ///< Degrees. What it takes after `declared_up`, for a file with unusual axes.

  /// Returns the new node's index.
  std::size_t add_node(Node node, const Transform& local);
  /// Adds the joint that holds the weight of a morph target of a node's mesh. Call it after the last
  /// add_node. Gives no_joint for scenery, and where the skeleton is full; the weight must then be baked into
  /// the mesh.
  Joint add_morph(std::size_t node, std::string name, float weight);
  /// Adds a mesh that is in its node's space. Without normals, it is shaded flat.
  void add_part(std::size_t node, std::size_t material, Mesh mesh, const Mat4& transform);
  /// Adds a skinned mesh. For scenery, the nodes' current pose is baked into the vertices.
  void add_part(std::size_t node, std::size_t material, Mesh mesh, Skin skin, std::vector<Morph> morphs = {});

  [[nodiscard]] std::size_t triangles() const;
  /// A hidden part is ignored, unless a hidden node gives it a use or it is only solid, as collision meshes
  /// are.
  [[nodiscard]] Use use_of(const Part& part, const PartUses& uses) const;
  /// Merges the parts into Geometry: surfaces by how they are drawn, and hulls by their Use.
  [[nodiscard]] Geometry assemble(const PartUses& uses) const;
  /// Guesses the parts' uses from the usual names of clip brushes, trigger brushes and collision meshes.
  [[nodiscard]] PartUses suggested_uses() const;
};

struct ImportError {
  int line = 1;
  std::string message;
};

/// Thrown by a format's reader, for a file that contradicts itself or is past a limit. A message with no
/// advice after a semicolon gets "export it again".
struct ImportFault {
  std::string message;
  int line = 1;
};

using ImportResult = tl::expected<Model, ImportError>;

inline constexpr std::uintmax_t max_model_bytes = 1024 * mebibyte;
inline constexpr std::size_t max_model_triangles = 20'000'000;
inline constexpr std::size_t max_model_keys = 30'000'000;

ImportFault too_many_triangles();
ImportFault too_many_joints(std::size_t count);

// For OBJ and FBX.
inline constexpr std::string_view default_material_name = "DefaultMaterial";
inline constexpr Vec3 plain_grey{0.6F};
/// A colour that was meant to go under a texture is often pure white or black, and so is not used.
Vec3 surface_colour(Vec3 diffuse, bool names_a_texture, const Picture& picture);

}  // namespace skulk
