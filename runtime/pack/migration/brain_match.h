#pragma once

#include "runtime/data/state/reference_visitor.h"
#include "runtime/pack/migration/brain_hashes.h"
#include "runtime/systems/context/agent_context.h"

namespace skulk {

/// What a migration has had to do to one of an agent's brains.
struct BrainLosses {
  std::vector<Index> halted_nodes;
  std::vector<Index> left_states;
  /// Maps each node of the new brain that takes over an already running child to that child.
  std::map<Index, Index> adoptions;

  [[nodiscard]] bool any() const { return !halted_nodes.empty() || !left_states.empty(); }
};

/// Migrates an agent's state from one brain to an edited version of it. In each method, `renumber` updates
/// the references in a value, and fails if one has lost its row.
class BrainMatch {
 public:
  BrainMatch(IdRemap& level, Index before, Index after);

  /// Whether the brain must restart: it has faulted, its chart was replaced, or a key names something
  /// removed. `with_presets` supplies the keys' initial values, and is null for a director, which has no
  /// presets.
  [[nodiscard]] bool must_restart(const AgentContext& old, const Identity* with_presets,
                                  ReferenceVisitor& renumber) const;
  /// In the old world: halts the nodes and exits the states that cannot continue, or every one if `all` is
  /// set. Running nodes whose type satisfies `is_stale` are halted too.
  BrainLosses wind_down(const AgentContext& old, bool all,
                        const std::function<bool(const NodeType&)>& is_stale,
                        ReferenceVisitor& renumber) const;
  /// Copies the brain's state into `fresh`, a newly initialised agent. A key that still has its old initial
  /// value gets the new one.
  void copy(const AgentContext& old, const AgentContext& fresh, bool has_presets,
            ReferenceVisitor& renumber) const;
  /// In the new world: initialises new keys, and enters missing states, including any that moved to another
  /// parent. Returns the running nodes that had to restart.
  std::vector<Index> resume(const AgentContext& context, const BrainLosses& losses) const;

  /// Copies only the keys that are still valid, for a brain that must restart.
  void copy_keys(const AgentContext& old, const AgentContext& fresh, bool has_presets,
                 ReferenceVisitor& renumber) const;

  /// The name that a designer gave a node of the new brain, or else its type.
  [[nodiscard]] std::string name_of_new(Index node) const { return fresh_.label_of(node); }

  /// Appends notes on `losses` for the game to read. `agent` is the agent's new row.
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
  /// Whether a sequence must restart, because it is past a new node that sets a key which a later child
  /// reads.
  [[nodiscard]] bool lacks_a_new_key(const AgentContext& context, Index node) const;
  /// Runs what has been added to an active state's entry, if that sets an unset key or starts a new timer.
  void catch_up_on_entry(const AgentContext& context, Index state) const;
  void resume_chart(const AgentContext& context, std::span<const Index> left_states) const;
  [[nodiscard]] bool has_same_children(Index node) const;
  /// The node's memory with its references updated, or nothing if the memory cannot be kept.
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
  std::span<const Index> old_parts_;  ///< From LiveEdit::parts_before. Empty for a save.
  std::span<const Index> new_parts_;
  // By node: its parent, the part of the state that runs it, or no_index for the brain's own root.
  std::vector<Index> old_parents_;
  std::vector<Index> new_parents_;
  std::vector<bool> is_taken_;  ///< For each new node, whether it is paired yet.
  IndexMap old_parts_by_new_;
  IndexMap keys_;
  IndexMap states_;  ///< Includes states that have moved to another parent.
};

}  // namespace skulk
