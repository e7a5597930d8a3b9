#pragma once

#include <span>

#include <tiny_gltf.h>

namespace skulk {

/// A glTF document whose data lies in one buffer, to be written as a GLB file.
struct GlbWriter : tinygltf::Model {
  /// With one empty scene.
  explicit GlbWriter(const std::string& generator);

  /// Copies data into the buffer, and gives its new accessor's index. `type`, `component` and `target` are
  /// tinygltf's constants, such as TINYGLTF_TYPE_VEC3. Only a mesh's data has a target.
  int add_accessor(std::span<const std::byte> data, int type, int component, int target = 0);
  [[nodiscard]] std::string bytes();
};

}  // namespace skulk
