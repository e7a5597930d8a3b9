#include <csignal>

#ifndef _WIN32
#include <sys/resource.h>
#endif

#include "core/editing/journal.h"
#include "core/editing/naming.h"
#include "core/import/model_import.h"
#include "editors/compiler/project/guarded_import.h"
#include "editors/model/commands/clashes.h"
#include "tests/support/level_fixture.h"

namespace skulk {
namespace {

namespace fs = std::filesystem;

#ifndef _WIN32
/// As a disk that is all but full would, it lets no file grow past a size.
class FileSizeLimit {
 public:
  explicit FileSizeLimit(rlim_t bytes) : handler_(std::signal(SIGXFSZ, SIG_IGN)) {
    getrlimit(RLIMIT_FSIZE, &old_);
    const rlimit limit{bytes, old_.rlim_max};
    setrlimit(RLIMIT_FSIZE, &limit);
  }
  ~FileSizeLimit() {
    setrlimit(RLIMIT_FSIZE, &old_);
    std::signal(SIGXFSZ, handler_);
  }

 private:
  rlimit old_{};
  void (*handler_)(int);
};
#endif

class Safeguards : public LevelFixture {
 protected:
  void SetUp() override { open("<agent id='sentry' archetype='guard' position='0 0 0'/>\n"); }

  /// It changes the level and the table.
  void rename_guard() const {
    const Handle guard = IdIndex(bench->project, archetypes_of(bench->project)).find("guard");
    bench->history.apply("", [&](Transaction& edit) { rename(edit, guard, "warden"); });
  }

  /// What would be offered back if the editor died now, with this many bytes of its journal unwritten.
  std::vector<Draft> recovered(std::size_t missing = 0) const {
    const ScratchFolder copy;
    fs::copy(files.path, copy.path, fs::copy_options::recursive);
    for (const auto& entry : fs::directory_iterator(copy.path / ".skulk/journals"))
      fs::resize_file(entry, entry.file_size() - missing);
    const JournalSurvey survey = survey_journals(Project(copy.path, {}), copy.path);
    return survey.lost.empty() ? std::vector<Draft>() : survey.lost[0].drafts;
  }
};

TEST_F(Safeguards, AReadOnlyFileStopsTheWholeSave) {
  const auto before = contents_of(files.path);
  rename_guard();
  fs::permissions(files.path / "tables/archetypes.csv", fs::perms::owner_read);
  EXPECT_THAT(as_text(bench->save()), HasSubstr("tables/archetypes.csv:1: error: the file is read-only"));
  EXPECT_EQ(contents_of(files.path), before);
  fs::permissions(files.path / "tables/archetypes.csv", fs::perms::owner_all);
  EXPECT_THAT(bench->save(), IsEmpty());
  EXPECT_THAT(files.read(main_level), HasSubstr("warden"));
}

#ifndef _WIN32
TEST_F(Safeguards, AFullDiskKeepsTheOldFilesAndTheEdits) {
  const auto before = contents_of(files.path);
  Journal journal(bench->project, bench->history, files.path);
  Diagnostics failures;
  {
    const FileSizeLimit full(300);
    rename_guard();
    failures = bench->save();
  }
  EXPECT_THAT(as_text(failures), HasSubstr("the file cannot be written (File too large)"));
  EXPECT_EQ(contents_of(files.path), before);
  EXPECT_FALSE(journal.status());
  set("sentry", "position", "1 0 0");
  EXPECT_TRUE(journal.status());
  EXPECT_EQ(recovered().at(0).text, text_of());
  EXPECT_THAT(text_of(), HasSubstr("warden"));
}
#endif

TEST_F(Safeguards, TheJournalHoldsFinishedGesturesUntilTheyAreSaved) {
  Journal journal(bench->project, bench->history, files.path);
  set("sentry", "position", "1 0 0");
  const std::string first = text_of();
  set("sentry", "position", "2 0 0");
  const std::string second = text_of();
  bench->history.preview(
      "", [&](Transaction& edit) { edit.set_text(object("sentry").handle, "position", "3 0 0"); });
  EXPECT_EQ(recovered().at(0).text, second);
  EXPECT_EQ(recovered(5).at(0).text, first);
  bench->history.undo();
  EXPECT_EQ(recovered().at(0).text, first);
  bench->save();
  EXPECT_THAT(recovered(), IsEmpty());
  journal.catch_up();
  // Wine keeps a deleted file's name until it is closed, and so cannot delete its folder.
  if (!is_windows) fs::remove_all(files.path / ".skulk");
  bench->history.redo();
  EXPECT_EQ(recovered().at(0).base, first);
  EXPECT_EQ(recovered().at(0).text, second);
}

TEST_F(Safeguards, ARunningEditorIsNoticedAndItsJournalLeftAlone) {
  {
    const Journal journal(bench->project, bench->history, files.path);
    rename_guard();
    const JournalSurvey survey = survey_journals(bench->project, files.path);
    EXPECT_EQ(survey.running, 1);
    EXPECT_THAT(survey.lost, IsEmpty());
  }
  EXPECT_TRUE(fs::is_empty(files.path / ".skulk/journals"));
}

TEST_F(Safeguards, NothingIsWrittenThroughALinkOutOfTheProject) {
  SKIP_ON_WINDOWS("Wine makes no links");
  const ScratchFolder elsewhere;
  bench.reset();
  fs::remove_all(files.path / ".skulk");
  fs::create_directory_symlink(elsewhere.path, files.path / ".skulk");
  open();
  const Journal journal(bench->project, bench->history, files.path);
  EXPECT_THAT(journal.status().error(), HasSubstr(".skulk is a link"));
  EXPECT_FALSE(bench->level()->bookmarks.save(0, level().camera));
  EXPECT_TRUE(fs::is_empty(elsewhere.path));
}

TEST_F(Safeguards, AClashIsSettledInEachWayWithoutWriting) {
  for (const Settlement settlement : {Settlement::merge, Settlement::keep_edits, Settlement::take_disk}) {
    open("<marker id='m' position='0 0 0' _size='1'/>\n");
    set("m", "position", "5 0 0");
    const std::string theirs = replace_all(files.read(main_level), "_size='1'", "_size='2'");
    files.write(main_level, theirs);
    settle_clashes(*bench, find_clashes(bench->project), settlement);
    EXPECT_EQ(object("m").text("position"), settlement == Settlement::take_disk ? "0 0 0" : "5 0 0");
    EXPECT_EQ(object("m").text("_size"), settlement == Settlement::keep_edits ? "1" : "2");
    EXPECT_EQ(bench->has_unsaved_edits(), settlement != Settlement::take_disk);
    EXPECT_THAT(find_clashes(bench->project), IsEmpty());
    EXPECT_EQ(files.read(main_level), theirs);
  }
}

TEST(GuardedImport, TurnsACrashOrAHangIntoAnError) {
  const auto import_with = [&](const char* fault, std::chrono::milliseconds patience) {
    return import_guarded(fault, Purpose::scenery, {}, {program_beside("skulk-faulty-importer"), patience})
        .error()
        .message;
  };
  using namespace std::chrono_literals;
  EXPECT_THAT(import_with("crash", 1min),
              HasSubstr(is_windows ? "the importer crashed on this file (exception 0xC0000005)"
                                   : "the importer crashed on this file (Segmentation fault)"));
  EXPECT_THAT(import_with("half", 1min), HasSubstr("the importer crashed on this file;"));
  EXPECT_THAT(import_with("hang", 200ms), HasSubstr("the importer was stopped after 0.2 s"));
}

TEST(GuardedImport, GivesWhatThePlainOneDoes) {
  const Path file = Path(SKULK_SOURCE_DIR) / "samples/starter/models/biped.glb";
  const Model plain = import_model(file, Purpose::character).value();
  const Model guarded = import_guarded(file, Purpose::character).value();
  EXPECT_EQ(guarded.skeleton.names, plain.skeleton.names);
  EXPECT_EQ(guarded.parts.back().mesh.positions, plain.parts.back().mesh.positions);
  EXPECT_EQ(guarded.takes.back().tracks.back().times, plain.takes.back().tracks.back().times);
  EXPECT_EQ(import_guarded("none.obj", Purpose::scenery).error().message,
            import_model("none.obj").error().message);
}

}  // namespace
}  // namespace skulk
