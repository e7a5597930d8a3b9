#pragma once

#include "core/import/fbx_rig.h"
#include "core/import/pose_sampler.h"
#include "core/import/take.h"

namespace skulk {

struct FbxTake {
  std::string name;
  SampledPoses poses;             ///< As FbxRig::pose gives them.
  std::vector<bool> is_animated;  ///< For each node: whether the take has a curve for it.
  /// The weights of blend shapes, by their channel. The tracks have no joint yet.
  std::map<const FbxObject*, Track> weights;
};

/// Samples each animation stack that moves a node. Throws ImportFault.
std::vector<FbxTake> read_fbx_takes(const FbxScene& scene, const FbxRig& rig,
                                    std::vector<std::string>& warnings);

}  // namespace skulk
