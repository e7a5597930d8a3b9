#include "editors/model/scene/wave_schedule.h"

#include "core/assets/level_types.h"
#include "core/assets/lookup.h"

namespace skulk {

std::vector<ScheduledWave> schedule_of(const Project& project, Handle spawner) {
  std::vector<ScheduledWave> schedule;
  ScheduledWave last;
  float all_out = 0;
  for (const Handle handle : children_of(project, spawner, wave_type)) {
    const Element& wave = project[handle];
    ScheduledWave next{handle,
                       wave_type.cue(wave),
                       last.begins,
                       last.begins + wave[wave_type.after],
                       wave[wave_type.interval],
                       wave[wave_type.count],
                       last.known_since};
    // Before the first wave there is nobody to clear.
    if (next.cue == WaveCue::cleared && schedule.empty()) {
      next.begins = 0;
    } else if (next.cue != WaveCue::seconds) {
      next.counts_from = all_out;
      next.known_since = next.begins = all_out + unknown_wait_seconds;
    }
    all_out = std::max(all_out, next.ends());
    schedule.push_back(last = next);
  }
  return schedule;
}

Handle add_wave(Transaction& edit, Handle spawner, std::string_view first_archetype) {
  constexpr int first_count = 3;
  constexpr float usual_delay = 5;
  const std::vector<Handle> waves = children_of(edit.project(), spawner, wave_type);
  if (waves.empty()) {
    const Handle wave = edit.insert(spawner, Transaction::at_end, wave_type.facts.tag);
    edit.set_text(wave, wave_type.archetype.name, first_archetype);
    edit.set(wave, wave_type.count, first_count);
    return wave;
  }
  const Handle wave = edit.insert_copy(spawner, Transaction::at_end, edit.project().elements(), waves.back());
  if (edit.project()[wave][wave_type.after] == 0) edit.set(wave, wave_type.after, usual_delay);
  return wave;
}

}  // namespace skulk
