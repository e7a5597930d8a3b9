#pragma once

#include "editors/workbench/compile/playable_level.h"

namespace skulk {

/// The new index by the old, or no_index for what has gone.
struct IndexMap {
  std::vector<Index> indices;

  Index operator()(Index old) const { return old < indices.size() ? indices[old] : no_index; }
  /// Whether an index that may be no_index named something that has gone.
  [[nodiscard]] bool has_lost(Index old) const { return old != no_index && (*this)(old) == no_index; }

  /// Pairs items that have equal keys, the first with the first.
  template <class Before, class After, class OldKey, class NewKey>
  static IndexMap between(const Before& before, const After& after, OldKey old_key, NewKey new_key) {
    std::multimap<std::decay_t<std::invoke_result_t<NewKey, decltype(after[0])>>, Index> places;
    for (Index index = 0; index < after.size(); ++index)
      places.emplace(std::invoke(new_key, after[index]), index);
    IndexMap map;
    for (const auto& item : before) {
      const auto [first, end] = places.equal_range(std::invoke(old_key, item));
      map.indices.push_back(first == end ? no_index : first->second);
      if (first != end) places.erase(first);
    }
    return map;
  }
  template <class List, class Key = std::identity>
  static IndexMap between(const List& before, const List& after, Key key = {}) {
    return between(before, after, key, key);
  }
};

/// What has become of each thing in a level, and of each agent in a run of it, through an edit.
struct Correspondence {
  Correspondence(const PlayableLevel& before, const PlayableLevel& after, const State& state);

  /// Nothing if it names an agent or an object that has gone.
  [[nodiscard]] std::optional<Value> value(Value old) const;
  [[nodiscard]] Index text_or_empty(Index old) const {
    return texts(old) == no_index ? empty_text : texts(old);
  }
  [[nodiscard]] Tags tags(Tags old) const;

  const PlayableLevel& before;
  const PlayableLevel& after;
  const Definitions& was;
  const Definitions& now;

  IndexMap texts;
  IndexMap actors;
  IndexMap spawners;
  IndexMap waves;
  IndexMap props;
  IndexMap leashes;
  IndexMap attachments;
  IndexMap pieces;
  IndexMap routes;
  IndexMap zones;
  IndexMap spots;
  IndexMap wires;
  IndexMap tracks;
  IndexMap sequences;
  IndexMap checkpoints;
  IndexMap cameras;
  IndexMap attributes;
  IndexMap effects;
  IndexMap lines;
  IndexMap inputs;

  IndexMap agents;
  std::vector<Identity> spawned;  ///< Those that follow the actors, as they are to be added.

 private:
  void match_agents(const State& state);
};

}  // namespace skulk
