// Each command of `skulk` that takes a level, at three sizes.

#include <benchmark/benchmark.h>

#include "core/platform/process.h"
#include "tests/bench/packed_game.h"
#include "tests/support/busy_town.h"
#include "tests/support/time_table.h"

namespace skulk {
namespace {

void each_command(benchmark::State& state) {
  TimeTable table("Command, in ms, by objects", 300, 1e-3);
  while (state.KeepRunning()) {
    table.fill([&](int objects) {
      const PackedGame game;
      const std::string level = busy_town(objects);
      game.folder.write("levels/main.level", level);
      game.folder.write("ours.level", replace_all(level, R"(id="guard1" )", R"(id="guard1" speed="3" )"));
      game.folder.write("theirs.level", replace_all(level, R"(id="guard2" )", R"(id="guard2" speed="3" )"));
      game.folder.write("pairs.csv", "from_x,from_y,from_z,to_x,to_y,to_z\n-4,0,-4,60,0,60\n");
      const auto run = [&](const std::string& name, std::string_view arguments = ".") {
        const std::string line =
            fmt::format("cd '{}' && timeout 60 '{}' {} {} >said.txt 2>&1", game.folder.path.string(),
                        (program_folder() / "skulk").string(), name, arguments);
        table.time('`' + name + '`', [&] {
          // NOLINTNEXTLINE(*-command-processor): it runs the command as a user's shell would.
          if (std::system(line.c_str()) != 0)
            std::cerr << name << ": " << read_file(game.folder.path / "said.txt").value_or("").substr(0, 300)
                      << '\n';
        });
      };
      run("merge", "levels/main.level ours.level theirs.level");
      for (const char* file : {"ours.level", "theirs.level"}) remove(game.folder.path / file);
      run("bake --fresh");
      run("bake");
      run("check");
      run("format");
      run("path", ". --pairs pairs.csv");
      run("play --seconds 1");
      run("why --at 1", ". --agent guard1");
      run("diff --seconds 1", ". .");
      run("sneak --horizon 20", ". --to haven0");
      run("pack", ". --out game.skulkpack");
      run("export", ". --out export");
    });
  }
}
BENCHMARK(each_command)->Iterations(1)->Unit(benchmark::kSecond);

}  // namespace
}  // namespace skulk
