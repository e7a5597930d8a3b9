// What Play tells the window after its steps: events, faults, verdicts and sounds.

#include "editors/analysis/playtest/event_text.h"
#include "editors/model/play/play_control.h"

namespace skulk {

void PlayControl::log_events() {
  // A crowd has more events than anybody could read or hear.
  constexpr std::size_t most_in_a_step = 100;
  constexpr std::size_t most_sounds = 16;
  const World& world = session_->world();
  const std::vector<LoggedEvent> events = session_->take_events();
  std::size_t sounds = 0;
  std::size_t told = 0;
  for (std::size_t index = 0; index < events.size(); ++index) {
    const auto& [step, event] = events[index];
    if (event.kind == EventKind::sound && (scrubbed_ == Handle::none || state_ == PlayState::playing) &&
        sounds++ < most_sounds)
      sound(event);
    if (is_worth_telling(world.definitions(), event) && told++ < most_in_a_step)
      logged({step, session_->source_of(event.agent),
              name_of_agent(world.definitions(), world.state(), event.agent),
              describe(world.definitions(), world.state(), event)});
    if (event.kind == EventKind::fault && problems_.size() < most_in_a_step) {
      problems_.push_back(diagnose_fault(level_.project, world.definitions(), session_->sources(), step,
                                         world.state(), event));
      problems_changed();
    }
    if (index + 1 < events.size() && events[index + 1].step == step) continue;
    if (told > most_in_a_step)
      logged({step, Handle::none, "", "and " + counted(told - most_in_a_step, "more event")});
    told = sounds = 0;
  }
}

void PlayControl::report_steps() {
  log_events();
  follow_branch();
  if (scrubbed_ != Handle::none && scrubbed_ == level_.selected_object())
    level_.playhead = static_cast<float>(seconds_in(std::max<Step>(session_->now(), 1) - 1));
  report_verdicts();
  follow_player();
  stepped();
  level_.view_changed();
}

void PlayControl::report_verdicts() {
  if (session_->referee() == nullptr) return;
  const std::vector<PlaytestFailure>& failures = session_->referee()->failures();
  const bool has_news =
      verdicts_told_ < failures.size() + (session_->referee()->is_over(session_->world()) ? 1 : 0);
  if (!has_news) return;
  for (; verdicts_told_ < failures.size(); ++verdicts_told_) {
    const PlaytestFailure& failure = failures[verdicts_told_];
    if (level_.project.elements().find(failure.element) != nullptr)
      logged({failure.step, failure.element, "playtest",
              diagnose_failure(level_.project, failure, session_->referee()->playtest.seed).message});
  }
  if (session_->referee()->is_over(session_->world())) {
    ++verdicts_told_;
    logged(
        {session_->world().state().step, Handle::none, "playtest", failures.empty() ? "passed" : "failed"});
  }
  pause();
}

void PlayControl::sound(const Event& cue) {
  constexpr float earshot = 30;
  const World& world = session_->world();
  const bool has_place =
      cue.detail != no_index || (cue.agent != no_index && world.state().identities[cue.agent].has_body());
  const Vec3 place = !has_place               ? level_.camera.pivot
                     : cue.detail != no_index ? world.definitions().props[cue.detail].position
                                              : world.state().bodies[cue.agent].position;
  if (const float loudness = 1 - glm::distance(place, level_.camera.pivot) / earshot; loudness > 0)
    sounded(world.definitions().texts[cue.subject].text, loudness);
}

}  // namespace skulk
