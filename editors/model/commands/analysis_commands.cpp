#include "editors/model/commands/analysis_commands.h"

#include "core/assets/playtest_types.h"
#include "editors/analysis/recording/recording_file.h"

namespace skulk {

namespace {

constexpr std::string_view bare_playtest = "<playtest version=\"1\">\n</playtest>\n";

}  // namespace

Result<> save_recording(const Workbench& bench, const Path& file) {
  PlaySession* run = bench.level() != nullptr ? bench.level()->play.session() : nullptr;
  if (run == nullptr) return failure("the run has been stopped; play it again");
  return RecordingFile::write(file, run->whole_recording(), bench.project, bench.level()->document.path);
}

Result<> open_recording(Workbench& bench, const RecordingFile& stored) {
  auto recording = stored.open_in(bench.project, bench.library, bench.models);
  if (recording && bench.models.loading())
    recording = failure("its models are still loading; open it again in a moment");
  return recording.map([&](Recording& opened) {
    bench.open_level(*bench.project.document(stored.level()));
    bench.level()->play.open(std::move(opened));
  });
}

Result<> open_recording(Workbench& bench, const Path& file) {
  return RecordingFile::read(file).and_then(
      [&](const RecordingFile& stored) { return open_recording(bench, stored); });
}

Result<const Document*> playtest_from_run(Workbench& bench, std::string_view name) {
  PlaySession* run = bench.level() != nullptr ? bench.level()->play.session() : nullptr;
  if (run == nullptr) return failure("the run has been stopped; play it again");
  const Project& project = bench.project;
  // A playtest that is being watched gives inputs of its own.
  const Element* watched =
      run->referee() != nullptr ? project.elements().find(run->referee()->playtest.root) : nullptr;
  const std::string text = watched != nullptr
                               ? write_document(project.document_of(watched->handle), project.elements())
                               : std::string(bare_playtest);
  const Step end = std::max(run->now(), watched != nullptr ? run->referee()->playtest.steps : 1);
  const GameResult result = run->world().state().game.result;
  return bench.create(DocumentKind::playtest, name, text).map([&](const Document* playtest) {
    bench.history.apply("Make a playtest", [&](Transaction& edit) {
      edit.set_text(playtest->root(), playtest_type.level.name, level_name(bench.level()->document));
      write_cues(edit, playtest->root(), run->inputs(), end);
      edit.set(playtest->root(), playtest_type.seed, static_cast<int>(run->recording().seed));
      if (result != GameResult::playing)
        edit.set_text(edit.insert(playtest->root(), Transaction::at_end, eventually_type.facts.tag),
                      eventually_type.condition.name, result == GameResult::won ? "won()" : "lost()");
    });
    return playtest;
  });
}

Result<const Document*> playtest_from_sneak(Workbench& bench, std::string_view name) {
  if (bench.level() == nullptr || bench.level()->sneak.way() == nullptr)
    return failure("there is no way to save; search for one");
  return bench.create(DocumentKind::playtest, name, bare_playtest).map([&](const Document* playtest) {
    bench.history.apply("Make a playtest", [&](Transaction& edit) {
      (*bench.level()->sneak.result())
          ->write_playtest(edit, playtest->root(), level_name(bench.level()->document));
    });
    return playtest;
  });
}

void show_failed_run(Workbench& bench, std::size_t tally, const Tally::Failure& failure) {
  const StudyFindings& findings = bench.studies.findings()->value();
  bench.open_level(*bench.project.document(findings.level_path));
  if (bench.level() != nullptr)
    bench.level()->play.show_run(findings.levels.at(tally), failure.seed, failure.step);
}

}  // namespace skulk
