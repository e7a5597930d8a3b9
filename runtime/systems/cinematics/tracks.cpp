#include "runtime/systems/cinematics/tracks.h"

#include "runtime/systems/gameplay/signals.h"

namespace skulk {

namespace {

/// True if it has come to an end.
bool advance_track(const TrackDef& def, TrackState& track) {
  const bool is_held = track.held_for > 0;
  if (is_held) std::tie(track.held_for, track.waited) = std::pair(track.held_for - 1, track.waited + 1);
  if (track.is_running == 0) return false;
  if (track.rests > 0) {
    --track.rests;
    return false;
  }
  if (is_held) return false;
  track.waited = 0;
  const Step end = track.is_reversed != 0 ? 0 : def.duration;
  if (track.time == end) track.time = def.duration - end;
  track.is_reversed != 0 ? --track.time : ++track.time;
  if (track.time != end) return false;
  track.rests = def.mode == RouteMode::once ? 0 : def.pause;
  if (def.mode == RouteMode::once) track.is_running = 0;
  if (def.mode == RouteMode::ping_pong) track.is_reversed ^= 1U;
  return true;
}

}  // namespace

Mat4 TrackDef::shift_at(float time) const {
  const float share = eases_each_key != 0 ? time : easing.at(time);
  const auto next = std::ranges::upper_bound(keys, share, {}, &TrackKey::share);
  const TrackKey& from = next == keys.begin() ? *next : *(next - 1);
  const TrackKey& to = next == keys.end() ? from : *next;
  const float between = to.share > from.share ? (share - from.share) / (to.share - from.share) : 0;
  const float weight = eases_each_key != 0 ? easing.at(between) : between;
  return pivot *
         compose(glm::mix(from.offset, to.offset, weight), glm::mix(from.rotation, to.rotation, weight),
                 Vec3(1)) *
         glm::inverse(pivot);
}

std::vector<TrackState> initial_tracks(const Definitions& definitions) {
  std::vector<TrackState> tracks;
  for (const TrackDef& def : definitions.tracks) {
    TrackState& track = tracks.emplace_back(TrackState{.is_running = 1});
    for (Step step = 0; step < def.head_start; ++step) advance_track(def, track);
    if (def.waits != 0) track.is_running = 0;
  }
  return tracks;
}

Mat4 place_on_track(const Definitions& definitions, const State& state, const AttachmentDef& follower) {
  const TrackDef& def = definitions.tracks[follower.track];
  return def.shift_at(static_cast<float>(state.tracks[follower.track].time) /
                      static_cast<float>(def.duration)) *
         follower.offset;
}

void run_tracks(const LoadedLevel& loaded_level, State& state) {
  const Definitions& definitions = loaded_level.definitions;
  for (Index track = 0; track < state.tracks.size(); ++track) {
    if (advance_track(definitions.tracks[track], state.tracks[track]))
      give_signal(loaded_level, state, definitions.tracks[track].id, SignalKind::done, no_index);
  }
  for (Index index = 0; index < definitions.attachments.size(); ++index) {
    if (definitions.attachments[index].track != no_index)
      state.attachments[index] = place_on_track(definitions, state, definitions.attachments[index]);
  }
}

void command_track(const LoadedLevel& loaded_level, State& state, Index track, std::string_view command) {
  const TrackDef& def = loaded_level.definitions.tracks[track];
  TrackState& now = state.tracks[track];
  if (command == "stop") now.is_running = 0;
  if (command != "start" && command != "reverse") return;
  if (def.mode == RouteMode::once) now.is_reversed = command == "reverse" ? 1 : 0;
  if (def.mode != RouteMode::once && command == "reverse") now.is_reversed ^= 1U;
  const bool is_at_its_end = now.time == (now.is_reversed != 0 ? 0 : def.duration);
  if (is_at_its_end && def.mode == RouteMode::once) return;
  if (is_at_its_end && def.mode == RouteMode::ping_pong) now.is_reversed ^= 1U;
  if (std::exchange(now.is_running, 1) == 0)
    give_signal(loaded_level, state, def.id, SignalKind::start, no_index);
}

}  // namespace skulk
