// A process edits and saves as fast as it can, and is killed. SKULK_KILLS says how often.

#include <thread>

#include "core/base/hash.h"
#include "core/editing/journal.h"
#include "core/editing/naming.h"
#include "core/platform/process.h"
#include "tests/support/level_fixture.h"

namespace skulk {
namespace {

/// What the victim has got to. It keeps this in a file, for its killer.
struct LastWords {
  std::uint64_t finished = 0;   ///< The project's hash after the last finished gesture.
  std::uint64_t finishing = 0;  ///< The same for one that is being noted.
  std::uint32_t gestures = 0;
  std::uint32_t is_saving = 0;

  static LastWords in(const Path& file) {
    LastWords words;
    if (const OpenFile opened = open_stream(file, OpenMode::read))
      std::ignore = std::fread(&words, sizeof words, 1, opened.get());
    return words;
  }
  void leave_in(std::FILE* file) const {
    expect(std::fseek(file, 0, SEEK_SET) == 0 && std::fwrite(this, sizeof *this, 1, file) == 1 &&
               std::fflush(file) == 0,
           "the words can be written");
  }
};

std::uint64_t hash_of_documents(const Project& project) {
  std::uint64_t hash = 0;
  for (const Document& document : project.documents())
    hash = hash_bytes(document.error ? "" : write_document(document, project.elements()), hash);
  return hash;
}

void make_gesture(const Project& project, History& history, Random& random) {
  const std::vector<Handle> markers = project.top_elements(main_level, marker_type);
  const std::vector<Handle> agents = project.top_elements(main_level, agent_type);
  const std::string id = fmt::format("n{:x}", random.next());
  const std::uint64_t choice = random.below(7);
  if (choice == 0) return history.undo();
  if (choice == 1) return history.redo();
  history.preview("", [&](Transaction& edit) {
    if (choice == 2) {
      rename(edit, IdIndex(project, archetypes_of(project)).find(*project[agents[0]].text("archetype")), id);
    } else if (choice == 3 || markers.empty()) {
      edit.set_text(edit.insert(project.document(main_level)->root(), 1, "marker"), "id", id);
    } else if (choice == 4) {
      edit.remove(markers[random.below(markers.size())]);
    } else {
      edit.set(markers[random.below(markers.size())], marker_type.position,
               {random.unit(), 0, random.unit()});
    }
  });
  history.commit_preview();
}

/// The process that the next test starts.
TEST(Kills, DISABLED_Victim) {
  [[maybe_unused]] const OpenFile dies_with_its_killer = open_answer_stream();
  const NodeLibrary library;
  Project project(path_in_environment("SKULK_VICTIM_PROJECT"), library.declarations());
  project.open_all();
  Random random{std::stoull(path_in_environment("SKULK_VICTIM_SEED").string())};
  const OpenFile file = open_stream(path_in_environment("SKULK_VICTIM_WORDS"), OpenMode::create);
  LastWords words;
  History history(project);
  words.finished = words.finishing = hash_of_documents(project);
  [[maybe_unused]] const Subscription before_the_journal =
      history.changed.subscribe([&](const Changes& /*changes*/, ChangeCause cause) {
        if (cause == ChangeCause::preview) return;
        words.finishing = hash_of_documents(project);
        words.leave_in(file.get());
      });
  Journal journal(project, history, project.folder());
  for (const std::uint64_t saves_every = 1 + random.below(20);; ++words.gestures) {
    make_gesture(project, history, random);
    words.finished = words.finishing;
    words.is_saving = random.below(saves_every) == 0 ? 1 : 0;
    words.leave_in(file.get());
    if (words.is_saving == 0) continue;
    project.save();
    journal.catch_up();
    words.is_saving = 0;
  }
}

TEST(Kills, LoseNoFinishedGesture) {
  const char* wanted = std::getenv("SKULK_KILLS");
  const int kills = wanted != nullptr ? std::stoi(wanted) : 12;
  const ScratchProject files;
  const NodeLibrary library;
  const ScratchFolder notes;
  set_environment("SKULK_VICTIM_PROJECT", files.path.string());
  Random random{1};
  int in_saves = 0;
  int in_renames = 0;
  int restored = 0;
  for (int turn = 0; turn < kills; ++turn) {
    SCOPED_TRACE(turn);
    const Path words_file = notes.path / std::to_string(turn);
    set_environment("SKULK_VICTIM_WORDS", words_file.string());
    set_environment("SKULK_VICTIM_SEED", std::to_string(random.next()));
    const auto lets_it_live = [&] {
      if (LastWords::in(words_file).gestures == 0) return true;
      std::this_thread::sleep_for(std::chrono::microseconds(random.below(60'000)));
      // Chance alone would seldom hit the moment between two renames.
      const auto deadline = std::chrono::steady_clock::now() + std::chrono::seconds(turn % 4 == 0 ? 1 : 0);
      while (std::chrono::steady_clock::now() < deadline && !exists(files.path / ".saving"))
        std::this_thread::yield();
      return false;
    };
    const ChildOutcome victim = run_child({program_beside("skulk-tests"), "--gtest_also_run_disabled_tests",
                                           "--gtest_filter=Kills.DISABLED_Victim", "--gtest_brief=1"},
                                          lets_it_live);
    ASSERT_FALSE(victim.start_error || victim.answer) << "it ended by itself";
    const LastWords words = LastWords::in(words_file);
    in_saves += static_cast<int>(words.is_saving);
    in_renames += exists(files.path / ".saving") ? 1 : 0;

    const ProgramResult as_left = run_program("skulk", {"check", files.path});
    ASSERT_EQ(as_left.status, 0) << as_left.errors;
    Project project(files.path, library.declarations());
    project.open_all();
    for (const LostWork& work : survey_journals(project, files.path).lost) {
      for (const Draft& draft : work.drafts) project.open(draft);
      remove(work.journal);
      ++restored;
    }
    ASSERT_THAT(hash_of_documents(project), testing::AnyOf(words.finished, words.finishing));
    ASSERT_THAT(project.save(), IsEmpty());
    const ProgramResult recovered = run_program("skulk", {"check", files.path});
    ASSERT_EQ(recovered.status, 0) << recovered.errors;
  }
  fmt::print("{} kills: {} in a save, {} of those after its commit; {} left work to restore\n", kills,
             in_saves, in_renames, restored);
  EXPECT_GT(restored, 0);
}

}  // namespace
}  // namespace skulk
