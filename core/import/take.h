#pragma once

#include <string>
#include <vector>

#include "core/base/skeleton.h"

namespace skulk {

/// The keys of one joint's translation, rotation or scale.
struct Track {
  enum class Channel : std::uint8_t { translation, rotation, scale };
  enum class Interpolation : std::uint8_t { linear, step, cubic };

  Joint joint = 0;
  Channel channel = Channel::translation;
  Interpolation interpolation = Interpolation::linear;
  std::vector<float> times;  ///< Seconds, in order. There is at least one.
  /// A rotation is x, y, z, w. A cubic key has three: its tangent in, its value, and its tangent out.
  std::vector<Vec4> values;

  /// As glTF defines it. Before the first key and after the last, that key holds.
  [[nodiscard]] Vec4 at(float time) const;
  /// Whether its keys are in order, finite, and as many as its values need.
  [[nodiscard]] bool is_sound() const;
};

/// An animation as its file has it.
struct Take {
  std::string name;
  std::vector<Track> tracks;

  /// From time zero to its last key.
  [[nodiscard]] float duration() const;
  /// "Walk" for "Armature|Walk", as exporters of FBX name takes.
  [[nodiscard]] std::string_view short_name() const;
  /// Changes only what it has tracks for.
  void apply(float time, std::span<Transform> pose) const;
};

/// By its whole name, or else its short one. Null if there is none.
const Take* find_take(std::span<const Take> takes, std::string_view name);

}  // namespace skulk
