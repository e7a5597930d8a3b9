#pragma once

#include "editors/compiler/level/playable_level.h"
#include "runtime/pack/pack.h"

namespace skulk {

/// Where an element is, in a way that outlasts the program.
struct ElementAddress {
  struct Turning {
    std::string tag;
    std::string id;
    std::uint64_t number = 0;  ///< Among its like siblings that have that id, or none.
    SKULK_FIELDS(tag, id, number)
  };

  Handle handle = Handle::none;  ///< As it was then.
  std::string file;
  std::vector<Turning> turnings;  ///< From the root.
  SKULK_FIELDS(handle, file, turnings)
};

ElementAddress address_of(const Project& project, Handle handle);

/// Handle::none if the project no longer has it.
Handle element_at(const Project& project, const ElementAddress& address);

/// What a brain's nodes were called when it ran. Its parts have no addresses, as those shift with each edit.
struct BrainCaptions {
  std::vector<std::string> nodes;  ///< Version 1 has none.
  SKULK_FIELDS(nodes)
};

/// A SourceMap as a file holds it. Its handles mean something only together with their addresses.
struct StoredSources {
  std::uint64_t content = 0;
  std::vector<Handle> actors;
  std::vector<Handle> spawners;
  std::vector<Handle> attachments;
  std::vector<Handle> props;
  std::vector<Handle> leashes;
  std::vector<Handle> solids;
  std::vector<BrainCaptions> brains;
  std::vector<InternedName> objects;
  SKULK_FIELDS(content, actors, spawners, attachments, props, leashes, solids, brains, objects)

  static StoredSources of(const PlayableLevel& level);

  /// Its handles must be the project's by now. `current` is the level as that has it, and `current_code` is
  /// null if that has errors.
  [[nodiscard]] SourceMap tied_to(const LoadedLevel& recorded, const CompiledLevel& current,
                                  const LoadedLevel* current_code) const;

  template <class Visit>
  void for_each_element(const Visit& visit) {
    for (auto* list : {&actors, &spawners, &attachments, &props, &leashes, &solids})
      std::ranges::for_each(*list, visit);
  }
};

/// What a pack carries, so that the editor can tie a game's recording to the project.
struct PackedSources {
  std::string level;  ///< The path of its file.
  StoredSources sources;
  std::vector<ElementAddress> addresses;
  SKULK_FIELDS(level, sources, addresses)

  static Result<PackedSources> in(const PackedLevel& level);
};

/// `path` is that of the level's file. The result is the same whatever order the project's files were read
/// in.
PackedLevel packed_level(const PlayableLevel& level, const Project& project, const std::string& path);

}  // namespace skulk
