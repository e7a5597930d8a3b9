#include <nlohmann/json.hpp>

#include "tests/support/forgery.h"
#include "tests/support/game_fixture.h"
#include "tests/support/sample_copy.h"

namespace skulk {
namespace {

class PackedSample : public LevelFixture, public testing::WithParamInterface<const char*> {
 protected:
  void SetUp() override { copy_sample(GetParam(), files); }

  [[nodiscard]] std::string editor_hash(double seconds) {
    play().stop();
    play_for(seconds);
    return fmt::format("{:016x}", play().session()->world().hash());
  }
};

TEST_P(PackedSample, ReachesOneHashInTheEditorOnTheCommandLineAndInC) {
  const ScratchFolder out;
  const auto shell = [&](const std::string& line) {
    const ProgramResult result = run_shell(out.path, line);
    EXPECT_EQ(result.status, 0) << result.errors;
    return result.out;
  };
  shell("skulk pack " + shell_path(files.path) + " --out pack");
  const std::string hash =
      nlohmann::json::parse(shell("skulk play --json --seconds 8 " + shell_path(files.path)))["hash"];
  EXPECT_EQ(shell("skulk-c-player pack 480"), hash);
  EXPECT_NE(shell("skulk-c-player pack 217 save state"), hash);
  EXPECT_EQ(shell("skulk-c-player pack 263 load state"), hash);

  open();
  for (const Handle player : objects_of(bench->project, level().root)) {
    if (bench->project.type_of(player) != &player_type || !bench->project[player][player_type.controlled])
      continue;
    EXPECT_EQ(editor_hash(2), shell("skulk-c-player pack 120 take-controls yes"));
    play().stop();
    set(std::string(bench->project[player].id()), "controlled", "false");
  }
  EXPECT_EQ(editor_hash(8), hash);
}

TEST_P(PackedSample, IsTheSameBytesFromAnyFolderThreadsOrStoredTiles) {
  const std::string first = pack_of(files.path);
  const ScratchFolder elsewhere;
  copy_sample(GetParam(), elsewhere);
  // It shifts the handles of all that is read after it.
  elsewhere.write("behaviours/a.xml",
                  "<root BTCPP_format=\"4\"><BehaviorTree ID=\"A\"><AlwaysSuccess/></BehaviorTree></root>");
  ASSERT_EQ(run_shell(elsewhere.path, "skulk bake . && skulk pack . --threads 1 --out pack").status, 0);
  EXPECT_TRUE(elsewhere.read("pack") == first);
}

INSTANTIATE_TEST_SUITE_P(Every, PackedSample,
                         testing::Values("starter", "courtyard", "village", "manor", "temple", "tomb",
                                         "banquet", "outpost", "horde", "host/project"),
                         [](const auto& sample) { return replace_all(sample.param, "/", "_"); });

using Packs = GameFixture;

TEST_F(Packs, ThatAreDamagedCutShortOrNewerAreRefusedWithTheReason) {
  const std::string whole = pack_of(files.path);
  const auto load_bytes = [&](const std::string& bytes) {
    return skulk_load_pack(runtime, bytes.data(), bytes.size(), &pack);
  };
  const auto flipped = [&](std::size_t at) {
    std::string bytes = whole;
    bytes[at] ^= 2;
    return bytes;
  };
  for (const std::size_t size :
       {std::size_t{0}, std::size_t{5}, std::size_t{19}, std::size_t{30}, whole.size() - 1})
    EXPECT_THAT(load_bytes(whole.substr(0, size)), IsRefused(SKULK_ERROR_DATA, "cut short")) << size;
  EXPECT_THAT(load_bytes("<project/>"), IsRefused(SKULK_ERROR_DATA, "not a Skulk pack"));
  EXPECT_THAT(load_bytes(std::string(whole).replace(8, 1, "\3")),
              IsRefused(SKULK_ERROR_DATA, "version 3, from a newer Skulk"));
  EXPECT_THAT(load_bytes(flipped(whole.size() / 2)), IsRefused(SKULK_ERROR_DATA, "damaged"));
  EXPECT_THAT(load_bytes(replace_all(whole, "\n", "\r\n")), IsRefused(SKULK_ERROR_DATA, "as a binary file"));
  for (std::size_t at = 0; at < 64; ++at) EXPECT_EQ(load_bytes(flipped(at)), SKULK_ERROR_DATA) << at;
  EXPECT_THAT(skulk_load_pack_file(runtime, "/no/such.skulkpack", &pack),
              IsRefused(SKULK_ERROR_DATA, "/no/such.skulkpack: "));
  EXPECT_OK(load_bytes(whole));
}

TEST_F(Packs, ThatAreForgedAreRefusedOrPlaySafely) {
  Random random{1};
  Forger forger([&](std::size_t count) { return random.below(count); });
  int allowed = 0;
  int refused = 0;
  for (const char* sample : {"manor", "temple", "host/project"}) {
    const std::string honest = pack_of(Path(SKULK_SOURCE_DIR) / "samples" / sample);
    const PackedLevel level = first_level_in(honest);
    const PackFile file = pack_format.read<PackFile>(honest).value();
    for (int round = 0; round < 130; ++round)
      ++(play_if_allowed(round < 100 ? forger.forge(level) : forger.forge(file), 12) ? allowed : refused);
  }
  EXPECT_GT(allowed, 50);
  EXPECT_GT(refused, 50);
}

TEST_F(Packs, NameThePartThatIsNotSound) {
  const PackedLevel honest = first_level_in(pack_of(files.path));
  const auto refusal_after = [&](const std::function<void(Definitions&)>& change) {
    PackFile forged{.levels = {honest}};
    change(forged.levels[0].definitions);
    return play_if_allowed(pack_format.write(forged), 0) ? "" : std::string(skulk_last_error());
  };
  EXPECT_THAT(
      refusal_after([](Definitions& level) { level.actors[0].archetype = size_of(level.archetypes); }),
      HasSubstr("'main' has a reference in its actors"));
  EXPECT_THAT(refusal_after([](Definitions& level) { level.brains[0].nodes[0].first_child = 0; }),
              HasSubstr("a brain"));
  EXPECT_THAT(refusal_after([](Definitions& level) { level.brains[0].memory_bytes -= 4; }),
              HasSubstr("a brain"));
  EXPECT_THAT(refusal_after([](Definitions& level) { level.animations[0].clips[0].frames.pop_back(); }),
              HasSubstr("an animation"));
  EXPECT_THAT(refusal_after([](Definitions& level) { level.navmeshes[0].tiles[0].bytes.resize(120); }),
              HasSubstr("a navmesh"));
  EXPECT_THAT(refusal_after([](Definitions& level) { level.daylight = std::nanf(""); }),
              HasSubstr("a number"));
  EXPECT_THAT(refusal_after([](Definitions& level) { level.functions[0] = "fly"; }),
              HasSubstr("the function 'fly'"));
}

TEST_F(Packs, HoldWhatTheirLevelsShareOnce) {
  const std::size_t one = pack_of(files.path).size();
  for (int level = 0; level < 20; ++level)
    files.write(
        fmt::format("levels/room-{}.level", level),
        fmt::format(
            R"(<level version="1">{0}<agent id="guard-{1}" archetype="guard" position="{1} 0 0"/></level>)",
            ground_box, level));
  EXPECT_LT(pack_of(files.path).size(), one + 20 * 25'000);
}

TEST_F(Packs, UnpackALevelOnlyWhenAWorldNeedsIt) {
  files.write("levels/cellar.level", fmt::format("<level version=\"1\">{}</level>", ground_box));
  PackFile file = pack_format.read<PackFile>(pack_of(files.path)).value();
  file.parts[file.contents[1].part] = "no level";
  const std::string bytes = pack_format.write(file);
  ASSERT_OK(skulk_load_pack(runtime, bytes.data(), bytes.size(), &pack));
  EXPECT_OK(skulk_create_world(pack, &def, &world));
  def.level = "cellar";
  EXPECT_THAT(skulk_create_world(pack, &def, &world), IsRefused(SKULK_ERROR_DATA, "damaged"));
}

TEST_F(Packs, HoldEveryLevelWithTheStartLevelFirst) {
  files.write(
      "levels/cellar.level",
      fmt::format("<level version=\"1\">{}<agent id=\"nib\" archetype=\"rat\"/></level>", ground_box));
  load();
  std::array<const char*, 2> names{};
  std::uint32_t count = 0;
  ASSERT_OK(skulk_list_levels(pack, names.data(), 2, &count));
  EXPECT_THAT(std::vector<std::string>(names.begin(), names.end()), ElementsAre("main", "cellar"));
  def.level = "celar";
  EXPECT_THAT(skulk_create_world(pack, &def, &world),
              IsRefused(SKULK_ERROR_NOT_FOUND, "did you mean 'cellar'?"));
  def.level = "cellar";
  ASSERT_OK(skulk_create_world(pack, &def, &world));
  EXPECT_STREQ(info("nib").archetype, "rat");
}

TEST_F(Packs, AreNotWrittenForALevelWithAnErrorButAreDespiteAnUnusedBrainsOwn) {
  files.write("behaviours/rat.xml",
              "<root BTCPP_format=\"4\"><BehaviorTree "
              "ID=\"R\"><Inverter><Gnaw/><Gnaw/></Inverter></BehaviorTree></root>");
  start("");
  EXPECT_THAT(skulk_spawn(world, "rat", {}, 0, nullptr),
              IsRefused(SKULK_ERROR_NOT_FOUND, "no archetype 'rat'"));
  EXPECT_EQ(skulk_spawn(world, "", {}, 0, nullptr), SKULK_ERROR_NOT_FOUND);
  files.write_level("<agent id=\"nib\" archetype=\"rat\"/>");
  const ProgramResult result = run_shell(files.path, "skulk pack . --out pack");
  EXPECT_EQ(result.status, exit_problem);
  EXPECT_THAT(result.errors, HasSubstr("behaviours/rat.xml:1: error"));
  EXPECT_FALSE(exists(files.path / "pack"));
}

}  // namespace
}  // namespace skulk
