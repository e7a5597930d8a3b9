// Skulk's runtime, for C++17 and later. It adds ownership, lambdas and vectors to skulk.h, and needs neither
// exceptions nor RTTI. A Pack or a World converts to its C handle, so every function of skulk.h takes one.
#ifndef SKULK_HPP
#define SKULK_HPP

#include <functional>
#include <map>
#include <memory>
#include <string>
#include <utility>
#include <vector>

#include <skulk.h>

namespace skulk_cpp {

/// Fills `items` from any function with a capacity and a count, as in `list(bodies, skulk_list_bodies,
/// world)`. It allocates only when the list is longer than ever before. After an error it is empty.
template <class Item, class Function, class... Arguments>
skulk_result list(std::vector<Item>& items, Function function, const Arguments&... arguments) {
  for (items.resize(items.capacity());;) {
    const auto capacity = static_cast<uint32_t>(items.size());
    uint32_t count = 0;
    const skulk_result result = function(arguments..., items.data(), capacity, &count);
    items.resize(result == SKULK_OK ? count : 0);
    if (items.size() <= capacity) return result;
  }
}

/// What `skulk pack` wrote. Its worlds keep running after it is destroyed.
class Pack {
 public:
  /// After an error, the pack is as it was.
  skulk_result load(const void* bytes, size_t size) {
    return load_with([&](skulk_runtime* runtime, skulk_pack* pack) {
      return skulk_load_pack(runtime, bytes, size, pack);
    });
  }
  skulk_result load_file(const char* path) {
    return load_with(
        [&](skulk_runtime* runtime, skulk_pack* pack) { return skulk_load_pack_file(runtime, path, pack); });
  }

  operator skulk_pack() const { return loaded_ ? loaded_->pack : skulk_pack{}; }

 private:
  friend class World;

  struct Loaded {
    Loaded() = default;
    Loaded(const Loaded&) = delete;
    Loaded& operator=(const Loaded&) = delete;
    ~Loaded() {
      if (pack.runtime != nullptr) skulk_unload_pack(pack);
    }

    std::shared_ptr<skulk_runtime> runtime;
    skulk_pack pack{};
  };

  template <class Load>
  skulk_result load_with(const Load& load) {
    auto fresh = std::make_unique<Loaded>();
    skulk_runtime* runtime = nullptr;
    skulk_result result = skulk_create_runtime(&runtime);
    fresh->runtime.reset(runtime, skulk_destroy_runtime);
    if (result == SKULK_OK) result = load(runtime, &fresh->pack);
    if (result == SKULK_OK) loaded_ = std::move(fresh);
    return result;
  }

  std::unique_ptr<Loaded> loaded_;
};

/// As skulk_world_def. The functions must not throw.
struct WorldOptions {
  std::string level;  ///< Empty for the start level.
  uint64_t seed = 1;
  std::map<std::string, std::function<skulk_status(skulk_call&)>, std::less<>> nodes;
  bool allows_stand_ins = false;
  std::function<skulk_sight(skulk_vec3 from, skulk_vec3 to)> sight;
  uint32_t workers = 1;
  std::function<void(uint32_t count, uint32_t grain, skulk_task task, void* context)> parallel_for;
  std::function<void(skulk_log_level level, const char* message)> log;
};

/// A running level. It can be moved, but not copied.
class World {
 public:
  World() = default;
  World(World&&) = default;
  World& operator=(World&&) = default;
  World(const World&) = delete;
  World& operator=(const World&) = delete;
  ~World() = default;

  /// Replaces the level that it was running. After an error, that goes on.
  skulk_result create(const Pack& pack, WorldOptions options = {}) {
    std::shared_ptr<Running> fresh(new Running{std::move(options), {}, {}, {}}, destroy);
    WorldOptions& own = fresh->options;
    std::vector<skulk_node> nodes;
    for (const auto& node : own.nodes)
      nodes.push_back({node.first.c_str(), node.second ? run_node : nullptr});
    skulk_world_def def = skulk_default_world_def();
    def.workers = own.workers;
    def.level = own.level.empty() ? nullptr : own.level.c_str();
    def.seed = own.seed;
    def.user = &own;
    def.nodes = nodes.data();
    def.node_count = static_cast<uint32_t>(nodes.size());
    def.allows_stand_ins = own.allows_stand_ins;
    if (own.sight)
      def.sight = [](skulk_vec3 from, skulk_vec3 to, void* user) { return options_in(user).sight(from, to); };
    if (own.parallel_for)
      def.parallel_for = [](uint32_t count, uint32_t grain, skulk_task task, void* context, void* user) {
        options_in(user).parallel_for(count, grain, task, context);
      };
    if (own.log)
      def.log = [](skulk_log_level level, const char* message, void* user) {
        options_in(user).log(level, message);
      };
    const skulk_result result = skulk_create_world(pack, &def, &fresh->world);
    if (result != SKULK_OK) return result;
    fresh->runtime = pack.loaded_->runtime;
    running_ = std::move(fresh);
    return result;
  }

  /// Do not keep the C handle after this has been destroyed.
  operator skulk_world() const { return running_ ? running_->world : skulk_world{}; }

  /// skulk_advance, and then `on_event` for each of its events. That may act on the world, but not step or
  /// restore it. If a callback destroys or replaces the world, its remaining events are dropped.
  template <class OnEvent>
  skulk_result advance(double seconds, OnEvent&& on_event, float time_scale = 1, uint32_t most_steps = 8,
                       skulk_frame* frame = nullptr) {
    const std::shared_ptr<Running> held = running_;
    skulk_result result = skulk_advance(*this, seconds, time_scale, most_steps, frame);
    if (result != SKULK_OK) return result;
    result = list(held->events, skulk_list_events, held->world);
    for (size_t index = 0; index < held->events.size() && held.use_count() > 1; ++index)
      on_event(std::as_const(held->events[index]));
    return result;
  }

 private:
  struct Running {
    WorldOptions options;
    std::shared_ptr<skulk_runtime> runtime;
    skulk_world world;
    std::vector<skulk_event> events;
  };

  /// A world that is destroyed in a callback of a C function is still in use, and so has to be leaked.
  static void destroy(Running* running) {
    if (!running->runtime || skulk_destroy_world(running->world) != SKULK_ERROR_BUSY) delete running;
  }

  static WorldOptions& options_in(void* user) { return *static_cast<WorldOptions*>(user); }
  static skulk_status run_node(skulk_call* call, void* user) {
    return options_in(user).nodes.find(skulk_node_id(call))->second(*call);
  }

  std::shared_ptr<Running> running_;  ///< Shared only with a call of `advance`.
};

}  // namespace skulk_cpp

#endif
