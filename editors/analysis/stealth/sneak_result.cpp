#include <fmt/format.h>

#include "core/assets/playtest_types.h"
#include "editors/analysis/stealth/sneak_trial.h"
#include "runtime/data/state/perception.h"

namespace skulk {

std::string SneakResult::summary() const {
  if (way)
    return fmt::format("There is a way: {:.1f} s{}, with {}. It was played through, and nobody noticed.",
                       seconds_in(way->steps), way->held.empty() ? "" : " holding " + way->held,
                       way->waits.empty() ? "no wait" : counted(way->waits.size(), "wait"));
  std::vector<std::string> words;
  for (const std::string& gait : gaits) words.push_back(gait.empty() ? "walking" : "holding " + gait);
  const std::string searched = fmt::format(
      "{} at {} m and {} s, up to {} s, {}.",
      is_exhausted ? "There is no way. The search was exhausted"
                   : "No way held when it was played, though there may be a tight one. The search was",
      format_number(limits.cell), format_number(seconds_in(tick)), format_number(limits.horizon),
      fmt::join(words, " or "));
  if (closers.empty()) return searched + " The goal cannot be reached in that time, even without guards.";
  words.clear();
  for (const Guard& guard : closers) words.push_back(guard.name);
  return fmt::format("{} The way is closed by {}.", searched, fmt::join(words, ", "));
}

void SneakResult::write_playtest(Transaction& edit, Handle playtest, const std::string& level) const {
  edit.set_text(playtest, playtest_type.level.name, level);
  write_cues(edit, playtest, way->inputs, way->steps);
  edit.set(playtest, playtest_type.seed, static_cast<int>(limits.seed));
  edit.set_text(playtest, playtest_type.shows.name,
                fmt::format("The player can sneak from {} to {}", format_vector(from), format_vector(to)));
  const auto assert_that = [&](const AssertionType& type, const std::string& condition) {
    edit.set_text(edit.insert(playtest, Transaction::at_end, type.facts.tag), type.condition.name, condition);
  };
  for (const std::string& guard : guards)
    assert_that(never_type, fmt::format("target('{0}') == player() || heard_from('{1}', '{0}') == player()",
                                        guard, footstep_stimulus));
  assert_that(eventually_type,
              fmt::format("distance(player(), vec({})) <= {} && abs(player().y - {}) <= {}",
                          replace_all(format_vector(to), " ", ", "), format_number(sneak_arrival.x + 0.01),
                          format_number(to.y), format_number(sneak_arrival.y)));
}

}  // namespace skulk
