#pragma once

#include <skulk.h>

#include "editors/compiler/pack/shipping.h"
#include "tests/support/level_fixture.h"

namespace skulk {

MATCHER_P2(IsRefused, code, words, "") {
  *result_listener << "with the message: " << skulk_last_error();
  return arg == code && std::string_view(skulk_last_error()).find(words) != std::string_view::npos;
}

#define EXPECT_OK(call) EXPECT_EQ(call, SKULK_OK) << skulk_last_error()
#define ASSERT_OK(call) ASSERT_EQ(call, SKULK_OK) << skulk_last_error()

inline Vec3 from_c(skulk_vec3 vector) {
  return {vector.x, vector.y, vector.z};
}

/// The bytes that `skulk pack` writes.
inline std::string pack_of(const Path& project) {
  const ScratchFolder folder;
  std::ostringstream said;
  EXPECT_EQ(run_pack({.project = project, .out = folder.path / "pack"}, {said, said}), exit_fine)
      << said.str();
  return read_file(folder.path / "pack").value_or("");
}

/// A game that has packed the scratch project, and plays it through the C API.
class GameFixture : public LevelFixture {
 protected:
  GameFixture() { skulk_create_runtime(&runtime); }
  ~GameFixture() override { skulk_destroy_runtime(runtime); }

  void load() {
    const std::string bytes = pack_of(files.path);
    ASSERT_OK(skulk_load_pack(runtime, bytes.data(), bytes.size(), &pack));
  }

  /// With the ground and these objects.
  void start(std::string_view objects) {
    files.write_level(ground_box + std::string(objects));
    load();
    ASSERT_OK(skulk_create_world(pack, &def, &world));
  }

  void run(double seconds) {
    for (Step step = steps_in(seconds); step > 0; --step) {
      ASSERT_OK(skulk_step(world));
      for (const skulk_event& event : list(skulk_list_events)) happened.emplace_back(event.kind, event.name);
    }
  }

  template <class Item>
  std::vector<Item> list(skulk_result (*function)(skulk_world, Item*, std::uint32_t, std::uint32_t*)) const {
    std::uint32_t count = 0;
    EXPECT_OK(function(world, nullptr, 0, &count));
    std::vector<Item> items(count);
    EXPECT_OK(function(world, items.data(), count, &count));
    return items;
  }

  [[nodiscard]] skulk_agent agent(const char* name) const {
    skulk_agent found{};
    EXPECT_OK(skulk_find_agent(world, name, &found));
    return found;
  }

  [[nodiscard]] skulk_agent_info info(const char* name) const {
    skulk_agent_info found{};
    EXPECT_OK(skulk_get_agent(world, agent(name), &found));
    return found;
  }

  [[nodiscard]] skulk_value key(const char* name, const char* key) const {
    skulk_value value{};
    EXPECT_OK(skulk_get_key(world, agent(name), key, &value));
    return value;
  }

  static std::uint64_t hash(skulk_world of) {
    std::uint64_t value = 0;
    EXPECT_OK(skulk_hash(of, &value));
    return value;
  }

  [[nodiscard]] std::string bytes_from(skulk_result (*function)(skulk_world, const void**,
                                                                std::size_t*)) const {
    const void* bytes = "";
    std::size_t size = 0;
    EXPECT_OK(function(world, &bytes, &size));
    return {static_cast<const char*>(bytes), size};
  }

  [[nodiscard]] bool has_happened(skulk_event_kind kind, const std::string& name = "") const {
    return std::ranges::count(happened, std::pair(kind, name)) > 0;
  }

  skulk_runtime* runtime = nullptr;
  skulk_pack pack{};
  skulk_world_def def = skulk_default_world_def();
  skulk_world world{};
  std::vector<std::pair<skulk_event_kind, std::string>> happened;
};

}  // namespace skulk
