#pragma once

#include "runtime/data/state/reference_visitor.h"
#include "runtime/pack/migration/brain_hashes.h"
#include "runtime/systems/context/agent_context.h"

namespace skulk {

/// What a migration has had to do to one of an agent's brains.
struct BrainLosses {
  std::vector<Index> halted_nodes;
  std::vector<Index> left_states;
  /// Nodes of the new brain that get a running child from elsewhere, with that child.
  std::map<Index, Index> adoptions;

  [[nodiscard]] bool any() const { return !halted_nodes.empty() || !left_states.empty(); }
};

/// Carries what an agent has in one brain over into that brain as it has been edited. `renumber` brings the
/// references in a value up to date, and fails if one has lost its row.
class BrainMatch {
 public:
  BrainMatch(IdRemap& level, Index before, Index after);

  /// Whether its chart is another, or one of its keys names what has gone. It must then start again. A
  /// director has no presets, which come from tables and the level.
  [[nodiscard]] bool must_restart(const AgentContext& old, const Identity* with_presets,
                                  ReferenceVisitor& renumber) const;
  /// In the old world: halts the nodes and leaves the states that cannot go on, or with `all` every one.
  /// `is_stale` names further running nodes to halt.
  BrainLosses wind_down(const AgentContext& old, bool all,
                        const std::function<bool(const NodeType&)>& is_stale,
                        ReferenceVisitor& renumber) const;
  /// Fills the rows of an agent that is still as it would start. A key that still has its first value takes
  /// the new one.
  void copy(const AgentContext& old, const AgentContext& fresh, bool has_presets,
            ReferenceVisitor& renumber) const;
  /// In the new world: gives new keys their first values, and enters the states that are missing. A state
  /// that was left because it has moved to another parent is entered there.
  /// Gives the running nodes that it had to start again.
  std::vector<Index> resume(const AgentContext& context, const BrainLosses& losses) const;

  /// For a brain that starts again, since a key named what has gone: it keeps its other keys.
  void copy_keys(const AgentContext& old, const AgentContext& fresh, bool has_presets,
                 ReferenceVisitor& renumber) const;

  /// The name that a designer gave a node of the new brain, or else its type.
  [[nodiscard]] std::string name_of_new(Index node) const { return fresh_.label_of(node); }

  /// Adds what a game would want to know. `agent` is its new row.
  void note(const BrainLosses& losses, Index agent, std::vector<MigrationNote>& notes) const;

  IndexMap parts;

 private:
  void match_states();
  void match_node(Index old, Index fresh);
  /// Pairs the nodes that have moved to another parent, such as one that was wrapped in a decorator.
  void match_moved_nodes();
  [[nodiscard]] bool has_moved(Index node) const;
  /// Whether a running node that has moved can run on. If so, adds the adoptions that it needs.
  bool find_new_place(const AgentContext& old, Index node, const std::vector<bool>& runs_on,
                      BrainLosses& losses) const;
  /// Starts a sequence again if it has passed a new node that sets a key which it is going to read.
  [[nodiscard]] bool lacks_a_new_key(const AgentContext& context, Index node) const;
  /// Runs what has been added to an active state's entry, if that sets an unset key or starts a new timer.
  void catch_up_on_entry(const AgentContext& context, Index state) const;
  void resume_chart(const AgentContext& context, std::span<const Index> left_states) const;
  [[nodiscard]] bool has_same_children(Index node) const;
  /// Its memory, renumbered. Nothing if that cannot be kept.
  [[nodiscard]] std::optional<std::vector<std::byte>> memory_of(const AgentContext& old, Index node,
                                                                ReferenceVisitor& renumber) const;
  [[nodiscard]] bool is_untouched_and_retuned(const AgentContext& old, Index slot,
                                              const Identity* with_presets) const;
  void copy_chart(const AgentContext& old, const AgentContext& fresh, ReferenceVisitor& renumber) const;

  IdRemap& level_;
  BrainHashes old_;
  BrainHashes fresh_;
  const BrainDef& was_;
  const BrainDef& now_;
  std::span<const Index> old_parts_;  ///< As the editor numbers them, if it does.
  std::span<const Index> new_parts_;
  // By node: its parent, the part of the state that runs it, or no_index for the brain's own root.
  std::vector<Index> old_parents_;
  std::vector<Index> new_parents_;
  std::vector<bool> is_taken_;  ///< By new node.
  IndexMap old_parts_by_new_;
  IndexMap keys_;
  IndexMap states_;  ///< Even those that have another parent now.
};

}  // namespace skulk
