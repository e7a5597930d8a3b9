#pragma once

#include <atomic>
#include <deque>
#include <set>

#include "runtime/api/game_callbacks.h"
#include "runtime/behaviour/node_library.h"
#include "runtime/pack/pack.h"

namespace skulk::api {

struct LoadedLevel {
  std::string name;
  std::shared_ptr<const Stage> stage;
  std::string sources;
  std::uint64_t content = 0;
};

struct LoadedPack {
  explicit LoadedPack(std::string_view bytes);

  NodeLibrary library;
  std::vector<LoadedLevel> levels;
};

/// A world in a game's hands, its recording, and what it has lent to the game.
class Session {
  std::shared_ptr<const LoadedPack> pack_;
  const LoadedLevel& level_;
  World world_;

 public:
  Session(std::shared_ptr<const LoadedPack> pack, const skulk_world_def& def);

  [[nodiscard]] const World& world() const { return world_; }
  [[nodiscard]] const State& state() const { return world_.state(); }
  [[nodiscard]] const Definitions& definitions() const { return world_.definitions(); }

  void step();
  Fault carry_out(HostCall call);
  [[nodiscard]] Index living(skulk_agent agent) const;
  [[nodiscard]] Index slot_named(Index agent, const char* key) const;

  // What these give is lent, for as long as the header says.
  const char* name_of_agent(Index agent);
  const Datum& key_of(Index agent, Index slot);
  const char* keep_for_this_step(std::string text) {
    return step_texts_.insert(std::move(text)).first->c_str();
  }
  std::string_view save();
  std::string_view recording();

  void restore(std::string_view bytes);
  void start_recording();
  void stop_recording();

  std::vector<NavQuery> navigation;
  Poser poser;
  std::atomic_flag is_busy;
  bool is_broken = false;

 private:
  GameCallbacks callbacks_;
  std::uint64_t seed_;
  std::optional<HostRecorder> recorder_;
  State recording_start_;
  std::vector<GameRecording::Check> checks_;
  std::deque<std::string> names_;
  std::set<std::string> step_texts_;
  Datum key_;
  std::string bytes_;
};

}  // namespace skulk::api
