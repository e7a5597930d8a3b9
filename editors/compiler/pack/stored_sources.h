#pragma once

#include "editors/compiler/level/playable_level.h"
#include "runtime/pack/pack.h"

namespace skulk {

/// An element's location as a file and a path from its root. Unlike a handle, it can be stored.
struct ElementAddress {
  struct Turning {
    std::string tag;
    std::string id;
    std::uint64_t number = 0;  ///< Index among the siblings that have the same tag and id.
    SKULK_FIELDS(tag, id, number)
  };

  Handle handle = Handle::none;  ///< The element's handle when the address was taken.
  std::string file;
  std::vector<Turning> turnings;  ///< The path from the root, one level each.
  SKULK_FIELDS(handle, file, turnings)
};

/// Turns handles into addresses and back. The project must not change while it is in use.
class AddressBook {
 public:
  explicit AddressBook(const Project& project) : project_(project) {}

  ElementAddress address_of(Handle handle);
  /// Handle::none if the project no longer has it.
  Handle element_at(const ElementAddress& address);

 private:
  /// The children that have a tag and an id, in order.
  const std::vector<Handle>& like_children(Handle parent, const std::string& tag, const std::string& id);

  const Project& project_;
  std::unordered_map<Handle, std::map<std::pair<std::string, std::string>, std::vector<Handle>>> children_;
};

/// The captions of a brain's nodes when it ran. Brain parts get no addresses, since those shift with each
/// edit.
struct BrainCaptions {
  std::vector<std::string> nodes;  ///< Empty in version 1 files.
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

  /// Builds a source map for the recorded level. The handles must already be resolved in the open project.
  /// `current` is the project's version of the level, and `current_code` is null if that version has errors.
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

/// `path` is the level's file. The result does not depend on the order in which the project's files were
/// read.
PackedLevel packed_level(const PlayableLevel& level, const Project& project, const std::string& path);

}  // namespace skulk
