#include "runtime/world/signal_delivery.h"

#include "runtime/systems/cinematics/checkpoints.h"
#include "runtime/systems/cinematics/sequences.h"
#include "runtime/systems/cinematics/tracks.h"
#include "runtime/systems/gameplay/props.h"
#include "runtime/systems/gameplay/signals.h"
#include "runtime/systems/level/mechanic.h"

namespace skulk {

namespace {

void command_prop(const LoadedLevel& loaded_level, State& state, Index prop, std::string_view command) {
  PropState& now = state.props[prop];
  if (command == "lock" || command == "unlock") now.is_locked = command == "lock" ? 1 : 0;
  const bool turns_on = command == "on" || command == "open";
  if (!turns_on && command != "off" && command != "close" && command != "toggle") return;
  // A lock keeps hands off, but not a mechanism.
  const std::uint8_t was_locked = std::exchange(now.is_locked, 0);
  set_prop(loaded_level, state, prop, command == "toggle" ? now.is_on == 0 : turns_on, no_index);
  now.is_locked = was_locked;
}

void command_spawner(const SpawnerDef& def, SpawnerState& spawner, std::string_view command, Step now) {
  if (command == "stop" || command == "start") spawner.is_stopped = command == "stop" ? 1 : 0;
  if (command == "release" && spawner.waves_begun < def.wave_count) spawner.released = 1;
  if (command != "start" || spawner.phase != SpawnerPhase::waiting) return;
  spawner.phase = SpawnerPhase::starting;
  spawner.last_began = now;
}

void deliver(const LoadedLevel& loaded_level, State& state, const Delivery& delivery) {
  const InternedName& target = loaded_level.definitions.texts[delivery.to];
  const std::string& command = loaded_level.definitions.texts[delivery.command].text;
  if (target.kind == ObjectKind::prop) command_prop(loaded_level, state, target.object, command);
  if (target.kind == ObjectKind::spawner)
    command_spawner(loaded_level.definitions.spawners[target.object], state.spawners[target.object], command,
                    state.step);
  if (target.kind == ObjectKind::track) command_track(loaded_level, state, target.object, command);
  if (target.kind == ObjectKind::sequence) command_sequence(loaded_level, state, target.object, command);
  if (target.kind == ObjectKind::checkpoint && command == "on")
    reach_checkpoint(loaded_level, state, target.object);
  if (target.kind == ObjectKind::mechanic)
    tell_mechanics(loaded_level, &Mechanic::take_command, loaded_level, state, delivery.to, command);
  const Index agent = delivery.to == empty_text          ? loaded_level.lookup->level
                      : target.meaning == Meaning::actor ? target.index
                                                         : no_index;
  if (agent != no_index) deliver_to_agent(state, delivery, agent);
}

}  // namespace

void deliver_signals(const LoadedLevel& loaded_level, State& state) {
  if (state.deliveries.size() > max_deliveries) {
    state.deliveries.resize(max_deliveries);
    state.events.push_back({EventKind::overflow, no_index, static_cast<Index>(Capacity::signals)});
  }
  // What these set off waits for the next step, so a ring of wires cannot hang one.
  const std::size_t waiting = state.deliveries.size();
  std::size_t kept = 0;
  for (std::size_t at = 0; at < waiting; ++at) {
    const Delivery delivery = state.deliveries[at];
    if (delivery.due < state.step) {
      deliver(loaded_level, state, delivery);
    } else {
      state.deliveries[kept++] = delivery;
    }
  }
  state.deliveries.erase(state.deliveries.begin() + static_cast<std::ptrdiff_t>(kept),
                         state.deliveries.begin() + static_cast<std::ptrdiff_t>(waiting));
}

}  // namespace skulk
