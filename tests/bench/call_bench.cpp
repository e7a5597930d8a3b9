// Every function of the C API, among three sizes of crowd.

#include <benchmark/benchmark.h>

#include "tests/bench/maps.h"
#include "tests/bench/packed_game.h"
#include "tests/support/time_table.h"

namespace skulk {
namespace {

class CallTable : public TimeTable {
 public:
  CallTable() : TimeTable("Call, in µs, by agents", 100, 1e-6) {}

  /// `call` gets each number below `count`.
  template <class Call>
  void time(const std::string& name, std::size_t count, const Call& call) {
    const auto calls = [&] {
      for (std::size_t number = 0; number < count; ++number) {
        const skulk_result result = call(number);
        if (result != SKULK_OK) expect(false, skulk_last_error());
      }
    };
    TimeTable::time("`skulk_" + name + '`', calls, count);
  }
};

/// Each is about one of a hundred agents from all over the crowd.
void time_calls_about_agents(CallTable& table, skulk_world world, std::span<const skulk_agent_info> crowd) {
  const auto each = [&](const char* name, const auto& call) {
    table.time(name, 100,
               [&](std::size_t number) { return call(crowd[number * 37 % 100 * (crowd.size() / 100)]); });
  };
  using Info = const skulk_agent_info&;
  skulk_agent_info info{};
  skulk_agent agent{};
  skulk_value value{SKULK_VALUE_NUMBER};
  std::array<skulk_mat4, 64> pose{};
  std::array<skulk_joint, 64> joints{};
  std::array<skulk_vec3, 512> corners{};
  std::uint32_t count = 0;
  float number = 0;
  bool flag = false;
  const auto beside = [](Info one) { return skulk_vec3{one.position.x + 1, 0, one.position.z}; };
  each("get_agent", [&](Info one) { return skulk_get_agent(world, one.agent, &info); });
  each("find_agent", [&](Info one) { return skulk_find_agent(world, one.name, &agent); });
  each("get_attribute", [&](Info one) { return skulk_get_attribute(world, one.agent, "health", &number); });
  each("change_attribute",
       [&](Info one) { return skulk_change_attribute(world, one.agent, "health", 1, {}); });
  each("set_key", [&](Info one) { return skulk_set_key(world, one.agent, "scared_seconds", &value); });
  each("get_key", [&](Info one) { return skulk_get_key(world, one.agent, "scared_seconds", &value); });
  each("get_skeleton",
       [&](Info one) { return skulk_get_skeleton(world, one.agent, joints.data(), 64, &count); });
  each("get_pose", [&](Info one) { return skulk_get_pose(world, one.agent, pose.data(), 64, &count); });
  each("send_event", [&](Info one) { return skulk_send_event(world, one.agent, "woken"); });
  each("emit", [&](Info one) { return skulk_emit(world, "scare", one.position, 0, false, one.agent); });
  each("nearest_point",
       [&](Info one) { return skulk_nearest_point(world, "villager", one.position, corners.data()); });
  each("walk_ray", [&](Info one) {
    return skulk_walk_ray(world, "villager", one.position, beside(one), corners.data(), &flag);
  });
  each("find_path", [&](Info one) {
    return skulk_find_path(world, "villager", one.position, crowd[1].position, corners.data(), 512, &count);
  });
  each("teleport", [&](Info one) { return skulk_teleport(world, one.agent, one.position, 0); });
  for (Info one : crowd) skulk_place_body(world, one.agent, one.position, 0);
  each("place_body", [&](Info one) { return skulk_place_body(world, one.agent, one.position, 0); });
  each("release_body", [&](Info one) { return skulk_release_body(world, one.agent); });
  each("remove_agent", [&](Info one) { return skulk_remove_agent(world, one.agent); });
  // As many as there were, so that the cost of growing the tables is counted in full.
  table.time("spawn", crowd.size(),
             [&](std::size_t at) { return skulk_spawn(world, "villager", crowd[at].position, 0, &agent); });
}

void time_calls_about_the_game(CallTable& table, skulk_world world) {
  const auto often = [&](const char* name, const auto& call) {
    table.time(name, 100, [&](std::size_t /*number*/) { return call(); });
  };
  skulk_game game{};
  skulk_camera camera{};
  often("get_game", [&] { return skulk_get_game(world, &game); });
  often("get_camera", [&] { return skulk_get_camera(world, &camera); });
  often("signal", [&] { return skulk_signal(world, "nest", "stop"); });
  often("start_spawner", [&] { return skulk_start_spawner(world, "nest"); });
  often("move", [&] { return skulk_move(world, {1, 0, 0}); });
  often("steer", [&] { return skulk_steer(world, 0, 1); });
  often("walk_to", [&] { return skulk_walk_to(world, {3, 0, 0}); });
  often("look", [&] { return skulk_look(world, 1, 0); });
  often("aim", [&] { return skulk_aim(world, {}); });
  often("set_button", [&] { return skulk_set_button(world, "use", false); });
  often("leave_controls", [&] { return skulk_leave_controls(world); });
}

void time_calls_about_everything(CallTable& table, skulk_world world, std::span<skulk_agent_info> crowd) {
  const auto once = [&](const char* name, const auto& call) {
    table.time(name, 1, [&](std::size_t /*number*/) { return call(); });
  };
  const auto room = static_cast<std::uint32_t>(crowd.size());
  std::uint32_t count = 0;
  std::uint64_t hash = 0;
  const void* bytes = nullptr;
  std::size_t size = 0;
  std::vector<skulk_event> events(room);
  std::vector<skulk_object> objects(room);
  table.time("step", 60, [&](std::size_t /*number*/) { return skulk_step(world); });
  once("list_events", [&] { return skulk_list_events(world, events.data(), room, &count); });
  once("list_objects", [&] { return skulk_list_objects(world, objects.data(), room, &count); });
  once("get_navmesh", [&] { return skulk_get_navmesh(world, "villager", nullptr, 0, &count); });
  once("hash", [&] { return skulk_hash(world, &hash); });
  once("start_recording", [&] { return skulk_start_recording(world); });
  once("get_recording", [&] { return skulk_get_recording(world, &bytes, &size); });
  once("stop_recording", [&] { return skulk_stop_recording(world); });
  once("save", [&] { return skulk_save(world, &bytes, &size); });
  const std::string saved(static_cast<const char*>(bytes), size);
  once("restore", [&] { return skulk_restore(world, saved.data(), saved.size()); });
  for (int run = 0; run < 2; ++run)
    once("list_agents", [&] { return skulk_list_agents(world, crowd.data(), room, &count); });
}

void each_call(benchmark::State& state) {
  CallTable table;
  while (state.KeepRunning()) {
    table.fill([&](int agents) {
      GridTown town(agents);
      const PackedGame game;
      game.write_level(
          "main", town.side,
          town.houses + town.scatter(agents, "agent", R"(archetype="villager")") +
              town.scatter(agents / 10, "light", "") +
              R"(<player id="player"/><spawner id="nest"><wave archetype="rat" after="manual"/></spawner>)");
      game.pack();
      for (int run = 0; run < 3; ++run) {
        skulk_runtime* runtime = nullptr;
        skulk_pack pack{};
        skulk_world world{};
        const skulk_world_def def = skulk_default_world_def();
        skulk_create_runtime(&runtime);
        table.time("load_pack_file", 1, [&](std::size_t /*number*/) {
          return skulk_load_pack_file(runtime, game.file.c_str(), &pack);
        });
        table.time("create_world", 1,
                   [&](std::size_t /*number*/) { return skulk_create_world(pack, &def, &world); });
        std::vector<skulk_agent_info> crowd(static_cast<std::size_t>(agents) + 1);
        time_calls_about_everything(table, world, crowd);
        std::erase_if(crowd, [](const skulk_agent_info& one) { return one.is_player; });
        time_calls_about_the_game(table, world);
        time_calls_about_agents(table, world, crowd);
        table.time("destroy_world", 1, [&](std::size_t /*number*/) { return skulk_destroy_world(world); });
        skulk_destroy_runtime(runtime);
      }
    });
  }
}
BENCHMARK(each_call)->Iterations(1)->Unit(benchmark::kSecond);

}  // namespace
}  // namespace skulk
