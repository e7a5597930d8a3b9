#pragma once

#include "editors/workbench/compile/playable_level.h"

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

struct StoredBrain {
  Handle chart = Handle::none;
  std::vector<Handle> parts;
  std::vector<Handle> graphs;
  SKULK_FIELDS(chart, parts, graphs)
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
  std::vector<StoredBrain> brains;
  std::vector<TextDef> objects;
  SKULK_FIELDS(content, actors, spawners, attachments, props, leashes, solids, brains, objects)

  static StoredSources of(const PlayableLevel& level);

  /// Its handles must be the project's by now. `current` is the level as that has it.
  [[nodiscard]] SourceMap tied_to(const Definitions& definitions, const CompiledLevel& current) const;

  template <class Visit>
  void for_each_element(const Visit& visit) {
    for (auto* list : {&actors, &spawners, &attachments, &props, &leashes, &solids})
      std::ranges::for_each(*list, visit);
    for (StoredBrain& brain : brains) {
      visit(brain.chart);
      std::ranges::for_each(brain.parts, visit);
      std::ranges::for_each(brain.graphs, visit);
    }
  }
};

/// What a pack carries, so that the editor can tie a game's recording to the project.
struct PackedSources {
  std::string level;  ///< The path of its file.
  StoredSources sources;
  std::vector<ElementAddress> addresses;
  SKULK_FIELDS(level, sources, addresses)

  /// The same whatever order the project's files were read in.
  static PackedSources of(const PlayableLevel& level, const Project& project, std::string path);
};

}  // namespace skulk
