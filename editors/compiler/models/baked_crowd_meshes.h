#pragma once

#include <map>

#include "core/base/geometry.h"
#include "runtime/data/animation/playback.h"

namespace skulk {

struct Character;

/// A level of detail for the members of a crowd.
struct CrowdDetail {
  float pixels = 0;  ///< The least height on screen at which this level is used.
  std::size_t triangles = 0;
  Index frames = 1;  ///< Baked frames for each animation cycle.
};

inline constexpr std::array<CrowdDetail, 3> crowd_details{{{22, 400, 10}, {7, 80, 5}, {0, 24, 1}}};

/// One look of a character as simplified meshes, each frozen in a frame of a clip, so that a crowd can be
/// drawn as copies of a few. They are made when they are first asked for.
class BakedCrowdMeshes {
 public:
  /// The character must outlive the meshes.
  BakedCrowdMeshes(const Character& character, std::string wears, Colour colour);

  /// The baked frame closest to what a base layer is playing, at one of `crowd_details`.
  const std::shared_ptr<const Geometry>& page(const Playback& playback, std::size_t detail);

 private:
  const Character& character_;
  std::string wears_;
  Colour colour_;
  std::vector<std::size_t> first_samples_;  ///< By motion. Sample 0 stands for none.
  std::array<std::vector<std::shared_ptr<const Geometry>>, crowd_details.size()> pages_;
};

}  // namespace skulk
