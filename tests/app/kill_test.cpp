// A process edits and saves as fast as it can, and is killed. SKULK_KILLS says how often.

#include <csignal>
#include <thread>

#include <sys/mman.h>
#include <sys/wait.h>

#include "core/base/hash.h"
#include "core/editing/journal.h"
#include "core/editing/naming.h"
#include "tests/support/level_fixture.h"

namespace skulk {
namespace {

/// What the victim has got to, in memory that it shares with its killer.
struct LastWords {
  std::atomic<std::uint64_t> finished;   ///< The project's hash after the last finished gesture.
  std::atomic<std::uint64_t> finishing;  ///< The same for one that is being noted.
  std::atomic<int> gestures;
  std::atomic<bool> is_saving;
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

[[noreturn]] void work_until_killed(Project& project, Random random, LastWords& words) {
  History history(project);
  [[maybe_unused]] const Subscription before_the_journal =
      history.changed.subscribe([&](const Changes& /*changes*/, ChangeCause cause) {
        if (cause != ChangeCause::preview) words.finishing = hash_of_documents(project);
      });
  Journal journal(project, history, project.folder());
  for (const std::uint64_t saves_every = 1 + random.below(20);; ++words.gestures) {
    make_gesture(project, history, random);
    words.finished = words.finishing.load();
    if (random.below(saves_every) != 0) continue;
    words.is_saving = true;
    project.save();
    journal.catch_up();
    words.is_saving = false;
  }
}

TEST(Kills, LoseNoFinishedGesture) {
  const char* wanted = std::getenv("SKULK_KILLS");
  const int kills = wanted != nullptr ? std::stoi(wanted) : 12;
  const ScratchProject files;
  const NodeLibrary library;
  void* shared = mmap(nullptr, sizeof(LastWords), PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
  Random random{1};
  int in_saves = 0;
  int in_renames = 0;
  int restored = 0;
  for (int turn = 0; turn < kills; ++turn) {
    SCOPED_TRACE(turn);
    Project doomed(files.path, library.declarations());
    doomed.open_all();
    LastWords& words =
        *new (shared) LastWords{hash_of_documents(doomed), hash_of_documents(doomed), 0, false};
    const Random own{random.next()};
    const pid_t victim = fork();
    ASSERT_GE(victim, 0);
    if (victim == 0) work_until_killed(doomed, own, words);
    int status = 0;
    while (words.gestures == 0) ASSERT_EQ(waitpid(victim, &status, WNOHANG), 0);
    std::this_thread::sleep_for(std::chrono::microseconds(random.below(60'000)));
    // Chance alone would seldom hit the moment between two renames.
    for (int look = 0; turn % 4 == 0 && look < 1'000'000 && !exists(files.path / ".saving");) ++look;
    kill(victim, SIGKILL);
    waitpid(victim, &status, 0);
    ASSERT_EQ(WTERMSIG(status), SIGKILL);
    in_saves += words.is_saving ? 1 : 0;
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
    ASSERT_THAT(hash_of_documents(project), testing::AnyOf(words.finished.load(), words.finishing.load()));
    ASSERT_THAT(project.save(), IsEmpty());
    const ProgramResult recovered = run_program("skulk", {"check", files.path});
    ASSERT_EQ(recovered.status, 0) << recovered.errors;
  }
  munmap(shared, sizeof(LastWords));
  fmt::print("{} kills: {} in a save, {} of those after its commit; {} left work to restore\n", kills,
             in_saves, in_renames, restored);
  EXPECT_GT(restored, 0);
}

}  // namespace
}  // namespace skulk
