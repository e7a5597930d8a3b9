#pragma once

#include <atomic>
#include <mutex>
#include <set>
#include <unordered_set>

#include "runtime/api/game_callbacks.h"
#include "runtime/api/game_recorder.h"
#include "runtime/api/interpolation.h"
#include "runtime/api/step_counters.h"
#include "runtime/link/link.h"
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
  [[nodiscard]] const NodeLibrary& library() const { return library_; }

 private:
  NodeLibrary library_;
  Pack pack_;
  mutable std::mutex mutex_;
  mutable std::vector<std::weak_ptr<const ShippedLevel>> in_use_;
  mutable std::shared_ptr<const ShippedLevel> latest_;  ///< Cached for a quick restart.
};

/// What a skulk_world handle refers to: a World, its recording, and the buffers behind pointers given to the
/// game.
class Session final : public livelink::LinkedGame, private TraceSink {
  std::shared_ptr<const LoadedPack> pack_;
  std::shared_ptr<const ShippedLevel> base_level_;  ///< The pack's, or the latest edit of it.
  std::shared_ptr<const ShippedLevel> level_;       ///< base_level_, plus any texts that a restore added.
  World world_;

 public:
  Session(std::shared_ptr<const LoadedPack> pack, const skulk_world_def& def);

  [[nodiscard]] const World& world() const override { return world_; }
  [[nodiscard]] const ShippedLevel& level() const override { return *level_; }
  [[nodiscard]] std::uint64_t seed() const override { return seed_; }
  [[nodiscard]] const State& state() const { return world_.state(); }
  [[nodiscard]] const Definitions& definitions() const { return world_.definitions(); }

  void step();
  skulk_frame advance(double seconds, Step most_steps);
  /// The events of the last `step` or `advance`.
  std::span<const skulk_event> events();
  [[nodiscard]] std::span<const skulk_shot> shots() const { return shots_; }
  Fault carry_out(WorldCommand call) override;
  Result<Edited> take_edit(PackedLevel level, const LiveEdit& edit) override;
  [[nodiscard]] std::uint32_t edits() const { return edits_; }
  [[nodiscard]] Index living(skulk_agent agent) const;
  [[nodiscard]] Index living_serial(skulk_agent agent) const { return serial_of(state(), living(agent)); }
  [[nodiscard]] Index serial_or_nobody(skulk_agent agent) const {
    return serial_of(state(), handles.given_or_nobody(agent));
  }
  [[nodiscard]] Index slot_named(Index agent, const char* key) const;

  // These return data that the session owns. skulk.h says how long each stays valid.
  /// For a text of the definitions. An edit drops the level that an earlier edit brought, so its texts are
  /// copied.
  const char* lend(const std::string& text) {
    return edits_ == 0 ? text.c_str() : edited_texts_.insert(text).first->c_str();
  }
  std::string_view lend_bytes(std::string bytes) { return bytes_ = std::move(bytes); }
  std::span<const Datum> keys_of(Index agent);
  [[nodiscard]] Datum read_key(Index agent, Index slot) { return world_.key_of(agent, slot); }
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
  void stop_recording() { recorder_.reset(); }
  void set_profiling(bool is_on);

  AgentHandles handles;
  std::vector<NavQuery> navigation;
  Interpolation shown{world_.state()};
  std::optional<StepCounters> counters;
  std::unique_ptr<livelink::Link> link;
  std::atomic_flag is_busy;
  bool is_broken = false;

 private:
  /// Null unless an editor is attached.
  [[nodiscard]] livelink::Link* attached_link() const {
    return link && link->status().is_attached ? link.get() : nullptr;
  }
  [[nodiscard]] bool is_held() const { return link && link->status().is_holding; }
  /// Routes the world's questions through whoever is writing the answers down.
  void connect_hosts();
  void begin_frame(Step most_steps);
  void take_step();
  void spell_out_events();
  void load(ShippedLevel::Restored& restored);

  [[nodiscard]] bool follows_parts() const override {
    return attached_link() != nullptr && link->follows_parts();
  }
  void on_step(const State& state, std::span<const BrainReport> reports) override;

  GameCallbacks callbacks_;
  std::uint64_t seed_;
  std::optional<GameRecorder> recorder_;
  std::vector<MigrationNote> notes_;
  std::vector<skulk_change> changes_;  ///< Their names point into notes_.
  std::set<std::string> step_texts_;
  std::vector<skulk_event> events_;
  std::vector<skulk_shot> shots_;
  bool has_unspelled_events_ = true;  ///< The state's own have yet to be added to events_.
  double owed_steps_ = 0;             ///< What `advance` carries over, from 0 to 1.
  std::uint32_t edits_ = 0;
  std::shared_ptr<const ShippedLevel> unedited_level_;  ///< Kept for the texts that the game may hold.
  std::unordered_set<std::string> edited_texts_;
  std::vector<Datum> keys_;
  Datum key_;
  std::string bytes_;
};

}  // namespace skulk::api
