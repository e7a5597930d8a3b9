#include "editors/compiler/models/baked_crowd_meshes.h"

#include "core/import/simplify.h"
#include "editors/compiler/models/character.h"
#include "runtime/systems/pose/poser.h"

namespace skulk {

BakedCrowdMeshes::BakedCrowdMeshes(const Character& character, std::string wears, Colour colour)
    : character_(character), wears_(std::move(wears)), colour_(colour) {
  std::size_t samples = 1;
  for (const MotionDef& motion : character.def.motions)
    first_samples_.push_back(std::exchange(samples, samples + motion.samples.size()));
  for (std::size_t detail = 0; detail < pages_.size(); ++detail)
    pages_.at(detail).resize(samples * crowd_details.at(detail).frames);
}

const std::shared_ptr<const Geometry>& BakedCrowdMeshes::page(const Playback& playback, std::size_t detail) {
  const AnimationDef& animation = character_.def;
  const Index frames = crowd_details.at(detail).frames;
  Playback frozen;
  std::size_t number = 0;
  if (playback.motion != no_index && !animation.motions[playback.motion].samples.empty()) {
    const MotionDef& motion = animation.motions[playback.motion];
    const auto nearest = std::ranges::min_element(
        motion.space.points, {}, [&](Vec2 point) { return glm::distance(point, playback.cursor); });
    const auto index = static_cast<std::size_t>(nearest - motion.space.points.begin());
    const SampleDef& sample = motion.samples[index];
    const float share = sample.is_in_step() ? playback.phase : playback.share_of(motion, sample);
    const Index frame = std::min(static_cast<Index>(share * static_cast<float>(frames)), frames - 1);
    // What plays once is shown by each frame's end, so that the dead lie flat.
    const float moment = static_cast<float>(frame + (motion.loops != 0 ? 0 : 1)) / static_cast<float>(frames);
    frozen = {playback.motion, moment, moment * sample.seconds, 1, *nearest};
    number = (first_samples_[playback.motion] + index) * frames + frame;
  }
  std::shared_ptr<const Geometry>& page = pages_.at(detail)[number];
  if (page) return page;

  Animator animator = Animator::at_start(animation);
  if (frozen.motion != no_index) animator.layers[0].mix = {frozen};
  Poser poser;
  const std::span<const Mat4> joints = poser.pose(animation, animator);
  Geometry geometry{
      .surfaces = simplified(skinned_surfaces(character_, joints, wears_, colour_, poser.morph_weights()),
                             crowd_details.at(detail).triangles)};
  for (const Surface& surface : geometry.surfaces) geometry.bounds.add(surface.mesh->bounds);
  return page = std::make_shared<Geometry>(std::move(geometry));
}

}  // namespace skulk
