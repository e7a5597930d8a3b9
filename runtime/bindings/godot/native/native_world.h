#pragma once

#include "runtime/bindings/godot/native/api_calls.h"
#include "runtime/bindings/godot/native/bodies.h"

namespace skulk::godot {

/// What a SkulkNative object holds: a world of the C API, and the scripts that it calls back.
class NativeWorld {
 public:
  NativeWorld() { skulk_create_runtime(&runtime_); }
  NativeWorld(const NativeWorld&) = delete;
  NativeWorld& operator=(const NativeWorld&) = delete;
  ~NativeWorld() { skulk_destroy_runtime(runtime_); }

  void load_pack(std::span<const std::byte> bytes);
  /// `scripts` is an object with the methods run_node, test_sight and log_message. Without one, nodes give
  /// their stand-in results.
  void open(const std::string& level, std::uint64_t seed, const std::vector<std::string>& node_ids,
            const Variant& scripts);
  void close();

  /// Runs work during which scripts may be called. Their commands are carried out after it.
  void run_with_scripts(const std::function<void()>& work);
  /// Whether a script has been called from inside `run_with_scripts`.
  [[nodiscard]] bool is_busy() const { return is_busy_; }
  void postpone(std::function<void()> command) { postponed_.push_back(std::move(command)); }

  /// The call to a game node that is under way.
  [[nodiscard]] skulk_call* node_call() const;

  /// The objects that differ from when this was last called.
  std::vector<skulk_object> changed_objects();
  void forget_objects() { objects_.clear(); }

  skulk_pack pack{};
  skulk_world world{};
  Bodies bodies;
  bool tests_sight = false;

 private:
  static skulk_status run_node(skulk_call* call, void* user);

  skulk_runtime* runtime_ = nullptr;
  Variant scripts_;
  skulk_call* node_call_ = nullptr;
  std::uint32_t runs_in_step_ = 0;
  std::uint32_t step_of_runs_ = 0;
  bool is_busy_ = false;
  std::vector<std::function<void()>> postponed_;
  std::vector<skulk_object> objects_;  ///< Their ids may dangle.
  std::vector<skulk_object> objects_now_;
};

}  // namespace skulk::godot
