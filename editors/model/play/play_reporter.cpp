#include "editors/model/play/play_reporter.h"

#include "editors/analysis/playtest/event_text.h"

namespace skulk {

namespace {

/// Each failure counts as one, and so does the end.
std::size_t verdicts_in(const PlaySession& session) {
  const Referee* referee = session.referee();
  return referee == nullptr ? 0 : referee->failures().size() + (referee->is_over(session.world()) ? 1 : 0);
}

}  // namespace

void PlayReporter::skip_verdicts(const PlaySession& session) {
  verdicts_told_ = verdicts_in(session);
}

bool PlayReporter::tell_events(PlaySession& session, bool plays_sounds, Diagnostics& problems) {
  // A crowd has more events than anybody could read or hear.
  constexpr std::size_t most_in_a_step = 100;
  constexpr std::size_t most_sounds = 16;
  const World& world = session.world();
  const std::vector<LoggedEvent> events = session.take_events();
  const std::size_t known_problems = problems.size();
  std::size_t sounds = 0;
  std::size_t told = 0;
  for (std::size_t index = 0; index < events.size(); ++index) {
    const auto& [step, event] = events[index];
    if (event.kind == EventKind::sound && plays_sounds && sounds++ < most_sounds) sound(world, event);
    if (is_worth_telling(world.definitions(), event) && told++ < most_in_a_step)
      logged({step, session.source_of(event.agent),
              name_of_agent(world.definitions(), world.state(), event.agent),
              describe(world.definitions(), world.state(), event)});
    if (event.kind == EventKind::fault && problems.size() < most_in_a_step) {
      problems.push_back(
          diagnose_fault(level_.project, world.definitions(), session.sources(), step, world.state(), event));
    }
    if (index + 1 < events.size() && events[index + 1].step == step) continue;
    if (told > most_in_a_step)
      logged({step, Handle::none, "", "and " + counted(told - most_in_a_step, "more event")});
    told = sounds = 0;
  }
  return problems.size() > known_problems;
}

bool PlayReporter::tell_verdicts(const PlaySession& session) {
  if (verdicts_told_ >= verdicts_in(session)) return false;
  const std::vector<PlaytestFailure>& failures = session.referee()->failures();
  for (; verdicts_told_ < failures.size(); ++verdicts_told_) {
    const PlaytestFailure& failure = failures[verdicts_told_];
    if (level_.project.elements().find(failure.element) != nullptr)
      logged({failure.step, failure.element, "playtest",
              diagnose_failure(level_.project, failure, session.referee()->playtest.seed).message});
  }
  if (session.referee()->is_over(session.world())) {
    ++verdicts_told_;
    logged({session.world().state().step, Handle::none, "playtest", failures.empty() ? "passed" : "failed"});
  }
  return true;
}

void PlayReporter::sound(const World& world, const Event& cue) {
  constexpr float earshot = 30;
  const bool has_place =
      cue.detail != no_index || (cue.agent != no_index && world.state().identities[cue.agent].has_body());
  const Vec3 place = !has_place               ? level_.camera.pivot
                     : cue.detail != no_index ? world.definitions().props[cue.detail].position
                                              : world.state().bodies[cue.agent].position;
  if (const float loudness = 1 - glm::distance(place, level_.camera.pivot) / earshot; loudness > 0)
    sounded(world.definitions().texts[cue.subject].text, loudness);
}

}  // namespace skulk
