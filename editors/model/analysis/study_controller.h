#pragma once

#include "editors/analysis/study/study.h"
#include "editors/model/base/overlay.h"
#include "editors/model/level/level_session.h"

namespace skulk {

struct StudyOrder {
  const Document* playtest = nullptr;
  SeedRange seeds;
  std::vector<std::string> plots;
  std::vector<Sweep> sweeps;
};

/// A tally and a level for each of prepare_variants' variants.
struct StudyFindings {
  StudyOrder order;
  std::string level_path;
  std::vector<Tally> tallies;
  std::vector<PlayablePtr> levels;
};

/// Runs one playtest on many seeds in the background, and keeps what came of it.
class StudyController {
 public:
  StudyController(const Project& project, History& history, ModelLibrary& models, const NodeLibrary& library);

  /// Replaces any study that is under way.
  void start(StudyOrder order);
  void cancel();
  void poll();
  /// Drops the findings. Call it before the documents that they refer to are reloaded.
  void forget();

  [[nodiscard]] bool is_busy() const { return wanted_ || job_.is_running(); }
  /// Null unless a study is running.
  [[nodiscard]] const Progress* progress() const { return job_.progress(); }
  [[nodiscard]] const std::optional<Result<StudyFindings>>& findings() const { return findings_; }
  /// Whether the project has been edited since the runs began.
  [[nodiscard]] bool is_outdated() const { return is_outdated_; }

  /// Which of the tallies the panel and the heat map show.
  [[nodiscard]] std::size_t chosen() const { return chosen_; }
  void choose(std::size_t tally, std::optional<HeatKind> heat);
  /// Draws the heat map, if `level` is the level that was studied.
  void draw_heat(Overlay& overlay, const LevelSession& level);

  Signal<> changed;

 private:
  Result<> launch(const StudyOrder& order);

  const Project& project_;
  History& history_;
  ModelLibrary& models_;
  const NodeLibrary& library_;
  std::optional<StudyOrder> wanted_;
  std::optional<Result<StudyFindings>> findings_;
  bool is_outdated_ = false;
  std::size_t chosen_ = 0;
  std::optional<HeatKind> heat_;
  std::optional<std::vector<Overlay::Shading>> shadings_;
  Subscription subscription_;
  Job<Result<StudyFindings>> job_;
};

}  // namespace skulk
