#include "runtime/bindings/godot/native/native_world.h"

namespace skulk::godot {

void NativeWorld::load_pack(std::span<const std::byte> bytes) {
  // An empty array has no address, and the message should speak of the file.
  const void* data = bytes.empty() ? static_cast<const void*>("") : bytes.data();
  skulk_unload_pack(
      std::exchange(pack, answer_of<skulk_pack>(skulk_load_pack, runtime_, data, bytes.size())));
}

void NativeWorld::open(const std::string& level, std::uint64_t seed, const std::vector<std::string>& node_ids,
                       const Variant& scripts) {
  close();
  std::vector<skulk_node> nodes;
  for (const std::string& id : node_ids) nodes.push_back({id.c_str(), run_node});
  skulk_world_def def = skulk_default_world_def();
  def.level = level.empty() ? nullptr : level.c_str();
  def.seed = seed;
  def.user = this;
  def.nodes = nodes.data();
  def.node_count = static_cast<std::uint32_t>(nodes.size());
  def.allows_stand_ins = scripts.type() == Variant::Type::nil;
  def.sight = [](skulk_vec3 from, skulk_vec3 to, void* user) -> skulk_sight {
    const auto& self = *static_cast<NativeWorld*>(user);
    if (!self.tests_sight) return SKULK_SIGHT_ASK_LEVEL;
    const Variant answer = self.scripts_.call("test_sight", {from, to});
    return answer.type() == Variant::Type::integer ? static_cast<skulk_sight>(answer.integer())
                                                   : SKULK_SIGHT_ASK_LEVEL;
  };
  def.log = [](skulk_log_level severity, const char* message, void* user) {
    static_cast<NativeWorld*>(user)->scripts_.call("log_message", {severity == SKULK_LOG_ERROR, message});
  };
  world = answer_of<skulk_world>(skulk_create_world, pack, &def);
  scripts_ = scripts;
}

void NativeWorld::close() {
  skulk_destroy_world(std::exchange(world, {}));
  scripts_ = {};
  bodies.clear();
  objects_.clear();
  runs_in_step_ = 0;
}

void NativeWorld::run_with_scripts(const std::function<void()>& work) {
  if (is_busy_) throw Failure{SKULK_ERROR_BUSY, "this cannot be done during a step; use call_deferred"};
  std::optional<Failure> failure;
  is_busy_ = true;
  try {
    work();
  } catch (Failure& thrown) {
    failure = std::move(thrown);
  }
  is_busy_ = false;
  for (const auto& command : std::exchange(postponed_, {})) command();
  if (failure) throw Failure(*failure);
}

skulk_call* NativeWorld::node_call() const {
  if (node_call_ == nullptr)
    throw Failure{SKULK_ERROR_ARGUMENT, "ports can be used only while their node runs"};
  return node_call_;
}

skulk_status NativeWorld::run_node(skulk_call* call, void* user) {
  auto& self = *static_cast<NativeWorld*>(user);
  // The step and a count name this run of the action. They are saved, and no later run has the same.
  if (call->phase == SKULK_START) {
    if (std::exchange(self.step_of_runs_, call->step) != call->step) self.runs_in_step_ = 0;
    call->memory[0] = call->step;
    call->memory[1] = self.runs_in_step_++;
  }
  const std::int64_t run = std::int64_t{call->memory[0]} << 31U | call->memory[1];
  self.node_call_ = call;
  const Variant status = self.scripts_.call("run_node", {skulk_node_id(call), call->phase, run, call->agent});
  self.node_call_ = nullptr;
  return status.type() == Variant::Type::integer ? static_cast<skulk_status>(status.integer())
                                                 : SKULK_FAILURE;
}

std::vector<skulk_object> NativeWorld::changed_objects() {
  fill(objects_now_, skulk_list_objects, world);
  std::vector<skulk_object> changed;
  for (std::size_t index = 0; index < objects_now_.size(); ++index) {
    const skulk_object& now = objects_now_[index];
    if (index >= objects_.size() || now.is_on != objects_[index].is_on ||
        now.is_locked != objects_[index].is_locked ||
        matrix_of(now.transform) != matrix_of(objects_[index].transform))
      changed.push_back(now);
  }
  std::swap(objects_, objects_now_);
  return changed;
}

}  // namespace skulk::godot
