#include "tests/support/state_check.h"

#include <fmt/format.h>

#include "runtime/world/controls.h"

namespace skulk {

namespace {

class StateCheck {
 public:
  explicit StateCheck(const World& world)
      : world_(world), level_(world.definitions()), state_(world.state()) {
    for (Index agent = 0; agent < state_.identities.size(); ++agent) {
      check_body(agent);
      if (state_.identities[agent].alive != 0) check_brain(agent);
    }
    check_level();
  }

  std::vector<std::string> found;

 private:
  void require(bool holds, std::string_view what) {
    if (!holds) found.emplace_back(what);
  }
  template <class List>
  void within(Index index, const List& list, std::string_view what) {
    require(index == no_index || index < list.size(), what);
  }
  void check_value(Value value) {
    if (value.kind == ValueKind::agent) within(value.index(), state_.identities, "a key's agent");
    if (value.kind == ValueKind::list || value.is_text_in(TextHome::definitions))
      within(value.index(), level_.texts, "a key's text");
  }
  void check_heard(const Heard& heard) {
    within(heard.name, level_.texts, "a stimulus");
    within(heard.object, level_.texts, "a stimulus's object");
    within(heard.source, state_.identities, "a stimulus's source");
  }
  [[nodiscard]] bool runs(Index agent, Index part) const {
    return part < brain_of(level_, state_.identities[agent]).parts() &&
           state_.statuses[state_.minds[agent].first_status + part] == Status::running;
  }

  void check_body(Index agent) {
    const Identity& identity = state_.identities[agent];
    const NavMesh& mesh = world_.navigation(level_.archetypes.at(identity.archetype).navmesh).mesh();
    const auto is_polygon = [&](PolyRef ref) {
      return ref == 0 || std::ranges::count(mesh.polygons(), ref, &NavMesh::Polygon::ref) == 1;
    };
    require(is_polygon(state_.bodies[agent].polygon), "a body's polygon");
    const Corridor& corridor = state_.locomotions[agent].corridor;
    require(is_polygon(corridor.start), "a corridor");
    const NavMesh::Polygon* along =
        corridor.is_planned() && is_polygon(corridor.start) ? &mesh[corridor.start] : nullptr;
    for (Index hop = 0; along != nullptr && hop < corridor.count; ++hop) {
      require(corridor.exits[hop] < along->portal_count, "a corridor's exit");
      along = corridor.exits[hop] < along->portal_count
                  ? &mesh.polygons()[mesh.portals_of(*along)[corridor.exits[hop]].to]
                  : nullptr;
    }
    if (const Index row = identity.animation_state == no_index
                              ? no_index
                              : state_.animation_states.at(identity.animation_state).animator.index;
        row != no_index)
      require(row < state_.animators.size() && state_.animators[row].agent == agent, "an animator");
    within(state_.bodies[agent].link, mesh.links(), "a link");
    within(identity.duty.leash, state_.leashes, "a leash");
    within(state_.locomotions[agent].order.zone, level_.zones, "an order's zone");
    within(state_.patrols[agent].route, level_.routes, "a route");
    if (const Patrol& patrol = state_.patrols[agent];
        patrol.route < level_.routes.size() && !level_.routes[patrol.route].points.empty())
      within(patrol.point, level_.routes[patrol.route].points, "a route's point");
    for (const Percept& percept : state_.perceptions[agent].percepts)
      within(percept.agent, state_.identities, "a percept");
    for (const Heard& heard : heard_by(state_, agent)) check_heard(heard);
    for (const ActiveEffect& effect : effects_on(state_, agent))
      within(effect.effect, level_.rules.effects, "an effect");
    within(state_.vitals[agent].last_attacker, state_.identities, "an attacker");
  }

  void check_brain(Index agent) {
    const BrainDef& brain = brain_of(level_, state_.identities[agent]);
    for (Index key = 0; key < brain.keys.size(); ++key)
      check_value(state_.keys[state_.minds[agent].first_key + key]);
    if (state_.minds[agent].fault != Fault::none) return;
    const Locomotion& locomotion = state_.locomotions[agent];
    for (const Index owner : std::array<Index, 3>{locomotion.owner, locomotion.facing_owner, locomotion.user})
      require(owner == no_index || owner == controls_owner || owner == sequence_owner || runs(agent, owner),
              "the node that gave an order");
    for (Index state = 0; state < brain.chart.states.size(); ++state) {
      const StateDef& def = brain.chart.states[state];
      Index active = 0;
      for (Index child = state + 1; child < def.end; child = brain.chart.states[child].end)
        active += runs(agent, brain.first_state() + child) ? 1 : 0;
      require(runs(agent, brain.first_state() + state) ? def.kind != StateKind::compound || active == 1
                                                       : active == 0,
              "a chart's states");
    }
    for (const InvokeDef& invoke : brain.chart.invokes)
      require(!runs(agent, invoke.root) || runs(agent, brain.first_state() + invoke.state),
              "the tree of a state that was left");
  }

  void check_level() {
    for (const Claim& claim : state_.claims)
      require(claim.agent < state_.identities.size() && runs(claim.agent, claim.node), "a claim");
    for (const Stimulus& stimulus : state_.stimuli) check_heard(stimulus.message);
    for (const SharedKey& key : state_.shared_keys) check_value(key.value);
    for (const Speech& speech : state_.speeches) within(speech.line, level_.rules.lines, "a line");
    for (Index spawner = 0; spawner < level_.spawners.size(); ++spawner)
      require(state_.spawners[spawner].living == std::ranges::count_if(state_.identities,
                                                                       [&](const Identity& each) {
                                                                         return each.spawner == spawner &&
                                                                                each.alive != 0;
                                                                       }),
              "a spawner's count");
    within(state_.camera.now.camera, level_.cameras, "a camera");
    within(state_.game.checkpoint, level_.checkpoints, "a checkpoint");
  }

  const World& world_;
  const Definitions& level_;
  const State& state_;
};

}  // namespace

std::vector<std::string> stale_references(const World& world) {
  return StateCheck(world).found;
}

}  // namespace skulk
