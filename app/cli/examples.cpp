#include "app/cli/examples.h"

namespace skulk {
namespace {

/// Each starts with its command. A test runs them in this order, in one folder.
constexpr std::array examples{
    "new game",
    "new manor --sample manor",
    "new keep --mesh keep.obj --scale 0.01 --up z",
    "new castle --empty yard",
    "place manor prefabs/table.prefab --level cellar --id bench",
    "check game",
    "check game/levels/main.level game/behaviours/guard.xml",
    "format game",
    "convert game/behaviours/guard.xml",
    "merge old-game/levels/main.level game/levels/main.level old-game/levels/main.level",
    "dry-run patrol.xml --stub Walk=RRS --ticks 5",
    "dry-run door.scxml --events open,500ms,close",
    "bake game --json",
    "reimport game",
    "bake keep.obj --scale 0.01 --up z --agent-radius 0.6 --out keep.bin",
    "path game --pairs pairs.csv",
    "play game --seconds 60 --seed 7 --json",
    "play game --seconds 10 --trace run.jsonl --record run.recording",
    "test manor --junit results.xml",
    "test manor --seeds 1..2 --shard 1/2 --report shard-1.json",
    "test manor --seeds 1..2 --shard 2/2 --report shard-2.json",
    "join shard-1.json shard-2.json --junit results.xml",
    "new outpost --sample outpost",
    "tune outpost/playtests/assault.playtest --vary weapons.carbine.damage=2..30 --win-rate 50 --within 20",
    "diff old-game game --seconds 30",
    "why game --agent sentry --at 5",
    "why game --agent sentry --at 5 --not Fight --recording run.recording",
    "sneak manor --to goblet --horizon 60",
    "pose game/models/biped.glb --clip walk=0.7 --clip run=0.3 --phase 0.25 --json",
    "pack game --out game.skulkpack",
    "export game --out export --for unreal",
    "export game --out export --level main --format json --format obj --units ft --up z",
    "attach --list",
    "attach game --agent sentry --seconds 1 --send-level --record live.recording",
    "reference > reference.md",
    "completion bash > skulk.bash",
};

}  // namespace

void add_examples(CLI::App& app) {
  for (const std::string example : examples) {
    CLI::App& command = *app.get_subcommand(example.substr(0, example.find(' ')));
    command.footer((command.get_footer().empty() ? "Examples:" : command.get_footer()) + "\n  skulk " +
                   example);
  }
  app.footer("Each command has --help, with examples.");
}

}  // namespace skulk
