#pragma once

#include "editors/analysis/recording/play_session.h"
#include "editors/model/level/level_session.h"

namespace skulk {

/// Keeps LevelSession::watched_agent, whose brain the panels show, on one agent through seeks, edits and
/// freed rows. Selecting an actor or a spawner changes it.
class WatchedAgent {
 public:
  explicit WatchedAgent(LevelSession& level);

  /// Pass null when the run has stopped.
  void follow(PlaySession* session);
  void watch(Index agent);
  /// The level object behind the watched agent: itself, or its spawner. It stays valid from one Play to the
  /// next.
  [[nodiscard]] Handle object() const { return object_; }

 private:
  /// The first living agent that is, or was spawned by, this object.
  void watch_agent_of(Handle source);

  LevelSession& level_;
  PlaySession* session_ = nullptr;
  Handle object_ = Handle::none;
  std::string name_;  ///< Finds the agent again after a seek or an edit.
  std::vector<Subscription> subscriptions_;
  std::vector<Subscription> session_subscriptions_;
};

}  // namespace skulk
