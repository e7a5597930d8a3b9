#include "editors/analysis/why/readings.h"

#include "editors/analysis/why/script_text.h"
#include "runtime/data/state/event_names.h"
#include "runtime/mechanics/cover/cover.h"
#include "runtime/mechanics/squads/squads.h"
#include "runtime/mechanics/weapons/weapons.h"
#include "runtime/systems/behaviour/functions.h"
#include "runtime/systems/behaviour/keys.h"
#include "runtime/systems/gameplay/claims.h"
#include "runtime/systems/nodes/choice.h"
#include "runtime/world/commit.h"

namespace skulk {

namespace {

class Reader {
 public:
  Reader(const PlayableLevel& level, const AgentContext& context)
      : level_(level), context_(context), definitions_(context.definitions()), state_(context.world()) {}

  std::vector<Reading> read() {
    read_vitals();
    read_senses();
    read_squad();
    read_scores();
    for (Index slot = 0; slot < context_.brain.keys.size(); ++slot) {
      if (context_.keys[slot].kind == ValueKind::number)
        add_value("Keys", context_.brain.keys[slot].name, context_.keys[slot]);
    }
    return std::move(readings_);
  }

 private:
  void add_number(std::string_view group, std::string name, double number, std::string_view after = "") {
    readings_.push_back({group, std::move(name),
                         fmt::format("{}{}", format_number(std::round(100 * number) / 100), after), number});
  }
  void add_value(std::string_view group, std::string name, Value value) {
    value.kind == ValueKind::number ? add_number(group, std::move(name), value.number())
                                    : readings_.push_back({group, std::move(name), spell(context_, value)});
  }
  [[nodiscard]] std::string name_of_row(Index agent) const {
    return name_of(definitions_, state_.identities[agent]);
  }

  void read_vitals() {
    const Rules& rules = definitions_.rules;
    for (Index index = 0; index < rules.attributes.size() && context_.identity().has_body(); ++index)
      add_number("Attributes", rules.attributes[index].id, context_.vitals().attributes[index],
                 " of " + format_number(context_.archetype.traits.most[index]));
    for (const ActiveEffect& active : context_.effects()) {
      if (active.effect != no_index)
        add_number("Effects", rules.effects[active.effect].id,
                   seconds_in(active.until - std::min(active.until, state_.step)), " s left");
    }
    for (const HeldWeapon& held :
         std::ranges::equal_range(held_weapons.in(state_), context_.self, {}, &HeldWeapon::agent))
      add_number("Ammunition", definitions_.texts[held.weapon].text, held.loaded,
                 held.reloaded != never ? ", reloading" : "");
  }

  void read_senses() {
    if (context_.archetype.traits.senses == no_index) return;
    const Percept* target = context_.perception().target();
    add_number("Senses", "awareness", target != nullptr ? target->awareness : 0,
               target == nullptr ? ""
                                 : fmt::format(" of {}, {}", name_of_row(target->agent),
                                               alertness_names.at(static_cast<std::size_t>(target->level))));
  }

  void read_squad() {
    if (const Index leader = leader_of(context_); leader != no_index)
      add_value("Squad", "leader", Value::of_agent(leader));
    for (const SharedKey& key : state_.shared_keys) {
      if (key.squad == context_.archetype.traits.squad)
        add_value("Squad", definitions_.texts[key.name].text, key.value);
    }
    for (const Claim& claim : claims_of(state_, context_.self)) {
      const Resource& resource = claim.resource;
      const std::string on = resource.agent != no_index    ? name_of_row(resource.agent)
                             : resource.object != no_index ? definitions_.texts[resource.object].text
                                                           : "";
      readings_.push_back(
          {"Claims", resource.name == empty_text ? "use" : definitions_.texts[resource.name].text,
           fmt::format("{}{}", claim.is_granted != 0 ? "held" : "asked for", on.empty() ? "" : " on " + on)});
    }
    if (const CoverReservation* cover = reservation_of(state_, context_.self))
      readings_.push_back({"Claims", "cover",
                           fmt::format("{}, at {}", cover->point.is_high != 0 ? "high" : "low",
                                       format_vector(glm::round(cover->point.position * 10.0F) / 10.0F))});
  }

  [[nodiscard]] bool has_effect(Index op) const {
    return any_op(definitions_, op, [&](Index each) {
      const Op& code = definitions_.code[each];
      return code.code == OpCode::assign ||
             (code.code == OpCode::call && context_.loaded_level.functions[code.a]->has_effect);
    });
  }

  /// What each Weight would give now.
  void read_scores() {
    const BrainSources& sources = level_.sources.brains[context_.archetype.brain];
    const BrainDef& brain = context_.brain;
    for (Index index = 0; index < brain.nodes.size(); ++index) {
      const NodeDef& node = brain.nodes[index];
      const auto* type = dynamic_cast<const nodes::Weight*>(context_.loaded_level.node_types[node.type]);
      const Index op = type != nullptr ? brain.ports[node.first_port + type->value.index] : no_index;
      if (op == no_index || has_effect(op)) continue;
      // Looking must not change the run, by a fault or by using up a random number.
      const Mind before = context_.mind;
      const double score = as_number(context_, evaluate(context_, op));
      const bool is_named = index < brain.node_names.size() && !brain.node_names[index].empty();
      std::string name = is_named                                     ? brain.node_names[index]
                         : node.first_child < sources.captions.size() ? sources.captions[node.first_child]
                                                                      : "weight";
      if (std::ranges::count(readings_, name, &Reading::name) > 0) name += fmt::format(" ({})", index);
      if (!context_.faulted() && std::isfinite(score)) {
        add_number("Scores", std::move(name), score,
                   context_.statuses[index] == Status::running ? ", running" : "");
        readings_.back().element = sources.parts[index];
      }
      context_.mind = before;
    }
  }

  const PlayableLevel& level_;
  const AgentContext& context_;
  const Definitions& definitions_;
  const State& state_;
  std::vector<Reading> readings_;
};

}  // namespace

std::vector<Reading> readings_of(const PlayableLevel& level, World& world, Index agent) {
  std::vector<Reading> readings;
  world.act(agent, [&](const AgentContext& context) { readings = Reader(level, context).read(); });
  return readings;
}

void ReadingPlot::replay(const Recording& recording, Step now) {
  /// Agent steps, which keep a crowd's replay under a third of a second.
  constexpr std::size_t budget = 400'000;
  ParallelFor alone;
  Playhead playhead(recording, alone);
  const auto length = static_cast<Step>(
      std::min<std::size_t>(span, budget / std::max<std::size_t>(playhead.world.state().bodies.size(), 1)));
  values_.clear();
  for (Step step = std::max(recording.earliest(), now - std::min(now, length));
       step < std::min(now, recording.end); step += think_interval) {
    playhead.seek(step);
    const Index agent = agent_named(playhead.world.definitions(), playhead.world.state(), agent_);
    for (const Reading& reading :
         agent == no_index ? std::vector<Reading>() : readings_of(*playhead.level(), playhead.world, agent)) {
      if (reading.number && reading.id() == reading_) values_[step] = *reading.number;
    }
  }
}

void ReadingPlot::follow(const Recording& recording, Step now, const std::string& agent,
                         const std::string& reading, std::optional<double> value) {
  const bool is_another = agent != agent_ || reading != reading_;
  std::tie(agent_, reading_) = std::tie(agent, reading);
  if (is_another || now > last_ + 2 * steps_per_second) replay(recording, now);
  last_ = now;
  // What comes later may now turn out otherwise.
  std::erase_if(values_, [&](const auto& entry) { return entry.first >= now || entry.first + span < now; });
  if (value) values_[now] = *value;
}

}  // namespace skulk
