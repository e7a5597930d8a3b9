#include "editors/model/analysis/why_controller.h"

#include "editors/analysis/playtest/event_text.h"
#include "editors/analysis/why/explainer.h"
#include "editors/model/base/overlay.h"
#include "runtime/world/commit.h"

namespace skulk {

namespace {

/// The first that passes, from the top down.
const Cause* find_cause(const Cause& cause, const std::function<bool(const Cause&)>& test) {
  if (test(cause)) return &cause;
  for (const Cause& reason : cause.because) {
    if (const Cause* found = find_cause(reason, test)) return found;
  }
  return nullptr;
}

}  // namespace

WhyController::WhyController(LevelSession& level, PlayControl& play) : level_(level), play_(play) {
  subscriptions_ = {level.drawing.subscribe([this](Overlay& overlay) { draw(overlay); }),
                    play.state_changed.subscribe([this] {
                      if (play_.session() == nullptr && std::exchange(answer_, std::nullopt)) changed();
                    })};
}

void WhyController::ask(const std::function<Result<Cause>(Explainer&, const std::string&, Step)>& question) {
  if (!can_ask()) return;
  play_.pause();
  const PlaySession& run = *play_.session();
  Explainer explainer(run.recording(), level_.project);
  answer_ = question(
      explainer, name_of_agent(run.world().definitions(), run.world().state(), play_.watched()), run.now());
  point_out(answer_->value_or(Cause()));
  changed();
}

void WhyController::ask_why() {
  ask([](Explainer& explainer, const std::string& agent, Step step) { return explainer.why(agent, step); });
}

void WhyController::ask_why_not(Handle part) {
  ask([part](Explainer& explainer, const std::string& agent, Step step) {
    return explainer.why_not(agent, step, part);
  });
}

void WhyController::ask_why_unseen() {
  ask([this](Explainer& explainer, const std::string& agent, Step step) {
    const PlaySession& run = *play_.session();
    std::vector<std::string> selected;
    for (const Handle object : level_.selection.handles()) {
      if (run.agent_of(object) != no_index)
        selected.push_back(
            name_of_agent(run.world().definitions(), run.world().state(), run.agent_of(object)));
    }
    return selected.size() == 2 ? explainer.why_unseen(selected[0], step, selected[1])
                                : explainer.why_unseen(agent, step);
  });
}

void WhyController::follow(const Cause& cause) {
  if (play_.session() == nullptr) return;
  if (cause.step != never) play_.seek(cause.step);
  const World& world = play_.session()->world();
  if (const Index agent = agent_named(world.definitions(), world.state(), cause.agent); agent != no_index)
    play_.watch(agent);
  point_out(cause);
}

void WhyController::point_out(const Cause& cause) {
  pointed_at_ = play_.session()->now();
  // What was looked at in the last think still stands about where it did.
  const Cause* lined = find_cause(cause, [&](const Cause& each) {
    return each.line && each.step <= pointed_at_ && pointed_at_ - each.step <= think_interval;
  });
  // The innermost, since the line may also be about the thing that is looked at.
  const auto is_solid = [&](const Cause& each) { return level_.scene.shapes().contains(each.element); };
  const Cause* wall = lined == nullptr ? nullptr : find_cause(*lined, [&](const Cause& each) {
    return is_solid(each) && std::ranges::none_of(each.because, is_solid);
  });
  line_ = lined != nullptr ? lined->line : std::nullopt;
  obstacle_ = wall != nullptr && line_->clear < 1 ? wall->element : Handle::none;
  level_.view_changed();
}

void WhyController::draw(Overlay& overlay) const {
  if (!answer_ || !line_ || play_.session() == nullptr || play_.session()->now() != pointed_at_) return;
  const Vec3 stop = glm::mix(line_->from, line_->to, line_->clear);
  overlay.handles.push_back({.points = {line_->from, stop},
                             .colour = colours::hot,
                             .width = 2.5F,
                             .ending = line_->clear < 1 ? Overlay::Ending::none : Overlay::Ending::arrow});
  if (line_->clear == 1) return;
  overlay.handles.push_back({.points = {stop, line_->to},
                             .colour = colours::error,
                             .width = 2.5F,
                             .dashed = true,
                             .ending = Overlay::Ending::arrow});
  overlay.dots.push_back({stop, colours::error, 6});
  const auto shape = level_.scene.shapes().find(obstacle_);
  if (shape == level_.scene.shapes().end()) return;
  // The faces around the spot, since a wall may go round the whole level.
  constexpr float around = 0.05F;
  for (const Triangle& face :
       level_.scene.triangles_in(Bounds{stop, stop}.grown(Vec3(around)), LevelScene::Matter::drawn,
                                 [&](Handle each) { return each == obstacle_; }))
    overlay.strokes.push_back({.points = {face[0], face[1], face[2], face[0]},
                               .colour = colours::error,
                               .width = 1,
                               .opacity = 0.6F,
                               .fill = 0.3F});
  overlay.labels.push_back({stop + up * 0.4F, "wall", std::string(level_.project[obstacle_].id()),
                            "in the way", colours::error, true});
}

}  // namespace skulk
