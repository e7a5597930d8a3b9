#include "editors/analysis/playtest/bot.h"

#include "core/base/hash.h"
#include "runtime/mechanics/weapons/weapons.h"
#include "runtime/systems/behaviour/node_type.h"
#include "runtime/systems/gameplay/props.h"
#include "runtime/systems/senses/hearing.h"
#include "runtime/systems/senses/sight.h"

namespace skulk {

namespace {

struct Goal {
  std::uint64_t key = 0;
  Vec3 place{};
  Index prop = no_index;
  Index agent = no_index;
  std::string_view id;  ///< Only of one that the playtest lists.
};

/// A zone's corners may stand on a wall, or round a pit, but its middle is the best guess.
Vec3 middle_of(const ZoneRule& zone) {
  return {zone.bounds.centre().x, zone.bounds.min.y + std::min(1.0F, zone.bounds.size().y / 2),
          zone.bounds.centre().z};
}

class BotTurn {
 public:
  BotTurn(const CompiledPlaytest::Bot& bot, BotState& memory, World& world)
      : bot_(bot),
        memory_(memory),
        world_(world),
        level_(world.definitions()),
        state_(world.state()),
        player_(world.loaded_level().lookup->player),
        here_(state_.bodies[player_].position),
        reach_(reach()) {}

  void play() {
    if (flee() || fight()) return;
    if (const std::optional<Goal> goal = next_goal()) return pursue(*goal);
    // An exit may have done nothing the first time, so it goes round again.
    memory_.done.clear();
    stand();
  }

 private:
  [[nodiscard]] const ArchetypeTraits& traits_of(Index agent) const {
    return level_.archetypes[state_.identities[agent].archetype].traits;
  }

  [[nodiscard]] float reach() const {
    constexpr float share_of_range = 0.6F;
    if (bot_.reach >= 0) return bot_.reach;
    const BrainDef& brain = brain_of(level_, state_.identities[player_]);
    for (const NodeDef& node : brain.nodes) {
      const NodeType& type = *world_.loaded_level().node_types[node.type];
      const bool fires = type.facts.tag == "FireWeapon";
      if (!fires && type.facts.tag != "Strike") continue;
      const Index op = brain.ports[node.first_port + type.find(fires ? "weapon" : "reach")->index];
      if (op == no_index || level_.code[op].code != OpCode::constant) continue;
      const Value value = level_.constants[level_.code[op].a];
      if (!fires) return static_cast<float>(value.number());
      if (const WeaponDef* weapon = weapon_called(level_, value.index());
          weapon != nullptr && weapon->kind != WeaponKind::lobbed)
        return share_of_range * weapon->range;
    }
    return 0;
  }

  [[nodiscard]] bool is_foe(Index agent) const {
    if (reach_ == 0 || !state_.identities[agent].is_present() || state_.identities[agent].role != Role::agent)
      return false;
    if (bot_.targets.empty())
      return traits_of(agent).is_enemy_of(traits_of(player_)) ||
             traits_of(player_).is_enemy_of(traits_of(agent));
    return std::ranges::any_of(split(bot_.targets, tag_separators), [&](std::string_view tag) {
      return (level_.rules.tag(tag) & traits_of(agent).tags) != 0;
    });
  }

  Step after_reacting() { return state_.step + steps_in(bot_.reaction * memory_.random.between(0.5F, 1.5F)); }

  void walk_to(Vec3 place) const {
    const Locomotion& locomotion = state_.locomotions[player_];
    const float drift = std::max(0.5F, 0.1F * glm::distance(here_, place));
    if (locomotion.user == no_index &&
        (!locomotion.is_walking() || glm::distance(locomotion.order.goal, place) > drift))
      world_.apply({.kind = WorldCommand::Kind::walk, .position = place});
  }

  void stand() const {
    if (state_.controls.has_goal != 0) world_.apply({WorldCommand::Kind::move});
  }

  void press(const std::string& input, Vec3 aim) const {
    world_.apply({.kind = WorldCommand::Kind::aim, .position = aim});
    world_.apply({.kind = WorldCommand::Kind::press, .name = memory_.held = input});
  }

  bool flee() {
    constexpr Step flees_for = 2 * steps_per_second;
    constexpr float safe = 7;
    const Heard* grenade = last_heard(level_, state_, player_, grenade_stimulus);
    if (grenade == nullptr || state_.step - grenade->when > flees_for) {
      memory_.flees_from = never;
      return false;
    }
    if (memory_.flees_from == never) memory_.flees_from = after_reacting();
    if (state_.step < memory_.flees_from) return false;
    const NavQuery& navigation =
        world_.navigation(level_.archetypes[state_.identities[player_].archetype].navmesh);
    const auto ground = navigation.locate(here_);
    Vec3 furthest = here_;
    for (int yaw = 0; ground && yaw < 360; yaw += 45) {
      const Vec3 end = navigation.ray(*ground, here_ + direction_of(static_cast<float>(yaw)) * safe).position;
      if (glm::distance(end, grenade->about) > glm::distance(furthest, grenade->about)) furthest = end;
    }
    walk_to(furthest);
    return true;
  }

  /// It keeps to its foe while that is in view, and otherwise takes the nearest.
  [[nodiscard]] Index foe_in_view() const {
    const float sight = std::max(12.0F, 1.5F * reach_);
    const Index last = agent_with_serial(state_, memory_.foe);
    std::vector<Neighbour> near;
    world_.spatial_index().within(here_, sight, [&](Neighbour other) {
      if (is_foe(other.agent) && state_.visibilities[other.agent].is_visible != 0)
        near.push_back({other.agent, other.agent == last ? other.distance / 2 : other.distance});
    });
    std::ranges::sort(near, {}, [](Neighbour other) { return std::pair(other.distance, other.agent); });
    const auto found = std::ranges::find_if(near, [&](Neighbour other) {
      return is_clear(world_.loaded_level(), state_, eyes_of(level_, state_, player_),
                      eyes_of(level_, state_, other.agent));
    });
    return found == near.end() ? no_index : found->agent;
  }

  bool fight() {
    constexpr Step between_presses = 15;
    const Index foe = foe_in_view();
    const Index serial = serial_of(state_, foe);
    if (std::exchange(memory_.foe, serial) != serial && foe != no_index)
      memory_.attacks_from = after_reacting();
    if (foe == no_index) return false;
    memory_.goal_since = state_.step;
    const Vec3 way = state_.bodies[foe].position - here_;
    const float distance = glm::length(way);
    if (distance > reach_) {
      walk_to(here_ + way);
      return true;
    }
    stand();
    if (state_.step < memory_.attacks_from) return true;
    memory_.attacks_from = state_.step + between_presses;
    // A swing is wide, so to miss with one takes more than to miss with a shot.
    const float wide = reach_ < 3 ? 110 : yaw_of({memory_.random.between(1, 2), 0, distance});
    const float error = memory_.random.unit() < bot_.accuracy ? 0
                        : memory_.random.below(2) == 0        ? wide
                                                              : -wide;
    press(bot_.attack, here_ + direction_of(yaw_of(way) + error) * glm::length(on_ground(way)) + up * way.y);
    return true;
  }

  [[nodiscard]] Goal goal_for_agent(Index agent) const {
    return {.key = state_.identities[agent].key, .place = state_.bodies[agent].position, .agent = agent};
  }
  [[nodiscard]] Goal goal_for_prop(Index prop) const {
    return {hash_bytes(level_.texts[level_.props[prop].id].text), approach_to(level_, state_, prop, here_),
            prop};
  }
  [[nodiscard]] bool is_left(const Goal& goal) const {
    return std::ranges::count(memory_.done, goal.key) == 0 &&
           (goal.agent == no_index || state_.identities[goal.agent].is_present());
  }

  [[nodiscard]] std::optional<Goal> next_goal() const {
    for (const Index text : bot_.goals) {
      const InternedName& object = level_.texts[text];
      Goal goal = object.meaning == Meaning::actor ? goal_for_agent(object.index)
                  : object.kind == ObjectKind::prop
                      ? goal_for_prop(object.object)
                      : Goal{hash_bytes(object.text), object.kind == ObjectKind::zone
                                                          ? middle_of(level_.zone_rules[object.object])
                                                          : position_of_object(level_, state_, text)};
      goal.id = object.text;
      if (is_left(goal)) return goal;
    }
    std::optional<Goal> best;
    const auto offer = [&](const Goal& goal) {
      const auto rating = [&](const Goal& each) {
        return each.key == memory_.goal ? 0 : glm::distance(each.place, here_);
      };
      if (is_left(goal) && (!best || rating(goal) < rating(*best))) best = goal;
    };
    for (Index prop = 0; prop < level_.props.size(); ++prop) {
      const PropDef& def = level_.props[prop];
      if ((def.kind == PropKind::loot || def.kind == PropKind::usable) && !def.use.prompt.empty() &&
          is_usable(level_, state_, prop))
        offer(goal_for_prop(prop));
    }
    for (const CheckpointDef& checkpoint : level_.checkpoints)
      offer({hash_bytes(level_.texts[checkpoint.id].text), checkpoint.position});
    for (const ZoneRule& zone : level_.zone_rules) {
      if (zone.is_watched != 0 && zone.effect == no_index && (zone.tags & player_tag) != 0)
        offer({hash_bytes(level_.texts[zone.id].text), middle_of(zone)});
    }
    for (Index agent = 0; agent < state_.identities.size(); ++agent) {
      if (is_foe(agent)) offer(goal_for_agent(agent));
    }
    return best;
  }

  void pursue(const Goal& goal) {
    constexpr Step patience = 60 * steps_per_second;
    constexpr float there_within = 0.6F;
    const bool is_new = std::exchange(memory_.goal, goal.key) != goal.key;
    if (is_new) memory_.goal_since = state_.step;
    const Locomotion& locomotion = state_.locomotions[player_];
    if (locomotion.user != no_index) return;
    const bool is_offered =
        goal.prop != no_index && prompted_prop(world_.loaded_level(), state_, player_) == goal.prop;
    const bool has_walked = !is_new && locomotion.outcome != Outcome::under_way &&
                            glm::distance(locomotion.order.goal, goal.place) < there_within;
    if (is_offered) {
      stand();
      press(bot_.use, goal.place);
    }
    if (is_offered || has_walked || state_.step - memory_.goal_since > patience) {
      constexpr float near_enough = 3;
      const bool is_there = is_offered || glm::distance(here_, goal.place) < near_enough;
      if (!goal.id.empty() && (!is_there || memory_.unreached == goal.id))
        memory_.unreached = is_there ? "" : goal.id;
      memory_.done.push_back(std::exchange(memory_.goal, 0));
    } else {
      walk_to(goal.place);
    }
  }

  const CompiledPlaytest::Bot& bot_;
  BotState& memory_;
  World& world_;
  const Definitions& level_;
  const State& state_;
  Index player_;
  Vec3 here_;
  float reach_;
};

}  // namespace

void play_as_bot(const CompiledPlaytest::Bot& bot, BotState& memory, World& world) {
  const State& state = world.state();
  const Index player = world.loaded_level().lookup->player;
  if (state.step % think_interval != 0 || player == no_index) return;
  if (!memory.held.empty())
    return static_cast<void>(
        world.apply({.kind = WorldCommand::Kind::release, .name = std::exchange(memory.held, "")}));
  if (state.identities[player].alive == 0 || state.game.result != GameResult::playing) return;
  world.update_spatial_index();
  BotTurn(bot, memory, world).play();
}

}  // namespace skulk
