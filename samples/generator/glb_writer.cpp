#include <nlohmann/json.hpp>

#include "core/base/archive.h"
#include "core/base/colour.h"
#include "samples/generator/puppet.h"

namespace skulk {

namespace {

using Json = nlohmann::ordered_json;

constexpr int frames_per_second = 30;

// glTF's numbers for the types of components.
constexpr int unsigned_byte = 5121;
constexpr int unsigned_short = 5123;
constexpr int single_float = 5126;

class GlbWriter {
 public:
  explicit GlbWriter(const Puppet& puppet) : puppet_(puppet) {
    const Skeleton& skeleton = puppet.skeleton;
    std::vector<Mat4> inverse_binds;
    for (Joint joint = 0; joint < skeleton.size(); ++joint) {
      const Vec3 offset = skeleton.rest[joint].translation;
      gltf_["nodes"].push_back(
          {{"name", skeleton.names[joint]}, {"translation", {offset.x, offset.y, offset.z}}});
      if (joint > 0) gltf_["nodes"][skeleton.parents[joint]]["children"].push_back(joint);
      gltf_["skins"][0]["joints"].push_back(joint);
      inverse_binds.push_back(compose(-puppet.places[joint], {}, Vec3(1)));
    }
    gltf_["skins"][0]["inverseBindMatrices"] = accessor(inverse_binds, "MAT4");
    gltf_["scenes"][0]["nodes"].push_back(0);
    for (const char* name : {"plain", "dyed"})
      gltf_["materials"].push_back({{"name", name}, {"pbrMetallicRoughness", {{"metallicFactor", 0}}}});
    for (const Piece& piece : puppet.pieces) add_piece(piece);
    for (const Performance& clip : puppet.clips) add_clip(clip);
  }

  std::string bytes() {
    gltf_["buffers"][0]["byteLength"] = buffer_.size();
    std::string json = gltf_.dump();
    json.resize((json.size() + 3) / 4 * 4, ' ');
    const auto word = [](std::size_t number) {
      std::string letters;
      archive::write(letters, static_cast<std::uint32_t>(number));
      return letters;
    };
    const std::string chunks =
        word(json.size()) + "JSON" + json + word(buffer_.size()) + std::string("BIN\0", 4) + buffer_;
    return "glTF" + word(2) + word(12 + chunks.size()) + chunks;
  }

 private:
  template <class T>
  std::size_t accessor(const std::vector<T>& items, const char* type, int component = single_float,
                       const Json& more = Json::object()) {
    gltf_["bufferViews"].push_back(
        {{"buffer", 0}, {"byteOffset", buffer_.size()}, {"byteLength", items.size() * sizeof(T)}});
    buffer_.append(reinterpret_cast<const char*>(items.data()), items.size() * sizeof(T));
    buffer_.resize((buffer_.size() + 3) / 4 * 4);
    gltf_["accessors"].push_back({{"bufferView", gltf_["bufferViews"].size() - 1},
                                  {"componentType", component},
                                  {"count", items.size()},
                                  {"type", type}});
    gltf_["accessors"].back().update(more);
    return gltf_["accessors"].size() - 1;
  }

  void add_piece(const Piece& piece) {
    Json primitives;
    for (std::size_t material = 0; material < piece.sheets.size(); ++material) {
      const auto& [mesh, joints] = piece.sheets[material];
      if (mesh.triangles.empty()) continue;
      std::vector<std::uint16_t> indices;
      for (const glm::uvec3 corners : mesh.triangles) {
        for (int corner = 0; corner < 3; ++corner)
          indices.push_back(static_cast<std::uint16_t>(corners[corner]));
      }
      std::vector<glm::u16vec4> colours;
      std::vector<glm::u8vec4> bones;
      std::vector<glm::u8vec4> weights;
      for (std::size_t vertex = 0; vertex < joints.size(); ++vertex) {
        const auto [first, second] = joints[vertex];
        colours.emplace_back(Vec4(srgb_to_linear(mesh.colours[vertex]), 1) * 65535.0F);
        bones.emplace_back(first, first == second ? 0 : second, 0, 0);
        weights.push_back(first == second ? glm::u8vec4(255, 0, 0, 0) : glm::u8vec4(128, 127, 0, 0));
      }
      const auto [min, max] = mesh.bounds;
      const Json normalised{{"normalized", true}};
      Json& primitive = primitives.emplace_back(
          Json{{"material", material}, {"indices", accessor(indices, "SCALAR", unsigned_short)}});
      Json& attributes = primitive["attributes"];
      attributes["POSITION"] = accessor(mesh.positions, "VEC3", single_float,
                                        {{"min", {min.x, min.y, min.z}}, {"max", {max.x, max.y, max.z}}});
      attributes["NORMAL"] = accessor(mesh.normals, "VEC3");
      attributes["COLOR_0"] = accessor(colours, "VEC4", unsigned_short, normalised);
      attributes["JOINTS_0"] = accessor(bones, "VEC4", unsigned_byte);
      attributes["WEIGHTS_0"] = accessor(weights, "VEC4", unsigned_byte, normalised);
    }
    gltf_["meshes"].push_back({{"name", piece.name}, {"primitives", primitives}});
    gltf_["scenes"][0]["nodes"].push_back(gltf_["nodes"].size());
    gltf_["nodes"].push_back({{"name", piece.name}, {"mesh", gltf_["meshes"].size() - 1}, {"skin", 0}});
  }

  void add_clip(const Performance& clip) {
    // A quick cycle needs more frames, to keep its feet down between them.
    const int frames = std::max(static_cast<int>(std::lround(clip.seconds * frames_per_second)), 32);
    std::vector<float> times;
    std::vector<LocalPose> poses;
    for (int frame = 0; frame <= frames; ++frame) {
      const float share = static_cast<float>(frame) / static_cast<float>(frames);
      times.push_back(share * clip.seconds);
      poses.push_back(clip.pose(share));
    }
    const std::size_t input = accessor(times, "SCALAR", single_float,
                                       {{"min", Json::array({0})}, {"max", Json::array({times.back()})}});
    Json animation{{"name", clip.name}};
    for (Joint joint = 0; joint < puppet_.skeleton.size(); ++joint) {
      const auto add_channel = [&]<class T>(const char* path, T Transform::* part, const char* type) {
        std::vector<T> values;
        for (const LocalPose& pose : poses) values.push_back(pose[joint].*part);
        if (std::ranges::count(values, puppet_.skeleton.rest[joint].*part) == std::ssize(values)) return;
        animation["samplers"].push_back({{"input", input}, {"output", accessor(values, type)}});
        animation["channels"].push_back(
            {{"sampler", animation["samplers"].size() - 1}, {"target", {{"node", joint}, {"path", path}}}});
      };
      static_assert(offsetof(Quat, w) == 3 * sizeof(float), "glTF stores w last");
      add_channel("rotation", &Transform::rotation, "VEC4");
      add_channel("translation", &Transform::translation, "VEC3");
      add_channel("scale", &Transform::scale, "VEC3");
    }
    gltf_["animations"].push_back(animation);
  }

  const Puppet& puppet_;
  Json gltf_{{"asset", {{"version", "2.0"}, {"generator", "skulk-generator"}}}, {"scene", 0}};
  std::string buffer_;
};

}  // namespace

std::string as_glb(const Puppet& puppet) {
  return GlbWriter(puppet).bytes();
}

}  // namespace skulk
