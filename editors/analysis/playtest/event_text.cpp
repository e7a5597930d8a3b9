#include "editors/analysis/playtest/event_text.h"

namespace skulk {

std::string_view name_of(EventKind kind) {
  switch (kind) {
    case EventKind::reach: return "reach";
    case EventKind::unreachable: return "unreachable";
    case EventKind::stuck: return "stuck";
    case EventKind::action: return "action";
    case EventKind::spawn: return "spawn";
    case EventKind::despawn: return "despawn";
    case EventKind::notify: return "notify";
    case EventKind::alertness: return "alertness";
    case EventKind::hear: return "hear";
    case EventKind::hurt: return "hurt";
    case EventKind::die: return "die";
    case EventKind::downed: return "downed";
    case EventKind::revive: return "revive";
    case EventKind::say: return "say";
    case EventKind::sound: return "sound";
    case EventKind::signal: return "signal";
    case EventKind::result: return "result";
    case EventKind::link_start: return "link_start";
    case EventKind::link_end: return "link_end";
    case EventKind::partial_path: return "partial_path";
    case EventKind::overflow: return "overflow";
    case EventKind::fault: break;
  }
  return "fault";
}

std::string describe(const Definitions& definitions, const State& state, const Event& event) {
  const auto text = [&] { return definitions.texts[event.subject].text; };
  const auto other = [&](const char* lead) {
    return event.detail == no_index ? "" : lead + name_of_agent(definitions, state, event.detail);
  };
  const auto point = [&] {
    return fmt::format("point {} of {}", event.detail + 1, definitions.routes[event.subject].id);
  };
  switch (event.kind) {
    case EventKind::reach: return "reached " + point();
    case EventKind::unreachable: return "found no path to " + point();
    case EventKind::action:
      return fmt::format(
          "began {} at {}",
          definitions.texts[definitions.routes[event.subject].points[event.detail].action].text, point());
    case EventKind::spawn: return "appeared";
    case EventKind::alertness: return fmt::format("became {}", alertness_names.at(event.subject));
    case EventKind::hear: return "heard " + text() + other(" from ");
    case EventKind::hurt: return "was hurt" + other(" by ");
    case EventKind::die: return "died" + other(", killed by ");
    case EventKind::downed: return "was downed" + other(" by ");
    case EventKind::revive: return "was revived" + other(" by ");
    case EventKind::say:
      return fmt::format("said \"{}\"", words_of(definitions, event.subject, event.detail));
    case EventKind::sound: return "played " + text();
    case EventKind::signal: return fmt::format("set off {}.{}", text(), signal_names.at(event.detail));
    case EventKind::result:
      return (static_cast<GameResult>(event.detail) == GameResult::won ? "won the game. "
                                                                       : "lost the game. ") +
             text();
    case EventKind::link_start:
      return text().empty() ? "began a " + replace_all(link_kind_names.at(event.detail), "_", " ")
                            : "stepped onto " + text();
    case EventKind::link_end: return text().empty() ? "landed" : "came off " + text();
    case EventKind::partial_path: return "found no whole path, and goes as near as it can";
    case EventKind::overflow: return std::string(overflow_texts.at(event.subject));
    case EventKind::despawn: return "left";
    case EventKind::notify: {
      const auto [motion, name] = notify_of(definitions, state, event);
      return fmt::format("passed the notify {} in {}", name, motion);
    }
    case EventKind::stuck: return "got nowhere, and gave up its walk";
    case EventKind::fault: break;
  }
  return fmt::format("stopped, because {}", describe(static_cast<Fault>(event.detail)));
}

bool is_worth_telling(const Definitions& definitions, const Event& event) {
  return event.kind != EventKind::sound && event.kind != EventKind::link_end &&
         (event.kind != EventKind::hear || definitions.texts[event.subject].text != footstep_stimulus);
}

std::string name_of_agent(const Definitions& definitions, const State& state, Index agent) {
  return agent == no_index ? "" : name_of(definitions, state.identities[agent]);
}

Diagnostic diagnose_fault(const Project& project, const Definitions& definitions, const SourceMap& sources,
                          Step when, const State& state, const Event& fault) {
  const BrainSources& brain = sources.brain_of(definitions, state.identities[fault.agent].archetype);
  const std::string message = fmt::format("at {:.2f} s, the brain of {} {}", seconds_in(when),
                                          in_quotes(name_of(definitions, state.identities[fault.agent])),
                                          describe(definitions, state, fault));
  const Handle node = fault.subject < brain.parts.size() && brain.parts[fault.subject] != Handle::none
                          ? brain.parts[fault.subject]
                          : brain.recipe.chart;
  // It may have been deleted since Play began.
  if (project.elements().find(node) == nullptr)
    return {.file = brain.recipe.tree_file != nullptr ? brain.recipe.tree_file->path
                                                      : std::string(archetype_file),
            .message = message};
  return project.diagnose(Severity::error, node, fmt::format("{}: {}", describe(project, node), message));
}

}  // namespace skulk
