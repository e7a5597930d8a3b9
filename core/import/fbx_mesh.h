#pragma once

#include "core/import/face_mesher.h"
#include "core/import/fbx_scene.h"
#include "core/import/model.h"

namespace skulk {

/// A blend shape's saved weight, in per cent.
inline double deform_percent(const FbxObject& channel) {
  return channel.number("DeformPercent", channel.record["DeformPercent"].number());
}

/// An FBX geometry.
struct FbxMesh {
  struct Cluster {
    const FbxObject* bone = nullptr;
    Mat4 node_to_bone{1};  ///< From the mesh's node, as it was bound.
  };

  struct BlendShape {
    const FbxObject* channel = nullptr;
    Morph morph;  ///< Of the file's positions, at 100%. In-between shapes are left out.
  };

  /// Scenery gets its blend shapes applied at their saved weights. Throws ImportFault.
  FbxMesh(const FbxObject& geometry, Purpose purpose);

  std::map<std::size_t, FaceMesher> pieces;  ///< By the number of their material, among those of a node.
  std::vector<Cluster> clusters;
  /// For each of the file's positions, if it has clusters. Bone 0 is the mesh's own node, and the clusters
  /// follow.
  std::vector<Skin::Influence> influences;
  std::vector<BlendShape> blend_shapes;  ///< Of a character.
  bool uses_dual_quaternions = false;

 private:
  void read_skin(const FbxObject& skin, std::size_t positions);
};

}  // namespace skulk
