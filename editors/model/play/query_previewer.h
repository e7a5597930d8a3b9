#pragma once

#include "editors/model/play/play_control.h"

namespace skulk {

/// Keeps the level's preview of one query current, by running the runtime's own code: on the level as it
/// starts, or in Play as it is.
class QueryPreviewer {
 public:
  QueryPreviewer(LevelSession& level, PlayControl& play);

  /// With Handle::none, it shows nothing.
  void show(Handle query);
  [[nodiscard]] Handle shown() const { return query_; }
  /// Call it after an edit or a bake has settled.
  void refresh();

  Signal<> changed;

 private:
  [[nodiscard]] QueryPreview run();
  [[nodiscard]] Index asker_in(const PlaySession& session) const;

  LevelSession& level_;
  PlayControl& play_;
  Handle query_ = Handle::none;
  std::unique_ptr<PlaySession> at_rest_;
  std::vector<Subscription> subscriptions_;
};

}  // namespace skulk
