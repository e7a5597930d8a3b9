#pragma once

#include "core/import/model.h"
#include "tests/support/scratch_folder.h"

namespace skulk {

/// A small glTF character to work sums out on, made of joints that are each named once.
class StickFigure {
 public:
  struct Bone {
    std::string name;
    int parent = -1;
    Vec3 offset{};
    Quat rotation = no_rotation;
  };

  /// The hips a metre up, with a left leg of two half metres, a spine, a head and a left arm that points
  /// along +X. Its one triangle has a corner on the foot, one on the head, and one shared by the hips and the
  /// hand.
  StickFigure();
  explicit StickFigure(std::vector<Bone> bones) : bones(std::move(bones)) {}

  /// Adds keys to the take with this name.
  StickFigure& key(const std::string& take, std::string_view joint, Track::Channel channel,
                   std::vector<float> times, std::vector<Vec4> values,
                   Track::Interpolation interpolation = Track::Interpolation::linear);
  /// From where it rests, in even steps over a time.
  StickFigure& move(const std::string& take, std::string_view joint, float seconds,
                    const std::vector<Vec3>& offsets);
  /// The same, with degrees.
  StickFigure& turn(const std::string& take, std::string_view joint, float seconds,
                    const std::vector<Vec3>& angles);

  /// A .gltf, and its .bin beside it.
  void write(const ScratchFolder& folder, const Path& file) const;

  std::vector<Bone> bones;
  std::vector<Take> takes;
  bool has_skin = true;

 private:
  [[nodiscard]] Joint joint_of(std::string_view name) const;
};

}  // namespace skulk
