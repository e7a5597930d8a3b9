#pragma once

#include <sstream>

#include "editors/compiler/pack/shipping.h"
#include "editors/compiler/project/project_files.h"
#include "runtime/api/skulk.h"
#include "tests/support/scratch_folder.h"

namespace skulk {

/// The starter's content with these levels, packed.
class PackedGame {
 public:
  PackedGame() {
    expect(create_project(folder.path, StartingLevel::empty).has_value(), "the starter content is there");
    skulk_create_runtime(&runtime_);
  }
  ~PackedGame() { skulk_destroy_runtime(runtime_); }

  void write_level(std::string_view name, int metres, std::string_view objects) const {
    folder.write(
        fmt::format("levels/{}.level", name),
        fmt::format(
            R"(<level version="1"><box id="ground" position="0 -0.25 0" size="{0} 0.5 {0}"/>{1}</level>)",
            metres, objects));
  }

  void pack() const {
    std::ostringstream said;
    expect(run_pack({.project = folder.path, .out = file}, {said, said}) == 0, "the project packs");
  }

  /// From the file to the end of the first step.
  skulk_world start() {
    skulk_pack pack{};
    skulk_world world{};
    const skulk_world_def def = skulk_default_world_def();
    expect(skulk_load_pack_file(runtime_, file.c_str(), &pack) == SKULK_OK &&
               skulk_create_world(pack, &def, &world) == SKULK_OK && skulk_step(world) == SKULK_OK,
           "the pack plays");
    return world;
  }

  const ScratchFolder folder;
  const Path file = folder.path / "game.skulkpack";

 private:
  skulk_runtime* runtime_ = nullptr;
};

}  // namespace skulk
