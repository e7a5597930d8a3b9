#pragma once

#include "editors/analysis/why/cause.h"
#include "editors/model/play/play_control.h"

namespace skulk {

class Explainer;

/// Puts questions about the watched agent at the moment that is shown, and keeps the answer.
class WhyController {
 public:
  WhyController(LevelSession& level, PlayControl& play);

  [[nodiscard]] bool can_ask() const { return play_.watched() != no_index; }
  // Each question pauses the run.
  void ask_why();
  void ask_why_not(Handle part);
  /// Asks why the watched agent does or does not see another selected agent, or else the player.
  void ask_why_unseen();

  /// Goes to a cause's moment and agent, and points it out in the viewport.
  void follow(const Cause& cause);

  /// Nothing until a question has been put in this run.
  [[nodiscard]] const std::optional<Result<Cause>>& answer() const { return answer_; }

  Signal<> changed;

 private:
  void ask(const std::function<Result<Cause>(Explainer&, const std::string& agent, Step step)>& question);
  void point_out(const Cause& cause);
  void draw(Overlay& overlay) const;

  LevelSession& level_;
  PlayControl& play_;
  std::optional<Result<Cause>> answer_;
  std::optional<Cause::Sightline> line_;
  Handle obstacle_ = Handle::none;
  Step pointed_at_ = never;
  std::vector<Subscription> subscriptions_;
};

}  // namespace skulk
