#include "core/import/gltf_import.h"

#include <set>

#include <glm/gtc/quaternion.hpp>
#include <glm/gtc/type_ptr.hpp>
#include <nlohmann/json.hpp>

#include "core/base/colour.h"
#include "core/import/gltf_materials.h"

namespace skulk {
namespace {

Mat4 trs(Vec3 translation, Vec4 rotation, Vec3 scale) {
  return glm::scale(
      glm::translate(Mat4(1), translation) *
          glm::mat4_cast(glm::normalize(glm::quat(rotation.w, rotation.x, rotation.y, rotation.z))),
      scale);
}

Transform local_transform(const tinygltf::Node& node) {
  if (node.matrix.size() == 16) return Transform::of(Mat4(glm::make_mat4(node.matrix.data())));
  const Vec4 turn = vector_or(node.rotation, {0, 0, 0, 1});
  return {glm::normalize(Quat(turn.w, turn.x, turn.y, turn.z)), vector_or(node.translation, Vec4(0)),
          vector_or(node.scale, Vec4(1))};
}

Mat4 own_transform(const tinygltf::Node& node) {
  if (node.matrix.size() == 16) return Mat4(glm::make_mat4(node.matrix.data()));
  return trs(vector_or(node.translation, Vec4(0)), vector_or(node.rotation, {0, 0, 0, 1}),
             vector_or(node.scale, Vec4(1)));
}

std::vector<glm::uvec3> triangles_of(const std::vector<std::uint32_t>& indices, int mode) {
  std::vector<glm::uvec3> triangles;
  for (std::size_t i = 2; i < indices.size(); ++i) {
    if (mode == TINYGLTF_MODE_TRIANGLES && i % 3 == 2)
      triangles.emplace_back(indices[i - 2], indices[i - 1], indices[i]);
    if (mode == TINYGLTF_MODE_TRIANGLE_STRIP)
      triangles.emplace_back(indices[i - 2 + i % 2], indices[i - 1 - i % 2], indices[i]);
    if (mode == TINYGLTF_MODE_TRIANGLE_FAN) triangles.emplace_back(indices[0], indices[i - 1], indices[i]);
  }
  return triangles;
}

class GltfReader {
 public:
  GltfReader(const GltfFile& file, Model& model) : file_(file), gltf_(file.gltf), model_(model) {
    for (const tinygltf::Material& material : gltf_.materials) {
      std::string& name = model.materials.emplace_back(material_of(file, material)).name;
      if (name.empty()) name = fmt::format("material {}", model.materials.size());
    }
    model.materials.push_back({"default"});
    if (gltf_.scenes.empty()) return;
    walk(gltf_item(gltf_.scenes, std::max(gltf_.defaultScene, 0), "scene").nodes);
    for (const auto& [source, index] : nodes_)
      add_meshes(gltf_.nodes[static_cast<std::size_t>(source)], index);
    if (model.purpose != Purpose::character) return;
    for (const tinygltf::Animation& animation : gltf_.animations) add_take(animation);
  }

 private:
  void walk(const std::vector<int>& roots) {
    std::set<int> joints;
    for (const tinygltf::Skin& skin : gltf_.skins) joints.insert(skin.joints.begin(), skin.joints.end());
    const std::set<int> bones = joints;
    std::vector<std::pair<int, std::optional<std::size_t>>> pending;
    for (auto root = roots.rbegin(); root != roots.rend(); ++root) pending.emplace_back(*root, std::nullopt);
    while (!pending.empty()) {
      const auto [source, parent] = pending.back();
      pending.pop_back();
      const tinygltf::Node& node = gltf_item(gltf_.nodes, source, "node");
      const std::size_t index = model_.nodes.size();
      if (!nodes_.emplace(source, index).second)
        throw ImportFault{fmt::format("node {} has two parents, or is its own ancestor", source)};
      const bool serves = node.mesh >= 0 || node.camera >= 0 ||
                          node.extensions.contains("KHR_lights_punctual") || joints.contains(source);
      const tinygltf::Value visible = extension_member(node.extensions, "KHR_node_visibility", "visible");
      const bool is_hidden =
          (visible.IsBool() && !visible.Get<bool>()) || (parent && model_.nodes[*parent].is_hidden);
      model_.add_node(
          {node.name, parent, (parent ? model_.nodes[*parent].transform : Mat4(1)) * own_transform(node),
           !serves && node.children.empty(), bones.contains(source), is_hidden},
          local_transform(node));
      if (joints.contains(source)) joints.insert(node.children.begin(), node.children.end());
      for (auto child = node.children.rbegin(); child != node.children.rend(); ++child)
        pending.emplace_back(*child, index);
    }
  }

  /// EXT_mesh_gpu_instancing; without it, one copy.
  [[nodiscard]] std::vector<Mat4> copies_of(const tinygltf::Node& node) const {
    const tinygltf::Value attributes =
        extension_member(node.extensions, "EXT_mesh_gpu_instancing", "attributes");
    const auto list = [&](const char* name) {
      return attributes.Has(name) ? file_.vectors(attributes.Get(name).GetNumberAsInt())
                                  : std::vector<Vec4>();
    };
    const std::array lists{list("TRANSLATION"), list("ROTATION"), list("SCALE")};
    std::vector<Mat4> copies(std::max({std::size_t{1}, lists[0].size(), lists[1].size(), lists[2].size()}));
    for (std::size_t i = 0; i < copies.size(); ++i) {
      const auto item = [&](std::size_t which, Vec4 fallback) {
        return i < lists.at(which).size() ? lists.at(which)[i] : fallback;
      };
      copies[i] = trs(item(0, Vec4(0)), item(1, {0, 0, 0, 1}), item(2, Vec4(1)));
    }
    return copies;
  }

  [[nodiscard]] Mesh mesh_of(const tinygltf::Primitive& primitive, GltfFile::Vertices& vertices) const {
    const auto [tint, uv_set, to_picture] =
        primitive.material < 0 ? GltfVertexLook()
                               : vertex_look_of(gltf_item(gltf_.materials, primitive.material, "material"));
    const std::vector<Vec4>& positions = vertices.attributes["POSITION"];
    const std::vector<Vec4>& normals = vertices.attributes["NORMAL"];
    const std::vector<Vec4>& colours = vertices.attributes["COLOR_0"];
    const std::vector<Vec4>& uvs = vertices.attributes[fmt::format("TEXCOORD_{}", uv_set)];

    Mesh mesh{.triangles = positions.empty() ? std::vector<glm::uvec3>()
                                             : triangles_of(vertices.indices, primitive.mode)};
    if (!mesh.triangles.empty() && std::ranges::max(vertices.indices) >= positions.size())
      throw ImportFault{"a triangle uses a vertex that is not there"};
    for (std::size_t i = 0; i < positions.size(); ++i) {
      mesh.positions.emplace_back(positions[i]);
      mesh.colours.push_back(linear_to_srgb(
          glm::clamp(tint * (colours.size() == positions.size() ? Vec3(colours[i]) : Vec3(1)), 0.0F, 1.0F)));
      if (normals.size() == positions.size()) mesh.normals.emplace_back(normals[i]);
      if (uvs.size() == positions.size()) mesh.uvs.emplace_back(to_picture * Vec3(Vec2(uvs[i]), 1));
    }
    return mesh;
  }

  /// Nothing if the vertices name no joints.
  [[nodiscard]] std::optional<Skin> skin_of(const tinygltf::Skin& source, GltfFile::Vertices& vertices,
                                            std::size_t count) const {
    if (vertices.attributes["JOINTS_0"].size() != count || source.joints.empty()) return std::nullopt;
    if (source.joints.size() > std::numeric_limits<std::uint16_t>::max())
      throw ImportFault{"a skin has too many joints"};
    std::vector<Mat4> matrices =
        source.inverseBindMatrices < 0 ? std::vector<Mat4>() : file_.matrices(source.inverseBindMatrices);
    matrices.resize(source.joints.size(), Mat4(1));
    Skin skin{.influences = std::vector<Skin::Influence>(count, {.weights = Vec4(0)})};
    for (std::size_t bone = 0; bone < matrices.size(); ++bone) {
      const auto node = nodes_.find(source.joints[bone]);
      skin.bones.push_back({static_cast<Joint>(node != nodes_.end() ? node->second : 0), matrices[bone]});
    }
    for (int set = 0;; ++set) {
      const std::vector<Vec4>& joints = vertices.attributes[fmt::format("JOINTS_{}", set)];
      const std::vector<Vec4>& weights = vertices.attributes[fmt::format("WEIGHTS_{}", set)];
      if (count == 0 || joints.size() != count || weights.size() != count) break;
      for (std::size_t i = 0; i < 4 * count; ++i) {
        const float weight = weights[i / 4][static_cast<int>(i % 4)];
        const float joint = joints[i / 4][static_cast<int>(i % 4)];
        if (weight > 0) {
          const Skin::Bone& bone =
              gltf_item(skin.bones, std::abs(joint) < 1e6F ? static_cast<int>(joint) : -1, "joint");
          skin.influences[i / 4].add(static_cast<std::size_t>(&bone - skin.bones.data()), weight);
        }
      }
    }
    for (Skin::Influence& influence : skin.influences) influence.normalise();
    return skin;
  }

  void add_take(const tinygltf::Animation& animation) {
    constexpr std::array<std::string_view, 4> paths{"translation", "rotation", "scale", "weights"};
    Take take{animation.name};
    for (const tinygltf::AnimationChannel& channel : animation.channels) {
      // Nodes outside the scene are left out.
      const auto node = nodes_.find(channel.target_node);
      const auto path = std::ranges::find(paths, channel.target_path);
      if (node == nodes_.end() || path == paths.end()) continue;
      const tinygltf::AnimationSampler& sampler = gltf_item(animation.samplers, channel.sampler, "sampler");
      Track track{static_cast<Joint>(node->second),
                  static_cast<Track::Channel>(path - paths.begin()),
                  sampler.interpolation == "STEP"          ? Track::Interpolation::step
                  : sampler.interpolation == "CUBICSPLINE" ? Track::Interpolation::cubic
                                                           : Track::Interpolation::linear,
                  {},
                  file_.vectors(sampler.output)};
      for (const Vec4 time : file_.vectors(sampler.input)) track.times.push_back(time.x);
      keys_ += track.values.size();
      if (keys_ > max_model_keys) throw ImportFault{fmt::format("it has more than {} keys", max_model_keys)};
      *path == "weights" ? add_morph_tracks(track, take) : take.tracks.push_back(std::move(track));
    }
    model_.takes.push_back(std::move(take));
  }

  /// `weights` is a track of a mesh's node. For each of its values, it has one weight of each target.
  void add_morph_tracks(const Track& weights, Take& take) {
    const std::vector<Joint>& joints = morph_joints_[weights.joint];
    for (std::size_t target = 0; target < joints.size() && joints[target] != no_joint; ++target) {
      Track& track = take.tracks.emplace_back(
          Track{joints[target], Track::Channel::translation, weights.interpolation, weights.times});
      for (std::size_t at = target; at < weights.values.size(); at += joints.size())
        track.values.emplace_back(weights.values[at].x, 0, 0, 0);
    }
  }

  [[nodiscard]] Morph morph_of(const std::map<std::string, int>& target, Joint joint,
                               std::size_t count) const {
    const auto offsets_of = [&](const char* attribute) {
      const auto accessor = target.find(attribute);
      std::vector<Vec4> offsets =
          accessor == target.end() ? std::vector<Vec4>(count, Vec4(0)) : file_.vectors(accessor->second);
      if (offsets.size() != count) throw ImportFault{"a morph target has the wrong number of vertices"};
      return offsets;
    };
    const std::vector<Vec4> positions = offsets_of("POSITION");
    const std::vector<Vec4> normals = offsets_of("NORMAL");
    Morph morph{joint};
    for (std::uint32_t vertex = 0; vertex < count; ++vertex) {
      if (Vec3(positions[vertex]) != Vec3(0) || Vec3(normals[vertex]) != Vec3(0))
        morph.shifts.push_back({vertex, positions[vertex], normals[vertex]});
    }
    return morph;
  }

  /// The targets that get no joint are baked into the mesh.
  std::vector<Morph> morphs_of(const tinygltf::Node& node, std::size_t index,
                               const tinygltf::Primitive& primitive, Mesh& mesh) {
    const tinygltf::Mesh& source = gltf_item(gltf_.meshes, node.mesh, "mesh");
    const std::vector<double>& weights = node.weights.empty() ? source.weights : node.weights;
    const tinygltf::Value names =
        source.extras.Has("targetNames") ? source.extras.Get("targetNames") : tinygltf::Value();
    std::vector<Joint>& joints = morph_joints_[index];
    std::vector<Morph> morphs;
    for (std::size_t target = 0; target < primitive.targets.size(); ++target) {
      const float weight = target < weights.size() ? static_cast<float>(weights[target]) : 0;
      const bool is_named = target < names.ArrayLen() && names.Get(static_cast<int>(target)).IsString();
      if (target == joints.size())
        joints.push_back(model_.add_morph(index,
                                          is_named ? names.Get(static_cast<int>(target)).Get<std::string>()
                                                   : fmt::format("morph_{}", target),
                                          weight));
      if (joints[target] == no_joint && weight == 0) continue;
      Morph morph = morph_of(primitive.targets[target], joints[target], mesh.positions.size());
      keys_ += morph.shifts.size();
      if (keys_ > max_model_keys)
        throw ImportFault{fmt::format("its morph targets move more than {} vertices", max_model_keys)};
      joints[target] == no_joint ? morph.apply(weight, mesh) : morphs.push_back(std::move(morph));
    }
    return morphs;
  }

  void add_meshes(const tinygltf::Node& node, std::size_t index) {
    if (node.mesh < 0) return;
    const std::vector<Mat4> copies = copies_of(node);
    const tinygltf::Mesh& source = gltf_item(gltf_.meshes, node.mesh, "mesh");
    for (const tinygltf::Primitive& primitive : source.primitives) {
      GltfFile::Vertices vertices = file_.vertices(primitive);
      Mesh mesh = mesh_of(primitive, vertices);
      std::vector<Morph> morphs = morphs_of(node, index, primitive, mesh);
      const auto skin =
          node.skin < 0 ? std::nullopt
                        : skin_of(gltf_item(gltf_.skins, node.skin, "skin"), vertices, mesh.positions.size());
      triangles_ += std::max(mesh.triangles.size(), mesh.positions.size() / 3) * copies.size();
      if (triangles_ > max_model_triangles) throw too_many_triangles();
      const std::size_t material =
          primitive.material < 0 ? gltf_.materials.size() : static_cast<std::size_t>(primitive.material);
      if (skin || !morphs.empty()) {
        model_.add_part(index, material, mesh,
                        skin.value_or(Skin::rigid(static_cast<Joint>(index), mesh.positions.size())),
                        std::move(morphs));
        continue;
      }
      for (const Mat4& copy : copies)
        model_.add_part(index, material, mesh, model_.nodes[index].transform * copy);
    }
  }

  const GltfFile& file_;
  const tinygltf::Model& gltf_;
  Model& model_;
  std::map<int, std::size_t> nodes_;                        ///< From the file's index to the model's.
  std::map<std::size_t, std::vector<Joint>> morph_joints_;  ///< For each target of a node of the model.
  std::size_t triangles_ = 0;
  std::size_t keys_ = 0;
};

}  // namespace

Model import_gltf(const Path& path, std::string_view bytes, Purpose purpose) {
  try {
    Model model{purpose};
    const GltfFile file(path, bytes, model);
    const GltfReader reader(file, model);
    return model;
  } catch (const nlohmann::json::parse_error& error) {
    throw ImportFault{"its JSON is malformed",
                      bytes.starts_with("glTF") ? 1 : 1 + count_line_breaks(bytes.substr(0, error.byte))};
  } catch (const nlohmann::json::exception&) {
    throw ImportFault{"its JSON is not laid out as glTF 2"};
  } catch (const std::out_of_range&) {
    throw ImportFault{"a buffer is empty"};
  }
}

}  // namespace skulk
