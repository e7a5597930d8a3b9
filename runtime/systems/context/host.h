#pragma once

#include <span>

#include "runtime/data/definitions/program.h"
#include "runtime/data/state/datum.h"

namespace skulk {

/// A game's answer to a line-of-sight test. With `unknown`, the level's own solids decide.
enum class Sight : std::uint8_t { unknown, clear, blocked };

enum class NodePhase : std::uint8_t { start, resume, halt };

/// What a game's action keeps while it runs. It is part of the state.
using HostMemory = std::array<std::byte, 16>;

/// Identifies one call of a game's node within a run.
struct NodeOccasion {
  Step step = 0;
  Index agent = 0;  ///< The agent's Lifespan::serial.
  Index part = 0;
  Index call = 0;
  SKULK_FIELDS(step, agent, part, call)
  auto operator<=>(const NodeOccasion&) const = default;
};

struct NodeQuestion {
  NodeOccasion occasion;
  const HostNodeDef& def;
  NodePhase phase = NodePhase::start;
  std::span<const Datum> inputs;  ///< For each port.
};

struct NodeAnswer {
  struct Output {
    Index port = 0;
    Datum datum;
    SKULK_FIELDS(port, datum)
  };

  Status status = Status::failure;
  HostMemory memory{};
  std::vector<Output> outputs;
  SKULK_FIELDS(status, memory, outputs)
};

/// Per-thread scratch space for a call to a game's node.
struct NodeExchange {
  std::vector<Datum> inputs;
  NodeAnswer answer;
};

/// What a world asks its game during a step, from any of the step's threads.
class Host {
 public:
  virtual ~Host() = default;
  virtual Sight sight(Step now, Vec3 from, Vec3 to) = 0;

  /// Runs a game's node. On entry, `answer` holds the node's memory. Return false, with `answer` untouched,
  /// to use the node's stand-in result.
  virtual bool run_node(const NodeQuestion& question, NodeAnswer& answer) = 0;
};

}  // namespace skulk
