#pragma once

#include <mutex>

#include "runtime/data/state/world_command.h"
#include "runtime/systems/context/host.h"

namespace skulk {

/// All that a game did to a world and answered it, which lets the run be repeated without the game.
struct HostLog {
  struct Sighting {
    Step step = 0;
    std::uint64_t ray = 0;  ///< A hash of its ends.
    Sight sight = Sight::unknown;
    SKULK_FIELDS(step, ray, sight)
    auto operator<=>(const Sighting&) const = default;
  };
  struct Reply {
    NodeOccasion occasion;
    NodeAnswer answer;
    SKULK_FIELDS(occasion, answer)
  };

  // Each is sorted.
  std::vector<WorldCommand> calls;
  std::vector<Sighting> sightings;
  std::vector<Reply> replies;
  SKULK_FIELDS(calls, sightings, replies)

  /// Whether one from a file is in order. Each call and reply is checked as it is used.
  [[nodiscard]] bool is_sound() const;
};

/// Passes a world's questions on to a game, and writes the answers down.
class HostRecorder final : public Host {
 public:
  explicit HostRecorder(Host& game) : game_(game) {}
  Sight sight(Step now, Vec3 from, Vec3 to) override;
  bool run_node(const NodeQuestion& question, NodeAnswer& answer) override;
  void note(const WorldCommand& call) { log_.calls.push_back(call); }

  /// Between steps.
  const HostLog& log();

 private:
  Host& game_;
  std::mutex mutex_;
  HostLog log_;
};

/// Answers as the game did, up to a step. It has nothing to say of a question that the game was not asked.
class HostReplay final : public Host {
 public:
  /// The log must outlive it.
  HostReplay(const HostLog& log, Step until) : log_(&log), until_(until) {}
  Sight sight(Step now, Vec3 from, Vec3 to) override;
  bool run_node(const NodeQuestion& question, NodeAnswer& answer) override;

  [[nodiscard]] Step until() const { return until_; }

 private:
  const HostLog* log_;
  Step until_;
};

}  // namespace skulk
