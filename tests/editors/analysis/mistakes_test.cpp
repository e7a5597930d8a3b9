// Plants mistakes in the samples. Where one makes a playtest fail, this asks what a designer would who knew
// how the run should have gone, and holds every answer against a log of the run.

#include <regex>

#include "editors/analysis/recording/play_session.h"
#include "editors/analysis/study/tuner.h"
#include "editors/analysis/why/explainer.h"
#include "editors/compiler/pack/batch.h"
#include "runtime/world/commit.h"
#include "tests/support/level_fixture.h"
#include "tests/support/sample_copy.h"
#include "tests/support/seeded_mistakes.h"

namespace skulk {
namespace {

/// A recorded run, with what each agent's parts reported as it went.
struct LoggedRun {
  struct Report {
    Step step = 0;
    std::string agent;
    Index part = 0;
    Handle element = Handle::none;
    Status status = Status::idle;
  };

  LoggedRun(const PlayablePtr& level, Step steps) : session(level, level->playtest->seed, 1) {
    const Subscription listening = session.reported.subscribe([&](std::span<const BrainReport> notes) {
      const State& state = session.world().state();
      for (const BrainReport& note : notes) {
        if (note.part == no_index || note.is_stub || note.agent >= state.identities.size()) continue;
        const std::vector<Handle>& parts = session.brain_sources(note.agent).parts;
        if (note.part < parts.size() && (note.began || note.status != Status::running))
          reports.push_back({state.step, name_of(level->definitions(), state.identities[note.agent]),
                             note.part, parts[note.part], note.status});
      }
    });
    while (session.now() < steps) {
      session.step();
      session.take_events();
    }
  }

  [[nodiscard]] bool has(const Cause& cause, const std::function<bool(const Report&)>& test) const {
    return std::ranges::any_of(reports, [&](const Report& each) {
      return each.agent == cause.agent && each.element == cause.element && test(each);
    });
  }

  PlaySession session;
  std::vector<Report> reports;
};

/// Holds the sentences that say what ran, and when, against the log. Returns how many there were.
int check_truth(const Project& project, const LoggedRun& run, const Cause& cause) {
  static const std::regex claim(
      "(succeeded|failed|It took .*|has been running .* since) (?:at )?([0-9.]+) s");
  int claims = 0;
  const Element* about = project.elements().find(cause.element);
  const bool is_a_part =
      about != nullptr && project.document_of(cause.element).path.starts_with("behaviours/");
  if (std::smatch said; is_a_part && std::regex_search(cause.text, said, claim)) {
    ++claims;
    const Step step = steps_in(parse_number(said.str(2)).value());
    const Status status = said[1] == "failed"                   ? Status::failure
                          : said.str(1).starts_with("has been") ? Status::running
                                                                : Status::success;
    EXPECT_TRUE(run.has(cause, [&](const auto& each) { return each.step == step && each.status == status; }))
        << cause.agent << ": " << cause.text;
  }
  if (is_a_part &&
      (cause.text.ends_with("It has never been reached.") || cause.text.ends_with("It never has been."))) {
    ++claims;
    EXPECT_FALSE(run.has(cause, [&](const auto& each) { return each.step <= cause.step; }))
        << cause.agent << ": " << cause.text;
  }
  for (const Cause& reason : cause.because) claims += check_truth(project, run, reason);
  return claims;
}

void add_lines(const Cause& cause, std::vector<const Cause*>& lines) {
  lines.push_back(&cause);
  for (const Cause& reason : cause.because) add_lines(reason, lines);
}

struct Score {
  int changed = 0;
  int by_check = 0;
  int by_answer = 0;
  int claims = 0;
};

class MistakeHunt {
 public:
  explicit MistakeHunt(const char* sample) : sample_(sample) {
    copy_sample(sample, files_);
    right_ = Batch::open(files_.path, {said_, said_});
    for (const auto& entry : std::filesystem::directory_iterator(files_.path / "playtests")) {
      const std::string path = "playtests/" + entry.path().filename().string();
      if (const PlayablePtr level = load(*right_, path); !level->playtest->assertions.empty())
        levels_.emplace(path, level);
    }
  }

  void plant(Random& random, Score& score) {
    const SeededMistake mistake = SeededMistake::choose(files_, random);
    const std::string words =
        fmt::format("{} {}:{}: {} for {}", sample_, mistake.file, mistake.line, mistake.wrong, mistake.right);
    SCOPED_TRACE(words);
    const std::string before = files_.read(mistake.file);
    files_.write(mistake.file, mistake.contents);
    const std::unique_ptr<Batch> batch = Batch::open(files_.path, {said_, said_});
    const std::string problems = run_program("skulk", {"check", files_.path}).errors;
    files_.write(mistake.file, before);
    const bool is_checked =
        problems.find(fmt::format("{}:{}:", mistake.file, mistake.line)) != std::string::npos ||
        (mistake.is_misspelling && problems.find(mistake.wrong) != std::string::npos);
    for (const auto& [path, right] : levels_) {
      const PlayablePtr level = load(*batch, path);
      const Step failed = level ? failure_step(*level) : 0;
      if (failed == never) continue;
      ++score.changed;
      std::string answers;
      if (is_checked) {
        ++score.by_check;
      } else if (level && ask(batch->project, mistake, LoggedRun(right, failed), LoggedRun(level, failed),
                              score, answers)) {
        ++score.by_answer;
      } else {
        std::cout << fmt::format("Not named: {}, in {}\n{}{}", words, path, problems, answers);
      }
      return;
    }
  }

 private:
  PlayablePtr load(Batch& batch, const std::string& path) {
    History history(batch.project);
    Variant variant = prepare_variant(batch.project, history, *batch.project.document(path), {},
                                      right_->library, right_->models)
                          .value();
    return variant.level ? loader_.load(std::move(*variant.level)).value() : nullptr;
  }

  static Step failure_step(const PlayableLevel& level) {
    PlaytestRun run(level, level.playtest->seed);
    while (!run.is_over()) run.step();
    return run.result().failures.empty() ? never : run.world.state().step;
  }

  /// The first reports of one run that the other lacks, each of another agent or part.
  static std::vector<LoggedRun::Report> departures(const LoggedRun& one, const LoggedRun& rival) {
    constexpr std::size_t most = 3;
    constexpr Step tolerance = steps_per_second / 4;
    std::set<std::tuple<std::string, Index, Status, Step>> done;
    for (const auto& each : rival.reports) done.emplace(each.agent, each.part, each.status, each.step);
    std::vector<LoggedRun::Report> found;
    for (const auto& each : one.reports) {
      const auto near =
          done.lower_bound({each.agent, each.part, each.status, each.step - std::min(each.step, tolerance)});
      const bool is_done = near != done.end() &&
                           *near <= std::tuple(each.agent, each.part, each.status, each.step + tolerance);
      const bool is_new = std::ranges::none_of(
          found, [&](const auto& other) { return other.agent == each.agent && other.step == each.step; });
      if (!is_done && is_new && each.status != Status::idle && each.status != Status::failure &&
          found.size() < most)
        found.push_back(each);
    }
    return found;
  }

  static bool ask(const Project& project, const SeededMistake& mistake, const LoggedRun& right,
                  const LoggedRun& wrong, Score& score, std::string& shown) {
    const auto names_it = [&](const Cause* line) {
      return (mistake.is_misspelling && line->text.find(mistake.wrong) != std::string::npos) ||
             (project.elements().find(line->element) != nullptr &&
              project.document_of(line->element).path == mistake.file &&
              std::cmp_equal(project.line_of(line->element), mistake.line));
    };
    bool is_named = false;
    const Recording& recording = wrong.session.recording();
    // What should have happened and did not, and then what happened and should not have.
    std::vector<LoggedRun::Report> oddities = departures(right, wrong);
    std::ranges::copy(departures(wrong, right), std::back_inserter(oddities));
    for (const LoggedRun::Report& missed : oddities) {
      const Step step = std::min(missed.step + steps_per_second / 4, wrong.session.now());
      const auto same =
          std::ranges::find_if(wrong.reports, [&](const auto& each) { return each.agent == missed.agent; });
      const Index agent =
          same == wrong.reports.end()
              ? no_index
              : agent_named(wrong.session.world().definitions(), wrong.session.world().state(), missed.agent);
      const Handle part = agent != no_index && missed.part < wrong.session.brain_sources(agent).parts.size()
                              ? wrong.session.brain_sources(agent).parts[missed.part]
                              : missed.element;
      for (const Result<Cause>& answer : {Explainer(recording, project).why_not(missed.agent, step, part),
                                          Explainer(recording, project).why(missed.agent, step),
                                          Explainer(recording, project).why_unseen(missed.agent, step)}) {
        if (!answer) continue;
        score.claims += check_truth(project, wrong, *answer);
        std::vector<const Cause*> lines;
        if (answer->likeliest() != nullptr) lines.push_back(answer->likeliest());
        add_lines(*answer, lines);
        lines.resize(std::min<std::size_t>(lines.size(), 3));
        is_named = is_named || std::ranges::any_of(lines, names_it);
        for (const Cause* line : lines)
          shown += fmt::format("  {} {}\n", line == lines[0] ? '*' : ' ', line->text);
      }
    }
    return is_named;
  }

  std::string sample_;
  ScratchProject files_;
  std::ostringstream said_;
  std::unique_ptr<Batch> right_;
  NodeLibrary library_;
  ThreadPool threads_{1};
  LevelLoader loader_{library_, threads_};
  std::map<std::string, PlayablePtr> levels_;
};

TEST(SeededMistakes, AreNamedByCheckOrAnAnswerAndNoAnswerContradictsTheRun) {
  const char* asked = std::getenv("SKULK_MISTAKES");
  const char* seed = std::getenv("SKULK_MISTAKE_SEED");
  Score score;
  for (const char* sample : {"banquet", "horde", "manor", "outpost", "temple", "tomb", "village"}) {
    MistakeHunt hunt(sample);
    Random random{seed != nullptr ? std::stoull(seed) : 1};
    // Thousands of rats make a long log.
    const int count =
        (asked != nullptr ? std::stoi(asked) : 5) / (sample == std::string_view("horde") ? 5 : 1);
    for (int round = 0; round < count; ++round) hunt.plant(random, score);
  }
  std::cout << fmt::format(
      "{} changed the outcome: check named {}, and an answer {}. {} statements were checked.\n",
      score.changed, score.by_check, score.by_answer, score.claims);
  EXPECT_GT(score.claims, 0);
  // A few are too few for a share.
  EXPECT_GE(score.by_check + score.by_answer, asked != nullptr ? 0.9 * score.changed : 0.7 * score.changed);
}

}  // namespace
}  // namespace skulk
