#pragma once

#include <set>

#include "core/base/diagnostic.h"
#include "core/import/model.h"
#include "editors/compiler/models/baked_crowd_meshes.h"
#include "runtime/data/animation/animation_def.h"

namespace skulk {

/// An animation file, compiled.
struct Character {
  /// What a socket holds.
  struct Held {
    Index socket = 0;
    std::shared_ptr<const Model> model;
  };

  /// A clip source that has loaded.
  struct Source {
    Handle element = Handle::none;
    std::shared_ptr<const Model> model;
    std::vector<Transform> matched_rest;  ///< The character's pose that stands for the source's rest pose.
  };

  Handle root = Handle::none;
  /// Null while the model loads, or if it cannot be read. The fields below are then empty.
  std::shared_ptr<const Model> model;
  AnimationDef def;
  std::vector<Handle> clips;                 ///< The element of each clip in `def`.
  std::vector<Handle> motions;               ///< The element of each motion in `def`.
  std::vector<std::vector<Handle>> samples;  ///< The element of each sample, by motion.
  std::set<std::string, std::less<>>
      extras;  ///< What can be worn: optional parts, and sockets that hold a model.
  std::vector<Held> held;
  std::vector<Source> sources;
  std::string tint;
  Diagnostics problems;

  /// The character's static mesh, shown outside Play. The same arguments give the same pointer.
  [[nodiscard]] std::shared_ptr<const Geometry> still(const std::string& wears, Colour colour) const;
  /// The simplified meshes that draw the character in a crowd.
  [[nodiscard]] BakedCrowdMeshes& crowd_meshes(const std::string& wears, Colour colour) const {
    return crowd_mesh_sets.try_emplace({wears, colour}, *this, wears, colour).first->second;
  }
  /// Whether a part of the model is visible when these extras are worn.
  [[nodiscard]] bool shows(const Model::Part& part, std::span<const std::string_view> worn) const;

  mutable std::map<std::pair<std::string, Colour>, std::shared_ptr<const Geometry>> stills;
  mutable std::map<std::pair<std::string, Colour>, BakedCrowdMeshes> crowd_mesh_sets;
};

/// What an agent looks like.
struct Costume {
  std::shared_ptr<const Character> character;  ///< Null if the agent is drawn as a plain pawn.
  std::string wears;
  bool operator==(const Costume&) const = default;
};

/// Skins a character in a pose, as one surface for each look. The result is in the space of `joints`. Without
/// `morph_weights`, the morph targets have their defaults.
std::vector<Surface> skinned_surfaces(const Character& character, std::span<const Mat4> joints,
                                      std::string_view wears, Colour tint,
                                      std::span<const float> morph_weights = {});

/// The bounds of the posed parts that are visible with `wears`.
Bounds skinned_bounds(const Character& character, std::span<const Mat4> joints, std::string_view wears);

}  // namespace skulk
