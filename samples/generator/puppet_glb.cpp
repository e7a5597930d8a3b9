#include "core/base/colour.h"
#include "core/import/glb_writer.h"
#include "samples/generator/puppet.h"

namespace skulk {

namespace {

constexpr int frames_per_second = 30;

class PuppetGlb {
 public:
  explicit PuppetGlb(const Puppet& puppet) : puppet_(puppet) {
    const Skeleton& skeleton = puppet.skeleton;
    tinygltf::Skin& skin = gltf_.skins.emplace_back();
    std::vector<Mat4> inverse_binds;
    for (Joint joint = 0; joint < skeleton.size(); ++joint) {
      const Vec3 offset = skeleton.rest[joint].translation;
      tinygltf::Node& node = gltf_.nodes.emplace_back();
      node.name = skeleton.names[joint];
      node.translation = {offset.x, offset.y, offset.z};
      if (joint > 0) gltf_.nodes[skeleton.parents[joint]].children.push_back(static_cast<int>(joint));
      skin.joints.push_back(static_cast<int>(joint));
      inverse_binds.push_back(compose(-puppet.places[joint], {}, Vec3(1)));
    }
    skin.inverseBindMatrices = accessor(inverse_binds, TINYGLTF_TYPE_MAT4);
    gltf_.scenes[0].nodes.push_back(0);
    for (const char* name : {"plain", "dyed"}) {
      gltf_.materials.emplace_back().name = name;
      gltf_.materials.back().pbrMetallicRoughness.metallicFactor = 0;
    }
    for (const Piece& piece : puppet.pieces) add_piece(piece);
    for (const Performance& clip : puppet.clips) add_clip(clip);
  }

  std::string bytes() { return gltf_.bytes(); }

 private:
  template <class T>
  int accessor(const std::vector<T>& items, int type, int component = TINYGLTF_COMPONENT_TYPE_FLOAT) {
    return gltf_.add_accessor(std::as_bytes(std::span(items)), type, component);
  }

  void add_piece(const Piece& piece) {
    gltf_.meshes.emplace_back().name = piece.name;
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
      tinygltf::Primitive& primitive = gltf_.meshes.back().primitives.emplace_back();
      primitive.mode = TINYGLTF_MODE_TRIANGLES;
      primitive.material = static_cast<int>(material);
      primitive.indices = accessor(indices, TINYGLTF_TYPE_SCALAR, TINYGLTF_COMPONENT_TYPE_UNSIGNED_SHORT);
      std::map<std::string, int>& attributes = primitive.attributes;
      attributes["POSITION"] = accessor(mesh.positions, TINYGLTF_TYPE_VEC3);
      gltf_.accessors.back().minValues = {min.x, min.y, min.z};
      gltf_.accessors.back().maxValues = {max.x, max.y, max.z};
      attributes["NORMAL"] = accessor(mesh.normals, TINYGLTF_TYPE_VEC3);
      attributes["COLOR_0"] = accessor(colours, TINYGLTF_TYPE_VEC4, TINYGLTF_COMPONENT_TYPE_UNSIGNED_SHORT);
      gltf_.accessors.back().normalized = true;
      attributes["JOINTS_0"] = accessor(bones, TINYGLTF_TYPE_VEC4, TINYGLTF_COMPONENT_TYPE_UNSIGNED_BYTE);
      attributes["WEIGHTS_0"] = accessor(weights, TINYGLTF_TYPE_VEC4, TINYGLTF_COMPONENT_TYPE_UNSIGNED_BYTE);
      gltf_.accessors.back().normalized = true;
    }
    gltf_.scenes[0].nodes.push_back(static_cast<int>(gltf_.nodes.size()));
    tinygltf::Node& node = gltf_.nodes.emplace_back();
    node.name = piece.name;
    node.mesh = static_cast<int>(gltf_.meshes.size()) - 1;
    node.skin = 0;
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
    const int input = accessor(times, TINYGLTF_TYPE_SCALAR);
    gltf_.accessors.back().minValues = {0};
    gltf_.accessors.back().maxValues = {times.back()};
    tinygltf::Animation& animation = gltf_.animations.emplace_back();
    animation.name = clip.name;
    for (Joint joint = 0; joint < puppet_.skeleton.size(); ++joint) {
      const auto add_channel = [&]<class T>(const char* path, T Transform::* part, int type) {
        std::vector<T> values;
        for (const LocalPose& pose : poses) values.push_back(pose[joint].*part);
        if (std::ranges::count(values, puppet_.skeleton.rest[joint].*part) == std::ssize(values)) return;
        tinygltf::AnimationChannel& channel = animation.channels.emplace_back();
        channel.sampler = static_cast<int>(animation.samplers.size());
        channel.target_node = static_cast<int>(joint);
        channel.target_path = path;
        animation.samplers.emplace_back().input = input;
        animation.samplers.back().output = accessor(values, type);
      };
      static_assert(offsetof(Quat, w) == 3 * sizeof(float), "glTF stores w last");
      add_channel("rotation", &Transform::rotation, TINYGLTF_TYPE_VEC4);
      add_channel("translation", &Transform::translation, TINYGLTF_TYPE_VEC3);
      add_channel("scale", &Transform::scale, TINYGLTF_TYPE_VEC3);
    }
  }

  const Puppet& puppet_;
  GlbWriter gltf_{"skulk-generator"};
};

}  // namespace

std::string as_glb(const Puppet& puppet) {
  return PuppetGlb(puppet).bytes();
}

}  // namespace skulk
