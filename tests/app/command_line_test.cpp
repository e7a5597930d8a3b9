#include <nlohmann/json.hpp>
#include <recastnavigation/DetourNavMesh.h>

#include "core/assets/csv_file.h"
#include "core/base/archive.h"
#include "tests/support/level_fixture.h"

namespace skulk {
namespace {

ProgramResult command(const std::vector<Word>& arguments) {
  return run_program("skulk", arguments);
}
constexpr auto z_up_floor = "v -1000 -500 0\nv 1000 -500 0\nv 1000 500 0\nv -1000 500 0\nf 1 2 3 4\n";

TEST(CommandLine, NewPlacesAMeshAndBakeDescribesIt) {
  const ScratchFolder folder;
  folder.write("floor.obj", z_up_floor);
  ASSERT_EQ(command({"new", folder.path / "game", "--mesh", folder.path / "floor.obj", "--scale", "0.01",
                     "--up", "z"})
                .status,
            0);
  const auto bake = nlohmann::json::parse(command({"bake", folder.path / "game", "--json"}).out);
  EXPECT_EQ(bake["triangles"], 2);
  EXPECT_EQ(bake["bounds"], nlohmann::json::parse("[[-10, 0, -5], [10, 0, 5]]"));
  EXPECT_EQ(bake["islands"], 1);
  EXPECT_NEAR(bake["area"], 19 * 9, 8);
}

TEST(CommandLine, NewLeavesAFolderWithFilesAlone) {
  const ScratchFolder folder;
  folder.write("notes.txt", "mine");
  EXPECT_EQ(command({"new", folder.path}).status, 1);
  EXPECT_THAT(contents_of(folder.path), SizeIs(1));
}

TEST(CommandLine, AFileThatIsNamedThroughALinkIsTheProjectsOwn) {
  SKIP_ON_WINDOWS("Wine makes no links");
  const ScratchProject files;
  const ScratchFolder here;
  files.write_level("<box id='b' size='big'/>\n");
  create_directory_symlink(files.path, here.path / "link");
  EXPECT_THAT(run_shell(here.path, "skulk check link/levels/main.level").errors,
              testing::StartsWith("link/levels/main.level:2: error: "));
}

TEST(CommandLine, ExitsWithOneForContentAndTwoForUsage) {
  const ScratchProject files;
  files.write_level("<marker id='m' colr='red'/>\n");
  EXPECT_EQ(command({"check", files.path}).status, 0);
  files.write_level("<marker/>\n<box id='b' size='big'/>\n");
  const ProgramResult checked = command({"check", files.path});
  EXPECT_EQ(checked.status, 1);
  EXPECT_THAT(checked.errors, AllOf(HasSubstr("main.level:2: error: "), HasSubstr("main.level:3: error: ")));
  EXPECT_EQ(command({"play", files.path}).status, 2);
  EXPECT_EQ(command({"play", files.path, "--seconds", "nan"}).status, 2);
  EXPECT_EQ(command({"bake", files.path, "--cell-size", "0"}).status, 2);
}

TEST(CommandLine, FormatKeepsEveryByte) {
  const ScratchProject files;
  const auto before = contents_of(files.path);
  EXPECT_EQ(command({"format", files.path}).status, 0);
  files.write("levels/broken.level", "<level>");
  EXPECT_EQ(command({"format", files.path}).status, 1);
  EXPECT_EQ(files.read("levels/broken.level"), "<level>");
  remove(files.path / "levels/broken.level");
  EXPECT_EQ(contents_of(files.path), before);
}

TEST(CommandLine, PathAnswersEachRow) {
  const ScratchProject files;
  files.write("pairs.csv", "note,from_x,from_y,from_z,to_x,to_y,to_z\na,-8,0,8,8,0,8\nb,-8,0,8,80,0,8\n");
  EXPECT_EQ(command({"path", files.path, "--pairs", files.path / "pairs.csv"}).out,
            "reached,length\nyes,16.00\nno,0\n");
}

TEST(CommandLine, PathReachesRecastDemosQueries) {
  SKIP_WITHOUT_TEST_DATA();
  const Path pairs = test_data("levels/recast/nav_test-paths.csv");
  const std::string out = command({"path", test_data("levels/recast/Meshes/nav_test.obj"), "--pairs", pairs,
                                   "--cell-size", "0.3", "--agent-radius", "0.6", "--agent-climb", "0.9"})
                              .out;
  const std::vector<std::string_view> lines = split(out, "\n");
  ElementStore store;
  const Handle table = read_csv(read_file(pairs).value(), "from_x", store)->root;
  ASSERT_THAT(lines, SizeIs(22));
  for (std::size_t i = 1; i < lines.size(); ++i) {
    ASSERT_TRUE(lines[i].starts_with("yes,")) << i;
    EXPECT_NEAR(*parse_number(lines[i].substr(4)) /
                    *parse_number(store[store[table].children[i - 1]].text("length").value()),
                1, 0.08)
        << i;
  }
}

TEST(CommandLine, DetourLoadsTheTileSetAsRecastDemoDoes) {
  const ScratchProject files;
  const auto bake =
      nlohmann::json::parse(command({"bake", files.path, "--json", "--out", files.path / "mesh.bin"}).out);
  std::string bytes = files.read("mesh.bin");
  std::array<std::int32_t, 3> header{};
  dtNavMeshParams params{};
  std::memcpy(&header, bytes.data(), sizeof header);
  std::memcpy(&params, bytes.data() + sizeof header, sizeof params);
  EXPECT_THAT(header, ElementsAre(0x4D534554, 1, bake["tiles"].get<int>()));
  dtNavMesh mesh;
  ASSERT_TRUE(dtStatusSucceed(mesh.init(&params)));
  int polygons = 0;
  for (std::size_t at = sizeof header + sizeof params; at < bytes.size();) {
    std::array<std::uint32_t, 2> tile{};
    std::memcpy(&tile, &bytes[at], sizeof tile);
    ASSERT_TRUE(dtStatusSucceed(mesh.addTile(reinterpret_cast<unsigned char*>(&bytes[at + sizeof tile]),
                                             static_cast<int>(tile[1]), 0, tile[0], nullptr)));
    polygons += mesh.getTileByRef(tile[0])->header->polyCount;
    at += sizeof tile + tile[1];
  }
  EXPECT_EQ(polygons, bake["polygons"]);
}

TEST(CommandLine, BakeReusesStoredTilesAndPathReadsItsTileSet) {
  const ScratchProject files;
  const auto rebuilt = [&](const std::string& option) {
    return nlohmann::json::parse(command({"bake", files.path, "--json", option}).out)["tiles_rebuilt"];
  };
  EXPECT_EQ(rebuilt("--out=" + (files.path / "mesh.bin").string()), 4);
  EXPECT_EQ(rebuilt("--profile=default"), 0);
  EXPECT_EQ(rebuilt("--fresh"), 4);
  EXPECT_THAT(command({"bake", files.path, "--profile", "giant"}).errors,
              HasSubstr("no navmesh profile 'giant'"));

  files.write("pairs.csv", "from_x,from_y,from_z,to_x,to_y,to_z\n-8,0,8,8,0,8\n");
  EXPECT_EQ(command({"path", files.path / "mesh.bin", "--pairs", files.path / "pairs.csv"}).out,
            "reached,length\nyes,16.00\n");
}

TEST(CommandLine, PlayCountsAndTracesSpawnedAgents) {
  const ScratchProject files;
  files.write_level(ground_box + std::string("<player id='p'/><spawner id='crypt'><wave archetype='rat' "
                                             "count='2'/><wave archetype='dog' after='1'/></spawner>"));
  EXPECT_EQ(nlohmann::json::parse(
                command({"play", files.path, "--seconds", "2", "--json", "--trace", files.path / "trace"})
                    .out)["agents"],
            3);
  EXPECT_THAT(files.read("trace"),
              AllOf(HasSubstr(R"({"t":0.0,"event":"spawn","agent":"crypt#2","source":"crypt")"),
                    HasSubstr(R"({"t":1.0,"agent":"crypt#3","archetype":"dog")")));
}

TEST(CommandLine, PlayPrintsFiguresAndWritesATrace) {
  const ScratchProject files;
  const auto summary = nlohmann::json::parse(
      command({"play", files.path, "--seconds", "5", "--json", "--trace", files.path / "trace"}).out);
  EXPECT_EQ(summary["steps"], 300);
  EXPECT_EQ(summary["agents"], 1);
  EXPECT_THAT(summary["hash"].get<std::string>(), IsMatch("[0-9a-f]{16}"));
  std::vector<nlohmann::json> samples;
  const std::string trace = files.read("trace");
  for (const std::string_view line : split(trace, "\n")) samples.push_back(nlohmann::json::parse(line));
  EXPECT_EQ(std::erase_if(samples, [](const auto& line) { return line.value("event", "") == "reach"; }), 1);
  EXPECT_EQ(
      std::erase_if(samples, [](const auto& line) { return line.value("action", "") == "look-around"; }), 1);
  ASSERT_THAT(samples, SizeIs(51));
  EXPECT_EQ(samples[30]["t"], 3);
  EXPECT_EQ(samples[30]["agent"], "sentry");
  EXPECT_NEAR(samples[30]["position"][2], 7, 0.1);
}

}  // namespace
}  // namespace skulk
