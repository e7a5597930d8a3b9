#include "editors/model/analysis/sneak_controller.h"

#include "editors/model/analysis/exposure_controller.h"

namespace skulk {

SneakController::SneakController(LevelSession& level, const NodeLibrary& library)
    : level_(level), library_(library) {
  const auto on_edit = [this](const Changes& changes, ChangeCause cause) {
    const auto is_of_a_playtest = [&](const Change& change) {
      return change.after && level_.project.document_of(change.handle).kind == DocumentKind::playtest;
    };
    if (ends_ && cause != ChangeCause::preview && cause != ChangeCause::cancel &&
        !std::ranges::all_of(changes, is_of_a_playtest) && !std::exchange(is_outdated_, true))
      changed();
  };
  subscriptions_ = {level.history.changed.subscribe(on_edit),
                    level.drawing.subscribe([this](Overlay& overlay) { draw(overlay); })};
}

void SneakController::search(Vec3 from, Vec3 to) {
  clear();
  ends_ = {from, to};
  is_wanted_ = true;
  changed();
}

void SneakController::clear() {
  job_.cancel();
  ends_.reset();
  result_.reset();
  is_wanted_ = is_outdated_ = false;
  changed();
  level_.view_changed();
}

void SneakController::poll() {
  if (is_wanted_ && level_.navigation.wants_bake()) level_.bake(false);
  if (is_wanted_ && !level_.models.loading() && level_.navigation.progress() == nullptr) {
    const auto loader = level_loader_of(level_, library_);
    // Which may have set its models loading.
    if (level_.models.loading()) return;
    is_wanted_ = is_outdated_ = false;
    if (!loader) result_ = tl::unexpected(loader.error());
    if (loader)
      job_.start([load = *loader, ends = *ends_, limits = limits](Progress& progress) {
        return load().and_then([&](const PlayablePtr& level) {
          return find_sneak(*level, ends.first, ends.second, limits, progress);
        });
      });
    changed();
  }
  auto finished = job_.poll();
  if (!finished) return;
  result_ = std::move(finished);
  changed();
  level_.view_changed();
}

void SneakController::draw(Overlay& overlay) const {
  if (!ends_) return;
  const float opacity = is_outdated_ ? 0.4F : 1;
  overlay.dots.push_back({ends_->first, colours::success, 9, "A"});
  overlay.dots.push_back(
      {ends_->second, way() != nullptr || is_busy() ? colours::success : colours::error, 9, "B"});
  if (const SneakWay* found = way()) {
    overlay.ribbons.push_back({found->trail, colours::success, 0.3F, opacity, true});
    overlay.strokes.push_back(
        {.points = found->trail, .colour = colours::success, .opacity = 0.7F * opacity});
    for (const SneakWay::Wait& wait : found->waits) {
      overlay.ribbons.push_back({ground_circle(wait.position, 0.5F), colours::hot, 0.15F, opacity});
      overlay.labels.push_back({wait.position + up * 0.4F, "clock",
                                fmt::format("Wait {:.1f} s", seconds_in(wait.until - wait.from)),
                                fmt::format("go at {:.1f} s", seconds_in(wait.until)), colours::hot, true,
                                opacity});
    }
  } else if (result_ && *result_) {
    overlay.strokes.push_back({.points = (*result_)->least_noticed,
                               .colour = colours::error,
                               .width = 2,
                               .opacity = opacity,
                               .dashed = true});
    for (const SneakResult::Guard& guard : (*result_)->closers)
      overlay.labels.push_back(
          {guard.place + up * 0.4F, "eye", guard.name, "notices here", colours::error, true, opacity});
  }
}

}  // namespace skulk
