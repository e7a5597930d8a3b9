#include "editors/model/analysis/study_controller.h"

#include "core/threads/thread_pool.h"
#include "editors/model/scene/ground_tint.h"

namespace skulk {

StudyController::StudyController(const Project& project, History& history, ModelLibrary& models,
                                 const NodeLibrary& library)
    : project_(project),
      history_(history),
      models_(models),
      library_(library),
      subscription_(history.changed.subscribe([this](const Changes& /*changes*/, ChangeCause cause) {
        if (cause == ChangeCause::preview || cause == ChangeCause::cancel) return;
        shadings_.reset();
        if (!std::exchange(is_outdated_, true)) changed();
      })) {}

void StudyController::start(StudyOrder order) {
  job_.cancel();
  wanted_ = std::move(order);
  changed();
}

void StudyController::cancel() {
  job_.cancel();
  wanted_.reset();
  changed();
}

void StudyController::forget() {
  findings_.reset();
  cancel();
}

Result<> StudyController::launch(const StudyOrder& order) {
  auto prepared = prepare_variants(project_, history_, *order.playtest, order.sweeps, library_, models_);
  if (!prepared) return tl::unexpected(prepared.error());
  // Which may have set its models loading.
  if (models_.loading()) return {};
  for (const Variant& variant : *prepared) {
    if (!variant.level)
      return tl::unexpected(
          to_string(*std::ranges::find(variant.problems, Severity::error, &Diagnostic::severity)));
  }
  is_outdated_ = false;
  job_.start([variants = std::make_shared<std::vector<Variant>>(std::move(*prepared)), order,
              &library = library_](Progress& progress) -> Result<StudyFindings> {
    ThreadPool threads;
    LevelLoader loader(library, threads);
    StudyFindings findings{order, variants->front().level->path};
    progress.total = variants->size() * order.seeds.count;
    for (Variant& variant : *variants) {
      const auto level = loader.load(std::move(*variant.level));
      const auto study =
          level.and_then([&](const PlayablePtr& loaded) { return Study::of(loaded, order.plots); });
      if (!study) return tl::unexpected(study.error());
      findings.levels.push_back(*level);
      Tally& tally = findings.tallies.emplace_back(study->run(order.seeds, {}, 0, threads, progress));
      tally.playtest = variant.playtest;
      tally.variant = variant.label;
    }
    return findings;
  });
  return {};
}

void StudyController::poll() {
  if (wanted_ && !models_.loading()) {
    const Result<> launched = launch(*wanted_);
    if (launched && !job_.is_running()) return;
    wanted_.reset();
    if (!launched) findings_ = tl::unexpected(launched.error());
    changed();
  }
  auto finished = job_.poll();
  if (!finished) return;
  Result<StudyFindings>& found = *finished;
  for (Tally& tally : found ? std::span(found->tallies) : std::span<Tally>()) tally.name_things(project_);
  findings_ = std::move(found);
  choose(0, heat_);
}

void StudyController::choose(std::size_t tally, std::optional<HeatKind> heat) {
  chosen_ = tally;
  heat_ = heat;
  shadings_.reset();
  changed();
}

void StudyController::draw_heat(Overlay& overlay, const LevelSession& level) {
  if (!heat_ || !findings_ || !*findings_ ||
      (*findings_)->level_path != project_.document_of(level.root).path)
    return;
  const auto& cells = (*findings_)->tallies.at(chosen_).heat.at(static_cast<std::size_t>(*heat_));
  std::int64_t most = 0;
  for (const auto& [cell, heat] : cells) most = std::max(most, heat.count);
  if (!shadings_) {
    GroundTint ground;
    for (const auto& [cell, heat] : cells) {
      const Vec3 centre(
          cell[0] + 0.5,
          static_cast<double>(heat.heights) / static_cast<double>(heat.count) / Tally::units_in_one,
          cell[2] + 0.5);
      ground.add(visible_floor(level.scene, centre).value_or(centre), 1,
                 GroundTint::heat_colour(static_cast<float>(heat.count) / static_cast<float>(most)));
    }
    shadings_ = ground.finish();
  }
  overlay.shadings.insert(overlay.shadings.end(), shadings_->begin(), shadings_->end());
  overlay.legend.clear();
  const auto bands = static_cast<std::int64_t>(GroundTint::heat_colours.size());
  for (std::int64_t band = 1; band <= bands; ++band) {
    if (most * band / bands > most * (band - 1) / bands)
      overlay.legend.emplace_back(fmt::format("≤ {} per m²", most * band / bands),
                                  GroundTint::heat_colours.at(static_cast<std::size_t>(band - 1)));
  }
}

}  // namespace skulk
