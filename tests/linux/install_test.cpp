#include <regex>

#include "tests/support/game_fixture.h"
#include "tests/support/link_fixture.h"

namespace skulk {
namespace {

/// Skulk, installed into a prefix that has since been moved.
class Installed : public testing::Test {
 protected:
  void SetUp() override {
    shell("cmake --install " SKULK_BUILD_DIR " --prefix first >/dev/null && mv first prefix");
  }

  std::string shell(const std::string& line) const {
    const ProgramResult result = run_shell(
        folder.path, "export CFLAGS='-Wall -Wextra -Wpedantic -Werror " SKULK_SANITIZERS
                     "' PKG_CONFIG_PATH=$PWD/prefix/lib/pkgconfig "
                     "LD_LIBRARY_PATH=$PWD/prefix/lib PATH=$PWD/prefix/bin:$PATH SDL_VIDEODRIVER=dummy; " +
                         line);
    EXPECT_EQ(result.status, 0) << line << '\n' << result.out << result.errors;
    return result.out;
  }

  static std::vector<std::string> captures(const std::string& text, const char* pattern) {
    const std::regex wanted(pattern);
    return {std::sregex_token_iterator(text.begin(), text.end(), wanted, 1), {}};
  }

  ScratchFolder folder;
};

TEST_F(Installed, ExportsTheListedSymbolsSizesAndNumbers) {
  const std::string header = folder.read("prefix/include/skulk.h");
  std::string program = "#include <skulk.h>\n#include <stdio.h>\nint main(void) {\n";
  for (const std::string& type : captures(header, R"(typedef struct (\w+) \{)"))
    program += fmt::format("printf(\"sizeof {0} %zu\\n\", sizeof({0}));\n", type);
  for (const std::string& name : captures(header, R"((SKULK_\w+) = \d)"))
    program += fmt::format("printf(\"{0} %d\\n\", {0});\n", name);
  folder.write("sizes.c", program + "}\n");
  const std::string found = shell(
      "nm -D --defined-only --format=just-symbols prefix/lib/libskulk.so | grep -v '^__\\(odr_\\)\\?asan' | "
      "LC_ALL=C sort; cc $CFLAGS -std=c99 sizes.c -Iprefix/include && ./a.out");
  EXPECT_EQ(found, read_file(SKULK_SOURCE_DIR "/tests/runtime/api/abi.txt").value_or(""))
      << "Lines may be added to abi.txt, but none changed or removed.";
  for (const std::string& function : captures(header, R"(SKULK_API [^(#]*\b(skulk_\w+)\()"))
    EXPECT_THAT(found, HasSubstr(function + '@'));
}

TEST_F(Installed, LinksNoQtImporterOrBaker) {
  const std::string needed =
      shell("ldd prefix/lib/libskulk.so; nm -C --undefined-only prefix/lib/libskulk.a");
  EXPECT_THAT(needed, HasSubstr("libDetour"));
  for (const char* stranger : {"Qt", "assimp", "Assimp", "Recast", "rcBuild", "pugi", "tbb", "draco", "gltf"})
    EXPECT_THAT(needed, Not(HasSubstr(stranger)));
}

TEST_F(Installed, BuildsTheHostGameWhoseRecordingTheToolsOpen) {
  shell(
      "cp -r prefix/share/skulk/host game && cmake -S game -B build -G Ninja -DCMAKE_PREFIX_PATH=$PWD/prefix "
      "&& cmake --build build");
  folder.write("leaks", "leak:libdbus-1.so\n");  // SDL never shuts D-Bus down.
  EXPECT_THAT(shell("LSAN_OPTIONS=suppressions=leaks build/gem-run 1800"),
              HasMatch("shot [1-9][0-9]* bolts, and left 0 health"));
  EXPECT_THAT(shell("skulk why game/project --recording gem-run.recording --agent hero --at 30"),
              HasSubstr("last hurt by ash"));
  EXPECT_EQ(shell("skulk check game/project 2>&1"), "");
}

TEST_F(Installed, CompilesAndRunsTheGuidesCode) {
  const std::string guide = folder.read("prefix/share/doc/skulk/docs/integration.md");
  std::map<std::string, std::string> code;
  std::string language;
  for (const std::string_view line : split(guide, "\n")) {
    if (!line.starts_with("```")) code[language].append(line).append("\n");
    if (line.starts_with("```")) language = line.substr(3);
  }
  folder.write("main.c", code["c"]);
  folder.write(
      "CMakeLists.txt",
      code["cmake"] + "add_executable(alone main.c)\ntarget_link_libraries(alone PRIVATE Skulk::static)\n");
  shell("skulk new game");
  folder.write("game/behaviours/game-nodes.xml", code["xml"]);
  shell(
      R"(sed -i 's|<BehaviorTree |<include path="game-nodes.xml"/>&|; s|<FollowRoute name="Patrol"/>|<Cooldown msec="90000"><Ring times="2"/></Cooldown>&|' game/behaviours/guard.xml)");
  shell("cmake -S . -B build -G Ninja -DCMAKE_PREFIX_PATH=$PWD/prefix && cmake --build build");
  const PrivateLinkFolder adverts;
  const std::string said = shell("cd build && ./my-game");
  EXPECT_THAT(said,
              AllOf(HasSubstr("Dong\nDong\n"), HasSubstr("sentry is at"), HasSubstr("sentry reached round")));
  EXPECT_EQ(shell("cd build && ./alone"), said);
  EXPECT_THAT(shell("ldd build/alone"), Not(HasSubstr("libskulk")));
  EXPECT_EQ(shell("cc $CFLAGS -std=c99 main.c $(pkg-config --cflags --libs skulk) -o shared && cd build && "
                  "../shared"),
            said);
  EXPECT_EQ(shell("rm prefix/lib/libskulk.so*; cc $CFLAGS main.c $(pkg-config --static --cflags --libs "
                  "skulk) -o static && cd build && ../static"),
            said);
  shell("skulk why game --recording build/bug.recording --agent sentry --at 5");
}

TEST_F(Installed, HasSamplesAManualWhoseLinksHoldAndADesktopEntry) {
  shell("skulk new copy --sample village && skulk play copy --seconds 1");
  const Path manual = folder.path / "prefix/share/doc/skulk";
  for (const auto& [name, text] : contents_of(manual)) {
    if (!name.ends_with(".md")) continue;
    for (const std::string& link : captures(text, R"(\]\(([\w./-]+)[#)])"))
      EXPECT_TRUE(exists((manual / name).parent_path() / link)) << name << ": " << link;
  }
  EXPECT_FALSE(exists(folder.path / "prefix/share/skulk/generator"));
  if (!exists(folder.path / "prefix/bin/skulk-editor")) return;
  EXPECT_EQ(shell("desktop-file-validate prefix/share/applications/skulk-editor.desktop"), "");
  EXPECT_TRUE(exists(folder.path / "prefix/share/icons/hicolor/scalable/apps/skulk.svg"));
}

TEST_F(Installed, CompletesCommandsOptionsAndTheirWords) {
  const auto complete = [&](const std::string& words) {
    return shell(fmt::format(
        R"(source prefix/share/bash-completion/completions/skulk; COMP_WORDS=(skulk {}); COMP_CWORD=$((${{#COMP_WORDS[@]}} - 1));
      _skulk skulk "${{COMP_WORDS[COMP_CWORD]}}"; echo -n "${{COMPREPLY[*]}}")",
        words));
  };
  EXPECT_EQ(complete("pa"), "path pack");
  EXPECT_EQ(complete("export game --h"), "--help --handedness");
  EXPECT_EQ(complete("export game --for un"), "unity unreal");
  EXPECT_EQ(complete("completion z"), "zsh");
  EXPECT_EQ(complete("play ga"), "");
}

TEST_F(Installed, HasExamplesThatWorkInEachCommandsHelp) {
  const ProgramResult listed = run_shell(folder.path, "skulk --help");
  folder.write("keep.obj", "v 0 0 0\nv 900 0 0\nv 900 900 0\nv 0 900 0\nf 1 2 3 4\n");
  folder.write("patrol.xml", "<root BTCPP_format=\"4\"><BehaviorTree ID=\"P\"><Walk/></BehaviorTree></root>");
  folder.write("door.scxml",
               R"(<scxml xmlns="http://www.w3.org/2005/07/scxml" version="1.0"><state id="Shut"/></scxml>)");
  folder.write("pairs.csv", "from_x,from_y,from_z,to_x,to_y,to_z\n0,0,0,3,0,3\n");
  shell("skulk new old-game && skulk pack old-game --out running.skulkpack");
  const PrivateLinkFolder adverts;
  const std::jthread game([&](const std::stop_token& stop) {
    const skulk_world_def def = skulk_default_world_def();
    skulk_runtime* runtime = nullptr;
    skulk_pack pack{};
    skulk_world world{};
    skulk_create_runtime(&runtime);
    skulk_load_pack_file(runtime, (folder.path / "running.skulkpack").c_str(), &pack);
    skulk_create_world(pack, &def, &world);
    skulk_open_link(world, nullptr);
    for (; !stop.stop_requested(); std::this_thread::sleep_for(std::chrono::milliseconds(16)))
      skulk_step(world);
    skulk_destroy_runtime(runtime);
  });
  const std::vector<std::string> commands =
      captures(listed.out.substr(listed.out.find("Subcommands:")), R"(\n  ([a-z-]+) )");
  EXPECT_GE(commands.size(), 18);
  for (const std::string& command : commands) {
    const std::vector<std::string> examples =
        captures(shell("skulk " + command + " --help"), R"(\n  (skulk .*))");
    EXPECT_THAT(examples, Not(IsEmpty())) << command;
    for (const std::string& example : examples) shell(example);
  }
  EXPECT_EQ(shell("skulk --version"), fmt::format("skulk {}\n", skulk_version()));
}

}  // namespace
}  // namespace skulk
