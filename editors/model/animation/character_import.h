#pragma once

#include "core/assets/solid_types.h"
#include "editors/model/import/animation_members.h"
#include "editors/model/workbench/workbench.h"

namespace skulk {

/// The settings for importing a character.
struct CharacterImport {
  Path file;
  std::string name;
  float height = 1.8F;
  UpAxis up_axis = UpAxis::y;
  float turn = 0;

  /// Guesses the name from the file's, the height from the model's units if plausible, and the facing from
  /// its shape and its clips.
  static CharacterImport suggested(const Path& file, const Model& model);
  /// Metres for each unit of the file.
  [[nodiscard]] float scale_for(const Model& model) const;
  [[nodiscard]] Mat4 standing() const { return Mat4(rotation_matrix({0, turn, 0})) * upright(up_axis); }
};

/// Copies the model's files into the project, and writes an animation file with all its clips, its legs and
/// its look. That is one undo step.
Result<const Document*> import_character(Workbench& bench, const CharacterImport& import,
                                         const std::shared_ptr<const Model>& model);

struct ClipImport {
  Path file;
  std::shared_ptr<const Model> model;
};

/// Copies other models' files into the project, and adds them to an animation with all their clips, as one
/// undo step. Gives the new clip sources.
Result<std::vector<Handle>> import_clips(Workbench& bench, Handle animation,
                                         std::span<const ClipImport> imports);

struct HeldImport {
  ClipImport file;
  std::string joint;
  std::string archetype;  ///< The one that is to carry it. May be empty.
};

/// Copies a model's files into the project, and adds a socket that holds it, as one undo step.
Result<> import_held(Workbench& bench, Handle animation, const HeldImport& import);

}  // namespace skulk
