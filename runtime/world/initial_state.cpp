#include "runtime/world/initial_state.h"

#include "runtime/data/state/tables.h"
#include "runtime/systems/animation/attachments.h"
#include "runtime/systems/camera/camera_director.h"
#include "runtime/systems/cinematics/tracks.h"
#include "runtime/systems/gameplay/population.h"
#include "runtime/systems/gameplay/props.h"
#include "runtime/systems/gameplay/spawners.h"
#include "runtime/systems/senses/sight.h"

namespace skulk {

State state_of_level(const Definitions& definitions, std::uint64_t seed) {
  State state;
  for_each_list(
      [&]<class List>(List& list) {
        if constexpr (tables::is_a<List, PerRow>)
          list.resize(table_of<typename List::Row>.size({&definitions}));
      },
      state);
  std::ranges::copy(initial_props(definitions), state.props.begin());
  std::ranges::copy(initial_tracks(definitions), state.tracks.begin());
  std::ranges::copy(definitions.leashes, state.leashes.begin());
  std::ranges::transform(definitions.attachments, state.attachments.begin(), [&](const AttachmentDef& each) {
    return each.track != no_index ? place_on_track(definitions, state, each) : Mat4(1);
  });
  std::ranges::transform(definitions.sequences, state.sequences.begin(),
                         [](const SequenceDef& each) { return SequenceState{each.waits != 0 ? never : 0}; });
  std::ranges::transform(definitions.spawners, state.spawners.begin(), [&](const SpawnerDef& each) {
    return SpawnerState{.random = {hash_bytes(each.id, seed)}, .position = each.position};
  });
  state.random = {seed};
  return state;
}

State initial_state(const LoadedLevel& loaded_level, Worker& worker, SpatialIndex& spatial_index,
                    std::uint64_t seed) {
  const std::span<const NavQuery> navigation = worker.navigation;
  State state = state_of_level(loaded_level.definitions, seed);
  while (state.identities.size() < loaded_level.definitions.actors.size())
    start_actor(loaded_level, navigation, state, add_agent_rows(state), seed);
  Poser poser;
  carry_attachments(loaded_level, navigation, poser, state);
  spatial_index.update(loaded_level, state);
  run_spawners(loaded_level, state, worker);
  for (Index agent = 0; agent < state.identities.size(); ++agent) show_in_place(loaded_level, state, agent);
  direct_camera(loaded_level, state);
  // A sequence that starts at once cuts without a blend.
  state.camera.is_settled = 0;
  return state;
}

}  // namespace skulk
