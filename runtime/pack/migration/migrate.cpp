#include "runtime/pack/migration/migrate.h"

#include "core/base/archive.h"
#include "runtime/pack/migration/brain_match.h"
#include "runtime/pack/migration/migrate_body.h"
#include "runtime/pack/migration/migrate_level.h"
#include "runtime/systems/animation/attachments.h"
#include "runtime/systems/behaviour/brain_memory.h"
#include "runtime/systems/behaviour/chart.h"
#include "runtime/systems/gameplay/population.h"
#include "runtime/systems/nodes/follow_route.h"
#include "runtime/world/agent_rows.h"
#include "runtime/world/initial_state.h"
#include "runtime/world/load_level.h"
#include "runtime/world/world.h"

namespace skulk {
namespace {

/// What is to become of one agent.
struct Plan {
  Identity identity;  ///< Its new actor, wave, spawner, archetype, duty and role.
  Index old_archetype = 0;
  const BrainMatch* brain = nullptr;
  const BrainMatch* director = nullptr;  ///< Null unless its animation goes on.
  bool keeps_animation = false;
  bool is_rerouted = false;
  bool restarts = false;
  bool keeps_keys = false;  ///< Even if it restarts.
  BrainLosses losses;
  BrainLosses director_losses;
};

/// Gives every reference in a state its number in the new level.
class Renumbering final : public AgentRenumbering {
 public:
  Renumbering(IdRemap& level, State& state, const IndexMap& agents, const std::vector<Plan>& plans)
      : AgentRenumbering(level.was, state, agents), level_(level), plans_(plans) {}

 private:
  Index follow(const Table& table, Index row) override {
    const Plan* plan = scope.agent < plans_.size() ? &plans_[scope.agent] : nullptr;
    if (&table == &table_of<InternedName>) return level_.text(row);
    if (&table == &table_of<ArchetypeDef> && plan != nullptr && row == plan->old_archetype)
      return plan->identity.archetype;
    if (&table == &table_of<row::Owner> && row >= sequence_owner) return row;
    if (&table == &table_of<row::Part> || &table == &table_of<row::Owner>)
      return plan == nullptr || plan->brain == nullptr || plan->restarts ? no_index : plan->brain->parts(row);
    // The rows of an animation stay as they are, since a changed one starts afresh.
    return table.ids != nullptr ? level_.rows(table)(row) : AgentRenumbering::follow(table, row);
  }

  const IndexMap* moves_in(const Table& table) override { return &level_.rows(table); }

  IdRemap& level_;
  const std::vector<Plan>& plans_;
};

/// Without its navmesh, a state has no place on it.
State without_ground(State state) {
  for (Body& body : state.bodies) std::tie(body.polygon, body.link) = std::pair(0, no_index);
  for (Locomotion& locomotion : state.locomotions) locomotion.corridor = {};
  return state;
}

// NOLINTNEXTLINE(*.Padding): there is only one, and its members are built in this order.
class Migrator {
 public:
  Migrator(const std::shared_ptr<const LoadedLevel>& before, const State& stored,
           const std::shared_ptr<const LoadedLevel>& after, const LiveEdit* edit)
      : after_(after),
        level_(*before, *after, edit),
        stored_(stored),
        old_world_(before, without_ground(stored)),
        old_(old_world_.state()),
        worker_(*after, spatial_index_),
        plans_(stored.identities.size()),
        renumber_(level_, result_.state, result_.agents, plans_) {}

  Migration run(std::span<const GroundOutline> old_ground, std::uint64_t seed) && {
    match_agents();
    for (Index agent = 0; agent < plans_.size(); ++agent)
      result_.agents(agent) == no_index ? old_world_.remove_agent(agent) : wind_down(agent);
    renumber_state();
    const IndexMap old_rows = result_.agents.inverse(new_count_);
    move_rows(old_rows, seed);

    BodyMigration bodies(level_, old_ground, stored_, worker_.navigation, state_);
    result_.statuses.indices.assign(old_.statuses.size(), no_index);
    for (Index agent = 0; agent < new_count_; ++agent) {
      if (old_rows(agent) != no_index) {
        carry_agent(old_rows(agent), agent, bodies);
      } else {
        start_actor(*after_, worker_.navigation, state_, agent, seed);
        note(MigrationNote::Change::added, agent);
      }
    }
    renew_serials(old_rows);
    migrate_level(level_, stored_, state_);
    note_level_changes(level_, result_.notes);
    carry_attachments(*after_, worker_.navigation, worker_.poser, state_);
    resume_brains(old_rows);
    return std::move(result_);
  }

 private:
  void note(MigrationNote::Change change, Index agent) {
    if (state_.identities[agent].alive != 0)
      result_.notes.push_back(
          {change, MigrationNote::Subject::agent, name_of(level_.now, state_.identities[agent]), agent});
  }

  /// Nothing if its spawner or its archetype has gone.
  std::optional<Identity> spawned_identity(const Identity& old) {
    const std::string& kind = level_.was.archetypes[old.archetype].id;
    Identity identity{.wave = level_.of<WaveDef>()(old.wave),
                      .spawner = level_.of<SpawnerDef>()(old.spawner)};
    // It still counts for its wave, even if that now makes another archetype.
    const Index of_wave =
        identity.wave != no_index ? level_.now.waves[identity.wave].archetype.index : no_index;
    identity.archetype = of_wave != no_index && level_.now.archetypes[of_wave].id == kind
                             ? of_wave
                             : archetype_called(level_.now, kind);
    if (level_.of<SpawnerDef>().has_lost(old.spawner) || identity.archetype == no_index) return std::nullopt;
    if (identity.spawner != no_index) identity.duty = level_.now.spawners[identity.spawner].duty;
    return identity;
  }

  void match_agents() {
    std::vector<Index> to_come(level_.was.waves.size());
    for (const Identity& old : old_.identities) {
      if (old.wave != no_index) ++to_come[old.wave];
    }
    const auto is_surplus = [&](Index wave) {
      const Index fresh = level_.of<WaveDef>()(wave);
      return level_.edit != nullptr && fresh != no_index &&
             --to_come[wave] + level_.now.waves[fresh].count < old_.waves[wave].spawned;
    };

    new_count_ = size_of(level_.now.actors);
    for (const Identity& old : old_.identities) {
      Plan& plan = plans_[result_.agents.indices.size()];
      plan.old_archetype = old.archetype;
      Index& row = result_.agents.indices.emplace_back(level_.of<ActorDef>()(old.actor));
      if (row != no_index) {
        const ActorDef& def = level_.now.actors[row];
        plan.identity = {.actor = row, .archetype = def.archetype, .duty = def.duty, .role = def.role};
      } else if (const auto identity = old.actor == no_index ? spawned_identity(old) : std::nullopt;
                 identity && !is_surplus(old.wave)) {
        plan.identity = *identity;
        row = new_count_++;
      } else if (old.alive != 0) {
        result_.notes.push_back(
            {MigrationNote::Change::dropped, MigrationNote::Subject::agent, name_of(level_.was, old)});
      }
    }
  }

  const BrainMatch& match(Index before, Index after) {
    return matches_.try_emplace({before, after}, level_, before, after).first->second;
  }

  bool is_same_animation(Index before, Index after) {
    if (before == no_index || after == no_index) return before == after;
    const auto [entry, is_new] = same_animations_.try_emplace({before, after});
    if (is_new)
      entry->second = hash_of(outline_of(level_.was.animations[before])) ==
                      hash_of(outline_of(level_.now.animations[after]));
    return entry->second;
  }

  /// Halts, in the old world, whatever cannot go on. So it lets go of what it holds, and its scripts run.
  void wind_down(Index agent) {
    Plan& plan = plans_[agent];
    const ArchetypeDef& was = level_.was.archetypes[old_.identities[agent].archetype];
    const ArchetypeDef& now = level_.now.archetypes[plan.identity.archetype];
    plan.brain = &match(was.brain, now.brain);
    plan.keeps_animation =
        is_same_animation(was.animation_binding.animation, now.animation_binding.animation);
    if (plan.keeps_animation && was.animation_binding.director != no_index &&
        now.animation_binding.director != no_index)
      plan.director = &match(was.animation_binding.director, now.animation_binding.director);
    plan.is_rerouted = BodyMigration::is_rerouted(level_, old_, agent, plan.identity.duty);
    const auto is_stale = [&](const NodeType& type) {
      const bool patrols = dynamic_cast<const nodes::FollowRoute*>(&type) != nullptr;
      return (patrols && plan.is_rerouted) || (type.kind == NodeKind::action && !plan.keeps_animation);
    };

    renumber_.scope.agent = agent;
    old_world_.act(agent, [&](const AgentContext& context) {
      plan.keeps_keys = !context.faulted();
      plan.restarts = plan.brain->must_restart(context, &plan.identity, renumber_);
      if (plan.director != nullptr && plan.director->must_restart(context.as_director(), nullptr, renumber_))
        plan.director = nullptr;
      if (context.identity().alive == 0) return;
      plan.losses = plan.brain->wind_down(context, plan.restarts, is_stale, renumber_);
      if (plan.director != nullptr)
        plan.director_losses = plan.director->wind_down(context.as_director(), false, is_stale, renumber_);
      // Halting runs scripts, which may fault.
      plan.restarts = plan.restarts || context.faulted();
    });
    renumber_.scope.agent = no_index;
  }

  /// Takes the state that has been wound down, with all its fields, and gives its references their new
  /// numbers.
  void renumber_state() {
    state_ = old_;
    state_.bodies = stored_.bodies;
    state_.events = stored_.events;
    for (Index agent = 0; agent < plans_.size(); ++agent) {
      if (result_.agents(agent) == no_index) continue;
      if (state_.locomotions[agent].order.walks() || !stored_.locomotions[agent].order.walks())
        state_.locomotions[agent].corridor = stored_.locomotions[agent].corridor;
      Identity& identity = state_.identities[agent];
      if (!plans_[agent].keeps_animation)
        std::tie(identity.animation_state, identity.lies_until) = std::pair(no_index, 0);
      if (level_.now.archetypes[plans_[agent].identity.archetype].traits.movement == no_index)
        identity.motor = no_index;
    }
    for (auto* events : {&state_.events, &state_.early_events})
      std::erase_if(*events, [&](const Event& event) {
        return event.agent != no_index &&
               (event.kind == EventKind::notify ? !plans_[event.agent].keeps_animation
                                                : event.kind <= EventKind::action && !has_same_route(event));
      });
    std::erase_if(state_.shared_keys,
                  [&](const SharedKey& key) { return level_.names_lost_object(key.value); });
    renumber_(state_);
    renumber_.repack_pools();
  }

  bool has_same_route(const Event& event) {
    return !plans_[event.agent].is_rerouted && old_.patrols[event.agent].route == event.subject;
  }

  /// Puts the rows of every table where the new level has them. New ones start as they would at first.
  void move_rows(const IndexMap& old_rows, std::uint64_t seed) {
    State initial = state_of_level(level_.now, seed);
    for_each_agent_table(initial, [&](auto& table) { table.resize(old_rows.indices.size()); });
    for_each_list(
        [&]<class List>(List& list, List& fresh) {
          if constexpr (tables::is_a<List, BrainRuns>) list.clear();
          if constexpr (tables::is_a<List, PerRow>) {
            const Table& table = table_of<typename List::Row>;
            const IndexMap& rows = &table == &table_of<Identity> ? result_.agents : level_.rows(table);
            for (Index old = 0; old < list.size(); ++old) {
              if (rows(old) != no_index) fresh[rows(old)] = std::move(list[old]);
            }
            list = std::move(fresh);
          }
        },
        state_, initial);
    std::ranges::stable_sort(state_.puppets, {}, &Puppet::agent);
  }

  void carry_agent(Index old_agent, Index agent, BodyMigration& bodies) {
    const Plan& plan = plans_[old_agent];
    Identity& identity = state_.identities[agent];
    std::tie(identity.wave, identity.duty, identity.role) =
        std::tie(plan.identity.wave, plan.identity.duty, plan.identity.role);
    add_pooled_rows(level_.now, state_, agent);
    add_brains(level_.now, state_, agent);
    if (bodies.place(old_agent, agent)) note(MigrationNote::Change::moved, agent);
    bodies.carry_vitals(old_agent, agent);

    Mind& mind = state_.minds[agent];
    mind.has_forced = std::ranges::count(state_.forced, agent, &ForcedResult::agent) > 0 ? 1 : 0;
    if (plan.restarts || plan.losses.any()) mind.woken = 1;
    if (plan.restarts) {
      std::tie(mind.fault, mind.fault_part) = std::pair(Fault::none, no_index);
      state_.locomotions[agent] = {};
      state_.gaits[agent] = {};
      state_.patrols[agent] = first_patrol(level_.now, identity);
      if (plan.keeps_keys) carry_keys(old_agent, agent);
      note(MigrationNote::Change::restarted, agent);
    } else {
      carry_brains(old_agent, agent);
      bodies.carry_orders(old_agent, agent);
    }
    if (identity.alive == 0 || plan.restarts) return;
    plan.brain->note(plan.losses, agent, result_.notes);
    if (!plan.keeps_animation)
      result_.notes.push_back(
          {MigrationNote::Change::restarted, MigrationNote::Subject::animation, "", agent});
  }

  void carry_keys(Index old_agent, Index agent) {
    const AgentContext fresh(*after_, state_, agent, worker_);
    renumber_.scope.agent = old_agent;
    old_world_.act(old_agent, [&](const AgentContext& old) {
      plans_[old_agent].brain->copy_keys(old, fresh, true, renumber_);
    });
    renumber_.scope.agent = no_index;
  }

  void carry_brains(Index old_agent, Index agent) {
    const Plan& plan = plans_[old_agent];
    const auto copy = [&](const BrainMatch& match, const AgentContext& from, const AgentContext& to) {
      match.copy(from, to, &match == plan.brain, renumber_);
      for (Index part = 0; part < from.brain.parts(); ++part) {
        if (match.parts(part) != no_index)
          result_.statuses.indices[from.mind.first_status + from.first_part + part] =
              to.mind.first_status + to.first_part + match.parts(part);
      }
    };
    const AgentContext fresh(*after_, state_, agent, worker_);
    renumber_.scope.agent = old_agent;
    old_world_.act(old_agent, [&](const AgentContext& old) {
      copy(*plan.brain, old, fresh);
      if (plan.director != nullptr) copy(*plan.director, old.as_director(), fresh.as_director());
    });
    renumber_.scope.agent = no_index;
  }

  /// Serials must rise from row to row.
  void renew_serials(const IndexMap& old_rows) {
    if (std::ranges::count(old_rows.indices, no_index) == 0 && std::ranges::is_sorted(old_rows.indices))
      return;
    for (Index agent = 0; agent < new_count_; ++agent) state_.lifespans[agent].serial = agent;
    state_.agents_made = new_count_;
  }

  void resume_brains(const IndexMap& old_rows) {
    result_.loaded_level = with_texts(after_, level_.new_texts);
    const std::vector<Event> events = state_.events;
    World world(result_.loaded_level, std::move(state_));
    for (Index agent = 0; agent < new_count_; ++agent) {
      if (old_rows(agent) == no_index || world.state().identities[agent].alive == 0) continue;
      const Plan& plan = plans_[old_rows(agent)];
      world.act(agent, [&](const AgentContext& context) {
        for (const Index node : plan.brain->resume(context, plan.restarts ? BrainLosses() : plan.losses))
          result_.notes.push_back({MigrationNote::Change::restarted, MigrationNote::Subject::node,
                                   plan.brain->name_of_new(node), agent});
        if (plan.director != nullptr) plan.director->resume(context.as_director(), plan.director_losses);
        if (!plan.losses.left_states.empty()) context.visibility().state = first_active_leaf(context);
        // A mistake shows when the key is read.
        context.mind.fault = Fault::none;
        context.mind.fault_part = no_index;
        const bool directs = context.archetype.animation_binding.director != no_index;
        if (has_unstarted_chart(context) || (directs && has_unstarted_chart(context.as_director())))
          context.mind.next_event = 0;
      });
    }
    state_ = world.state();
    state_.events = events;
  }

  static bool has_unstarted_chart(const AgentContext& context) {
    return !context.brain.chart.states.empty() &&
           context.memory_at<ChartMemory>(context.brain.chart.memory).phase == ChartMemory::Phase::unstarted;
  }

  const std::shared_ptr<const LoadedLevel>& after_;
  IdRemap level_;
  const State& stored_;
  World old_world_;
  const State& old_;  ///< As it is wound down, and off its navmesh.
  SpatialIndex spatial_index_;
  Worker worker_;
  Migration result_;
  State& state_ = result_.state;
  Index new_count_ = 0;
  std::vector<Plan> plans_;  ///< By old agent.
  Renumbering renumber_;
  std::map<std::pair<Index, Index>, BrainMatch> matches_;
  std::map<std::pair<Index, Index>, bool> same_animations_;
};

}  // namespace

Migration migrate(const std::shared_ptr<const LoadedLevel>& before, std::span<const GroundOutline> old_ground,
                  const State& state, const std::shared_ptr<const LoadedLevel>& after, std::uint64_t seed,
                  const LiveEdit* edit) {
  return Migrator(before, state, after, edit).run(old_ground, seed);
}

}  // namespace skulk
