#pragma once

#include <map>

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

  /// A morph target that moves the corner on the head.
  struct Target {
    std::string name;
    Vec3 shift{};
    float weight = 0;
  };

  /// The hips a metre up, with a left leg of two half metres, a spine, a head and a left arm that points
  /// along +X. Its one triangle has a corner on the foot, one on the head, and one shared by the hips and the
  /// hand.
  StickFigure();
  explicit StickFigure(std::vector<Bone> bones) : bones(std::move(bones)) {}

  /// Both sides of a person who faces +Z, with toes, and names that say `left` for the side of +X.
  static StickFigure person(const std::string& left = "L", const std::string& right = "R");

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
  std::vector<Target> targets;
  /// For a take that exists: every target's weight at 0 s, and then at 1 s.
  std::map<std::string, std::vector<float>> weights;
  bool has_skin = true;

 private:
  [[nodiscard]] Joint joint_of(std::string_view name) const;
};

}  // namespace skulk
