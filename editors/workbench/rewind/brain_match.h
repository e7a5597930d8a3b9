#pragma once

#include "editors/workbench/rewind/correspondence.h"
#include "runtime/world/turn.h"

namespace skulk {

/// Carries what an agent has in one brain over into that brain as it has been edited.
class BrainMatch {
 public:
  BrainMatch(const Correspondence& level, Index before, Index after);

  /// Whether its chart is another, or one of its keys names what has gone. It must then start again.
  [[nodiscard]] bool must_restart(const Turn& old) const;
  /// In the old world: halts the nodes and leaves the states that cannot go on, or with `all` every one.
  /// `is_stale` names further running nodes to halt. True if it did anything.
  bool wind_down(const Turn& old, bool all, const std::function<bool(const NodeType&)>& is_stale) const;
  /// Fills the rows of an agent that is still as it would start. A key that still has its first value takes
  /// the new one. A director has no presets, which come from tables and the level.
  void copy(const Turn& old, const Turn& fresh, bool has_presets) const;
  /// In the new world: gives new keys their first values, and enters the states that are missing.
  static void resume(const Turn& turn);

  IndexMap parts;

 private:
  void match_states(const BrainSources& before, const BrainSources& after);
  void match_node(Index old, Index fresh, const BrainSources& before, const BrainSources& after);
  [[nodiscard]] const NodeType& type_of(Index node) const;
  [[nodiscard]] bool is_same_code(Index old, Index fresh) const;
  [[nodiscard]] bool has_same_ports(Index node) const;
  [[nodiscard]] bool has_same_children(Index node) const;
  /// Its memory, renumbered. Nothing if that cannot be kept.
  [[nodiscard]] std::optional<std::vector<std::byte>> memory_of(const Turn& old, Index node) const;
  [[nodiscard]] bool is_untouched_and_retuned(const Turn& old, const Turn& fresh, Index slot,
                                              bool has_presets) const;
  void copy_chart(const Turn& old, const Turn& fresh) const;

  const Correspondence& level_;
  const BrainDef& was_;
  const BrainDef& now_;
  IndexMap keys_;
};

}  // namespace skulk
