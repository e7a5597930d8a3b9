#include "editors/analysis/playtest/trace_writer.h"

#include <nlohmann/json.hpp>

#include "editors/analysis/playtest/event_text.h"
#include "runtime/systems/behaviour/chart.h"

namespace skulk {
namespace {

constexpr Step steps_between_samples = steps_per_second / 10;

double to_four_places(double value) {
  return std::round(value * 1e4) / 1e4 + 0.0;  // Adding zero turns -0 into 0.
}

void add_gameplay_fields(nlohmann::ordered_json& line, const Definitions& definitions, const State& state,
                         const Event& event) {
  using enum EventKind;
  const auto text = [&] { return definitions.texts[event.subject].text; };
  if (event.kind >= alertness && event.kind <= die)
    line["source"] = name_of_agent(definitions, state, event.detail);
  if (event.kind == alertness) line["alertness"] = alertness_names.at(event.subject);
  if (event.kind == hear) line["stimulus"] = text();
  if (event.kind == hurt) line["attribute"] = definitions.rules.attributes[event.subject].id;
  if (event.kind == say) line["text"] = words_of(definitions, event.subject, event.detail);
  if (event.kind == sound || event.kind == signal) line["source"] = text();
  if (event.kind == signal) line["signal"] = signal_names.at(event.detail);
  if (event.kind == link_start || event.kind == link_end) {
    line["source"] = text();
    line["kind"] = link_kind_names.at(event.detail);
  }
  if (event.kind == result)
    line["result"] = static_cast<GameResult>(event.detail) == GameResult::won ? "won" : "lost";
}

}  // namespace

void TraceWriter::on_step(const State& state, std::span<const BrainReport> /*reports*/) {
  const double time = to_four_places(seconds_in(state.step));
  for (const Event& event : state.events) {
    nlohmann::ordered_json line{{"t", time},
                                {"event", name_of(event.kind)},
                                {"agent", name_of_agent(definitions_, state, event.agent)},
                                {"source", ""}};
    if (event.kind == EventKind::reach || event.kind == EventKind::unreachable ||
        event.kind == EventKind::action) {
      line["source"] = definitions_.routes[event.subject].id;
      line["point"] = event.detail + 1;
    }
    if (event.kind == EventKind::action)
      line["action"] =
          definitions_.texts[definitions_.routes[event.subject].points[event.detail].action].text;
    if (event.kind == EventKind::notify) {
      line["source"] = notify_of(definitions_, state, event).motion;
      line["notify"] = notify_of(definitions_, state, event).name;
    }
    if (event.kind == EventKind::spawn) {
      if (event.subject != no_index) line["source"] = definitions_.spawners[event.subject].id;
      line["archetype"] = definitions_.archetypes[state.identities[event.agent].archetype].id;
    }
    add_gameplay_fields(line, definitions_, state, event);
    out_ << line << '\n';
  }
  if (state.step % steps_between_samples != 0) return;
  for (Index agent = 0; agent < state.bodies.size(); ++agent) {
    if (!state.identities[agent].is_present()) continue;
    const Body& body = state.bodies[agent];
    const std::vector<std::string_view> leaves = active_leaves(definitions_, state, agent);
    out_ << nlohmann::ordered_json{{"t", time},
                                   {"agent", name_of(definitions_, state.identities[agent])},
                                   {"archetype",
                                    definitions_.archetypes[state.identities[agent].archetype].id},
                                   {"position",
                                    {to_four_places(body.position.x), to_four_places(body.position.y),
                                     to_four_places(body.position.z)}},
                                   {"state", leaves.empty() ? "" : leaves.front()},
                                   {"yaw", to_four_places(body.yaw)}}
         << '\n';
  }
}

}  // namespace skulk
