#pragma once

#include <set>

#include "core/base/diagnostic.h"
#include "core/import/model.h"
#include "editors/compiler/models/baked_crowd_meshes.h"
#include "runtime/data/animation/animation_def.h"

namespace skulk {

/// An animation file, compiled.
struct Character {
  Handle root = Handle::none;
  std::shared_ptr<const Model>
      model;  ///< Null while it loads, or if it cannot be read. All below is then empty.
  AnimationDef def;
  std::vector<Handle> clips;                 ///< For each of the definition's.
  std::vector<Handle> motions;               ///< Likewise.
  std::vector<std::vector<Handle>> samples;  ///< For each of each motion's.
  std::set<std::string, std::less<>> extras;
  std::string tint;
  Diagnostics problems;

  /// As it stands before Play. The same pointer comes back for the same look.
  [[nodiscard]] std::shared_ptr<const Geometry> still(const std::string& wears, Colour colour) const;
  /// As it is drawn in a crowd.
  [[nodiscard]] BakedCrowdMeshes& crowd_meshes(const std::string& wears, Colour colour) const {
    return crowd_mesh_sets.try_emplace({wears, colour}, *this, wears, colour).first->second;
  }
  /// Whether a part of the model shows on one who wears these.
  [[nodiscard]] bool shows(const Model::Part& part, std::span<const std::string_view> worn) const;

  mutable std::map<std::pair<std::string, Colour>, std::shared_ptr<const Geometry>> stills;
  mutable std::map<std::pair<std::string, Colour>, BakedCrowdMeshes> crowd_mesh_sets;
};

/// What an agent looks like.
struct Costume {
  std::shared_ptr<const Character> character;  ///< Null for a pawn.
  std::string wears;
  bool operator==(const Costume&) const = default;
};

/// A character in a pose, as one surface for each picture. `joints` are in the space that the result is to
/// have.
std::vector<Surface> skinned_surfaces(const Character& character, std::span<const Mat4> joints,
                                      std::string_view wears, Colour tint);

/// Of the parts that `wears` shows.
Bounds skinned_bounds(const Character& character, std::span<const Mat4> joints, std::string_view wears);

}  // namespace skulk
