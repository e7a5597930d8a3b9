#pragma once

#include "runtime/data/state/state.h"
#include "runtime/systems/level/loaded_level.h"

namespace skulk {

class AgentContext;
class DebugDraw;
class SpatialIndex;

/// All that a gameplay feature, such as lures or the grappling hook, adds to the runtime. Each has a folder
/// in runtime/mechanics, and one line in runtime/world/mechanic_library.cpp. Any member may be left out.
struct Mechanic {
  /// Its MechanicTables. A level's objects fill those in Definitions: see ObjectTraits::table.
  std::vector<const MechanicTableKey*> definitions;
  std::vector<const MechanicTableKey*> state;
  std::vector<std::unique_ptr<NodeType> (*)()> nodes;  ///< Each is a make_node_type<Type>.
  std::span<const Function> (*functions)() = nullptr;
  const MovementAbility* ability = nullptr;

  // These run for many agents at once, so they only read, and ask through AgentContext::at_commit.
  /// An agent that has senses has just used them.
  void (*sense)(const AgentContext& context, const SenseDef& sense) = nullptr;
  /// Whether another agent has reserved this place, which a query's Free filter asks.
  bool (*is_reserved)(const AgentContext& context, Vec3 place) = nullptr;

  // The commit of each step calls these, in this order.
  /// A wire, a sequence or the game has sent a command, such as "on", to an object of this or another
  /// mechanic.
  void (*take_command)(const LoadedLevel& level, State& state, Ref<InternedName> object,
                       std::string_view command) = nullptr;
  /// An agent has run out of a vital attribute. Setting `is_downed` puts off its death: see death.h.
  void (*fall)(const LoadedLevel& level, State& state, Index agent, bool& is_downed) = nullptr;
  /// For what runs out. The step's requests have been carried out.
  void (*pass_time)(State& state) = nullptr;
  /// For what depends on where the agents now stand.
  void (*act_on_agents)(const LoadedLevel& level, State& state, const SpatialIndex& agents) = nullptr;
  /// The point that a side camera is to follow in place of the player's feet, if any.
  std::optional<Vec3> (*camera_subject)(const State& state, Index player) = nullptr;

  /// An agent has died, left, faulted or been reset, so none of its nodes runs any longer.
  void (*drop_agent)(State& state, Index agent) = nullptr;
  /// The game restarts from a checkpoint.
  void (*restart)(State& state) = nullptr;
  /// A state has been carried to an edited level, and its references have been renumbered.
  void (*migrate)(const Definitions& before, const Definitions& now, State& state) = nullptr;
  /// Puts its tables in the order that it searches them by, after an edit or an older file has upset that.
  void (*sort)(State& state) = nullptr;
  /// For a rule that a state from a file must keep, such as the order of a table. References and the range of
  /// numbers are checked already.
  bool (*is_sound)(const State& state) = nullptr;
  /// Shows it in the editor's viewport during Play.
  void (*draw)(const Definitions& level, const State& state, DebugDraw& canvas) = nullptr;
  /// Shows what its agents have claimed or planned, which a player is not to see.
  void (*draw_for_designer)(const Definitions& level, const State& state, DebugDraw& canvas) = nullptr;
};

/// Calls one member of each mechanic that has it.
template <class Member, class... Argument>
void tell_mechanics(const LoadedLevel& level, Member Mechanic::* member, Argument&&... argument) {
  for (const Mechanic* mechanic : level.mechanics) {
    if (mechanic->*member != nullptr) (mechanic->*member)(argument...);
  }
}

}  // namespace skulk
