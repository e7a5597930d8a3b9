// What Linux and Windows must do alike.

#include <future>
#include <thread>

#include "core/platform/process.h"
#include "editors/compiler/project/model_source.h"
#include "editors/compiler/project/project_files.h"
#include "tests/support/level_fixture.h"

namespace skulk {
namespace {

using namespace std::chrono_literals;

TEST(Platform, ALockedFileCanBeReadRenamedAndDeleted) {
  const ScratchFolder folder;
  folder.write("a", "text");
  const OpenFile owner = open_stream(folder.path / "a", OpenMode::update);
  ASSERT_TRUE(try_lock_file(owner.get()));
  EXPECT_FALSE(try_lock_file(open_stream(folder.path / "a", OpenMode::read).get()));
  EXPECT_EQ(folder.read("a"), "text");
  EXPECT_FALSE(replace_file(folder.path / "a", folder.path / "b"));
  EXPECT_TRUE(is_still_linked(owner.get()));
  EXPECT_TRUE(remove(folder.path / "b"));
}

TEST(Platform, CreatingAFileFailsIfItExists) {
  const ScratchFolder folder;
  folder.write("a", "text");
  EXPECT_EQ(open_stream(folder.path / "a", OpenMode::create), nullptr);
  EXPECT_EQ(errno, EEXIST);
  EXPECT_EQ(folder.read("a"), "text");
}

TEST(Platform, APathOnANetworkShareKeepsItsServer) {
  const char* expected = is_windows ? R"(\\server\share\game)" : "/server/share/game";
  EXPECT_EQ(normal_path("//server/share/old/../game").string(), expected);
  EXPECT_EQ(absolute_path("//server/share/./game").string(), expected);
  EXPECT_EQ(normal_path("//server/share/../../game").string(), is_windows ? expected : "/game");
}

TEST(Platform, AProjectCannotMakeSkulkCallAServer) {
  const ScratchFolder project;
  project.write("a.glb.import",
                R"({"source": "//server/share/a.glb", "hashes": {"//server/share/b.png": ""}})");
  const ModelSource source = source_of(project.path, "a.glb").value();
  for (const Path& path : {source.file, source.hashes.begin()->first})
    EXPECT_EQ(path, absolute_path(project.path).root_path() / "server/share" / path.filename());
}

TEST(Platform, ASaveWaitsForAProgramThatReadsTheFile) {
  const ScratchFolder folder;
  folder.write("a", "old");
  const std::jthread scanner([file = open_stream(folder.path / "a", OpenMode::read)]() mutable {
    std::this_thread::sleep_for(100ms);
    file.reset();
  });
  EXPECT_TRUE(write_file(folder.path / "a", "new"));
  EXPECT_EQ(folder.read("a"), "new");
}

TEST(Platform, AFileThatStaysOpenIsSavedOrElseKeptWhole) {
  const ScratchFolder folder;
  folder.write("a", "old");
  const OpenFile held = open_stream(folder.path / "a", OpenMode::read);
  const Result<> saved = write_file(folder.path / "a", "new");
  EXPECT_EQ(saved ? "" : saved.error(),
            is_windows ? "another program has the file open; close it there" : "");
  EXPECT_THAT(contents_of(folder.path), ElementsAre(testing::Pair("a", is_windows ? "old" : "new")));
}

TEST(Platform, AFolderHasOneLockUnderAnyOfItsNames) {
  const ScratchFolder folder;
  create_directory(folder.path / "below");
  FolderLock first = lock_folder(folder.path);
  const auto second = std::async(std::launch::async, [&] { lock_folder(folder.path / "below/.."); });
  EXPECT_EQ(second.wait_for(100ms), std::future_status::timeout);
  first.reset();
  second.wait();
}

TEST(Platform, TimesTellWritesInOneSecondApart) {
  const ScratchFolder folder;
  std::set<std::filesystem::file_time_type> times{time_written(folder.path / "a")};
  for (int write = 0; write < 3; ++write) {
    folder.write("a", "text");
    times.insert(time_written(folder.path / "a"));
    std::this_thread::sleep_for(30ms);
  }
  EXPECT_THAT(times, SizeIs(4));
  EXPECT_LT(std::chrono::abs(*times.rbegin() - std::chrono::file_clock::now()), 1h);
}

TEST(Platform, AChildGetsItsArgumentsAsTheyAre) {
  for (const char* word :
       {"two words", "", R"(a "quote" \" and \\)", R"(C:\ends in\)", "Ωμέγα 试验 🦊", "*", "%PATH% $HOME"}) {
    const ChildOutcome child =
        run_child({program_beside("skulk-faulty-importer"), word, "echo"}, [] { return true; });
    EXPECT_EQ(child.answer, word);
  }
}

TEST(Platform, ANewFileCannotHaveANameThatWindowsRefuses) {
  const ScratchProject files;
  const auto refusal = [&](std::string_view name) {
    const auto path = path_for_new(files.path, DocumentKind::level, name);
    return path ? "" : path.error();
  };
  for (const char* name : {"aux", "Con", "COM1", "nul.old"})
    EXPECT_THAT(refusal(name), HasSubstr("a device")) << name;
  EXPECT_THAT(refusal("a\tb"), HasSubstr("cannot be a file's name"));
  EXPECT_THAT(refusal("Main"), HasSubstr("levels/main.level exists already"));
  for (const char* name : {"console", "com10", "Château 2"}) EXPECT_EQ(refusal(name), "") << name;
}

}  // namespace
}  // namespace skulk
