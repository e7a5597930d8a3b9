#pragma once

#include "core/import/gltf_file.h"

namespace skulk {

/// What a glTF material puts into the vertices of a mesh that uses it.
struct GltfVertexLook {
  Vec3 tint{0.32F};  ///< Linear RGB.
  int uv_set = 0;
  Mat3 uv_transform{1};
};

/// All of its textures share the coordinates of the first that it has.
GltfVertexLook vertex_look_of(const tinygltf::Material& material);
Model::Material material_of(const GltfFile& file, const tinygltf::Material& material);

}  // namespace skulk
