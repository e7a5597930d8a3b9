#pragma once

#include <atomic>
#include <mutex>
#include <set>

#include "runtime/api/game_callbacks.h"
#include "runtime/api/game_recorder.h"
#include "runtime/world/node_library.h"

namespace skulk::api {

/// A pack, whose levels are unpacked when a world needs them.
class LoadedPack {
 public:
  explicit LoadedPack(std::string_view bytes)
      : pack_(usable(Pack::read(bytes))), in_use_(contents().size()) {}

  [[nodiscard]] std::span<const PackFile::Entry> contents() const { return pack_.contents(); }
  /// Unpacks a level, or shares one that is in use. Thread-safe. A null `name` means the start level.
  [[nodiscard]] std::shared_ptr<const ShippedLevel> level(const char* name) const;

 private:
  NodeLibrary library_;
  Pack pack_;
  mutable std::mutex mutex_;
  mutable std::vector<std::weak_ptr<const ShippedLevel>> in_use_;
  mutable std::shared_ptr<const ShippedLevel> latest_;  ///< Cached for a quick restart.
};

/// What a skulk_world handle refers to: a World, its recording, and the buffers behind pointers given to the
/// game.
class Session {
  std::shared_ptr<const LoadedPack> pack_;
  std::shared_ptr<const ShippedLevel> packed_level_;
  std::shared_ptr<const ShippedLevel> level_;  ///< packed_level_, plus any texts that a restore added.
  World world_;

 public:
  Session(std::shared_ptr<const LoadedPack> pack, const skulk_world_def& def);

  [[nodiscard]] const World& world() const { return world_; }
  [[nodiscard]] const State& state() const { return world_.state(); }
  [[nodiscard]] const Definitions& definitions() const { return world_.definitions(); }

  void step();
  Fault carry_out(WorldCommand call);
  [[nodiscard]] Index living(skulk_agent agent) const;
  [[nodiscard]] Index living_serial(skulk_agent agent) const { return serial_of(state(), living(agent)); }
  [[nodiscard]] Index serial_or_nobody(skulk_agent agent) const {
    return serial_of(state(), handles.given_or_nobody(agent));
  }
  [[nodiscard]] Index slot_named(Index agent, const char* key) const;

  // These return data that the session owns. skulk.h says how long each stays valid.
  const char* name_of_agent(Index agent) { return handles.name_of(definitions(), agent); }
  const Datum& key_of(Index agent, Index slot);
  const char* keep_for_this_step(std::string text) {
    return step_texts_.insert(std::move(text)).first->c_str();
  }
  std::string_view save();
  std::string_view recording();
  /// What the last restore changed.
  [[nodiscard]] std::span<const skulk_change> changes() const { return changes_; }

  void restore(std::string_view bytes);
  void start_recording();
  void stop_recording();

  AgentHandles handles;
  std::vector<NavQuery> navigation;
  Poser poser;
  std::atomic_flag is_busy;
  bool is_broken = false;

 private:
  GameCallbacks callbacks_;
  std::uint64_t seed_;
  std::optional<GameRecorder> recorder_;
  std::vector<MigrationNote> notes_;
  std::vector<skulk_change> changes_;  ///< Their names point into notes_.
  std::set<std::string> step_texts_;
  Datum key_;
  std::string bytes_;
};

}  // namespace skulk::api
