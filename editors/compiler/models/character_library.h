#pragma once

#include "core/assets/project.h"
#include "core/import/bone_map.h"
#include "editors/compiler/models/character.h"

namespace skulk {

class ModelLibrary;

/// Compiles each of a project's animation files when it, or a model that it uses, has changed.
class CharacterLibrary {
 public:
  explicit CharacterLibrary(ModelLibrary& models) : models_(models) {}

  /// Null if `animation` is Handle::none. The same pointer comes back for as long as nothing has changed.
  std::shared_ptr<const Character> get(const Project& project, Handle animation);

  /// Baking takes most of the time, so baked takes are cached across edits. The key is a hash of a bake's
  /// inputs.
  using BakedTakes = std::map<std::uint64_t, std::shared_ptr<const ClipDef>>;

 private:
  struct Entry {
    std::uint64_t stamp = 0;
    std::vector<std::shared_ptr<const Model>> models;
    BakedTakes baked;
    std::shared_ptr<const Character> character;
  };

  ModelLibrary& models_;
  std::map<std::string, Entry> entries_;  ///< By path.
};

}  // namespace skulk
