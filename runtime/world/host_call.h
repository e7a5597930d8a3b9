#pragma once

#include "runtime/data/state/datum.h"
#include "runtime/data/state/input.h"
#include "runtime/systems/context/worker.h"

namespace skulk {

/// Something that a game does to a world between two steps. One that names an agent or a key that is not
/// there does nothing.
struct HostCall {
  enum class Kind : std::uint8_t {
    input,
    sound,  ///< row: a text; agent: its source, or no_index; input: a position, and its range as the amount.
    broadcast,  ///< Likewise, for all in range.
    event,      ///< agent; input: a name.
    set_key,    ///< agent; row: the slot; datum.
    change,     ///< agent; row: the attribute; input: an amount; datum: the agent that causes it.
    remove,     ///< agent.
    teleport,   ///< agent; input: a position, and a yaw as the amount.
    place,      ///< Likewise, and the game moves it from now on.
    let_go,     ///< agent, or no_index for all that the game moves.
  };

  Kind kind = Kind::input;
  Index agent = no_index;  ///< A serial.
  Index row = no_index;
  Input input;
  Datum datum;
  Step step = 0;
  SKULK_FIELDS(kind, agent, row, input, datum, step)
};

/// For World::carry_out.
Fault carry_out(const HostCall& call, const LoadedLevel& loaded_level, State& state, Worker& worker);

}  // namespace skulk
