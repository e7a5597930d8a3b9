#include "runtime/api/game_callbacks.h"

#include <atomic>
#include <cstring>
#include <set>

#include <fmt/format.h>

#include "runtime/data/state/event_names.h"

namespace skulk::api {
namespace {

/// What the game's pointer to a call really points to.
struct NodeCall : skulk_call {
  const AgentHandles& handles;
  const NodeQuestion& question;
  NodeAnswer& answer;

  [[nodiscard]] Index port_named(const char* name) const {
    return given_row(question.def.ports, &HostPortDef::name, name, "port");
  }
};

thread_local const World* readable_world = nullptr;

/// While it lives, this thread's nodes may read the world.
class Reading {
 public:
  explicit Reading(const World* world) : before_(std::exchange(readable_world, world)) {}
  Reading(const Reading&) = delete;
  Reading& operator=(const Reading&) = delete;
  ~Reading() { readable_world = before_; }

 private:
  const World* before_;
};

/// One loop that the game's threads share. An exception must not pass through their frames.
struct SharedLoop {
  const ParallelFor::Body& body;
  std::size_t count = 0;
  std::size_t workers = 0;
  std::atomic<std::size_t> done = 0;
  std::atomic_flag has_failed;
  std::exception_ptr failure;

  static void run(std::uint32_t begin, std::uint32_t end, std::uint32_t worker, void* context) noexcept {
    auto& loop = *static_cast<SharedLoop*>(context);
    try {
      if (begin > end || end > loop.count || worker >= loop.workers)
        throw std::out_of_range(fmt::format(
            "the parallel-for gave the items {} to {} of {} to worker {} of {}; keep both in range", begin,
            end, loop.count, worker, loop.workers));
      loop.body(begin, end, worker);
      loop.done += end - begin;
    } catch (...) {
      if (!loop.has_failed.test_and_set()) loop.failure = std::current_exception();
    }
  }
};

}  // namespace

GameCallbacks::GameCallbacks(const skulk_world_def& def, const World& world, const AgentHandles& handles)
    : def_(def), world_(world), handles_(handles) {
  constexpr std::uint32_t most_workers = 1024;
  if (def.workers < 1 || def.workers > most_workers)
    refuse(SKULK_ERROR_ARGUMENT, "workers is {}; use 1 to {}", def.workers, most_workers);
  for (std::uint32_t index = 0; index < def.node_count; ++index) {
    const skulk_node& node = (&given(def.nodes, "nodes"))[index];
    if (!nodes_.emplace(given_text(node.id, "a node's id"), &given(node.run, "a node's function")).second)
      refuse(SKULK_ERROR_ARGUMENT, "two nodes have the id {}; remove one", in_quotes(node.id));
  }
  if (const Result<> supplied = supplies(world.definitions()); !supplied)
    throw Refusal{SKULK_ERROR_NOT_FOUND, supplied.error()};
}

const World* GameCallbacks::world_in_node() {
  return readable_world;
}

Result<> GameCallbacks::supplies(const Definitions& level) const {
  std::set<std::string> missing;
  for (const BrainDef& brain : level.brains) {
    for (const HostNodeDef& node : brain.host_nodes) {
      if (!def_.allows_stand_ins && !nodes_.contains(node.id)) missing.insert(in_quotes(node.id));
    }
  }
  if (missing.empty()) return {};
  return failure(
      "the level's trees use {}, which the game does not supply; add to its nodes, or allow stand-ins",
      fmt::join(missing, " and "));
}

Sight GameCallbacks::sight(Step /*now*/, Vec3 from, Vec3 to) {
  const skulk_sight answer = def_.sight != nullptr ? def_.sight(to_c(from), to_c(to), def_.user)
                                                   : skulk_sight{SKULK_SIGHT_ASK_LEVEL};
  return answer == SKULK_SIGHT_CLEAR     ? Sight::clear
         : answer == SKULK_SIGHT_BLOCKED ? Sight::blocked
                                         : Sight::unknown;
}

bool GameCallbacks::run_node(const NodeQuestion& question, NodeAnswer& answer) {
  const skulk_agent handle = handles_.of(agent_with_serial(world_.state(), question.occasion.agent));
  if (!call(question, answer, handle)) return false;
  running_.note(question, answer, handle);
  return true;
}

bool GameCallbacks::call(const NodeQuestion& question, NodeAnswer& answer, skulk_agent handle) {
  const auto node = nodes_.find(question.def.id);
  if (node == nodes_.end()) return false;
  const State& state = world_.state();
  const Index agent = agent_with_serial(state, question.occasion.agent);
  const skulk::Body body = agent != no_index ? state.bodies[agent] : skulk::Body();
  NodeCall call{{static_cast<skulk_phase>(question.phase), question.occasion.step, handle,
                 to_c(body.position), body.yaw},
                handles_,
                question,
                answer};
  std::memcpy(call.memory, answer.memory.data(), sizeof call.memory);
  const Reading reading(workers() == 1 ? &world_ : nullptr);
  const skulk_status status = node->second(&call, def_.user);
  answer.memory = std::bit_cast<HostMemory>(call.memory);
  answer.status = status == SKULK_RUNNING   ? Status::running
                  : status == SKULK_SUCCESS ? Status::success
                                            : Status::failure;
  return true;
}

template <class GoesOn>
void GameCallbacks::halt_unless(const GoesOn& goes_on) {
  for (const auto& [key, action] : running_.take_unless(world_.state(), goes_on)) {
    NodeAnswer answer{.memory = action.memory};
    call({{world_.state().step, key.serial, key.part}, *action.def, NodePhase::halt, action.inputs}, answer,
         action.agent);
  }
}

void GameCallbacks::halt_dropped_actions() {
  const State& state = world_.state();
  halt_unless([&](Index agent, Index part) {
    return agent != no_index && state.identities[agent].alive != 0 &&
           state.minds[agent].fault == Fault::none &&
           state.statuses[state.minds[agent].first_status + part] == Status::running;
  });
}

void GameCallbacks::halt_edited_actions(const ShippedLevel::Restored& edited) {
  halt_unless([&](Index agent, Index part) {
    const Index status = edited.statuses(world_.state().minds[agent].first_status + part);
    return status != no_index && edited.state.statuses[status] == Status::running;
  });
}

void GameCallbacks::run(std::size_t count, std::size_t grain, const Body& body) {
  if (workers() == 1 || count <= grain) return body(0, count, 0);
  SharedLoop loop{body, count, workers()};
  def_.parallel_for(static_cast<std::uint32_t>(count), static_cast<std::uint32_t>(grain), &SharedLoop::run,
                    &loop, def_.user);
  if (loop.failure) std::rethrow_exception(loop.failure);
  if (loop.done != count)
    throw std::logic_error(fmt::format(
        "the parallel-for did {} of {} items; do each once, and wait for them all", loop.done.load(), count));
}

void GameCallbacks::on_step(const State& state, std::span<const BrainReport> reports) {
  const auto log = [&](skulk_log_level level, Index agent, std::string_view text) {
    def_.log(
        level,
        fmt::format("{:.2f} s, {}: {}", seconds_in(state.step),
                    agent == no_index ? "the level" : name_of(world_.definitions(), state.identities[agent]),
                    text)
            .c_str(),
        def_.user);
  };
  for (const BrainReport& report : reports) {
    if (report.part == no_index) log(SKULK_LOG_INFO, report.agent, report.logged);
  }
  for (const Event& event : state.events) {
    if (event.kind == EventKind::overflow)
      log(SKULK_LOG_ERROR, event.agent, overflow_texts.at(event.subject));
    if (event.kind == EventKind::fault)
      log(SKULK_LOG_ERROR, event.agent,
          fmt::format("its brain stopped, because {}", describe(static_cast<Fault>(event.detail))));
  }
}

}  // namespace skulk::api

using namespace skulk::api;

const char* skulk_node_id(const skulk_call* call) {
  return call == nullptr ? "" : static_cast<const NodeCall*>(call)->question.def.id.c_str();
}

skulk_result skulk_read_port(const skulk_call* call, const char* port, skulk_value* value) {
  return guarded([&] {
    const auto& own = static_cast<const NodeCall&>(given(call, "call"));
    given(value, "value") = to_c(own.handles, own.question.inputs[own.port_named(port)]);
  });
}

skulk_result skulk_write_port(skulk_call* call, const char* port, const skulk_value* value) {
  return guarded([&] {
    const auto& own = static_cast<const NodeCall&>(given(call, "call"));
    own.answer.outputs.push_back({own.port_named(port), given_datum(own.handles, value)});
  });
}
