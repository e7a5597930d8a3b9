#include "editors/model/play/watched_agent.h"

#include "core/assets/level_types.h"
#include "editors/analysis/playtest/event_text.h"
#include "runtime/world/commit.h"

namespace skulk {

WatchedAgent::WatchedAgent(LevelSession& level) : level_(level) {
  subscriptions_ = {
      level.selection.changed.subscribe([this] {
        for (const Handle handle : level_.selected()) {
          if (dynamic_cast<const WalkerType*>(level_.project.type_of(handle)) != nullptr)
            watch_agent_of(handle);
        }
      }),
      level.history.changed.subscribe([this](const Changes& /*changes*/, ChangeCause /*cause*/) {
        if (level_.project.elements().find(object_) == nullptr) object_ = Handle::none;
      })};
}

void WatchedAgent::follow(PlaySession* session) {
  session_ = session;
  session_subscriptions_.clear();
  if (session == nullptr) return;
  const World& world = session->world();
  const auto remember = [this, &world] {
    name_ = name_of_agent(world.definitions(), world.state(), level_.watched_agent);
  };
  const auto find_again = [this, &world] {
    level_.watched_agent = agent_named(world.definitions(), world.state(), name_);
    if (level_.watched_agent == no_index && object_ != Handle::none) watch_agent_of(object_);
  };
  const auto renumber = [this](const IndexMap& rows) {
    level_.watched_agent = rows(level_.watched_agent);
    if (level_.watched_agent == no_index) watch_agent_of(object_);
  };
  session_subscriptions_ = {session->leaving.subscribe(remember), session->arrived.subscribe(find_again),
                            session->rows_moved.subscribe(renumber)};

  const std::vector<Handle>& actors = session->sources().actors;
  const auto is_agent = [&project = level_.project](Handle actor) {
    return project.elements().find(actor) != nullptr && project.type_of(actor) == &agent_type;
  };
  if (const auto first = std::ranges::find_if(actors, is_agent);
      object_ == Handle::none && first != actors.end())
    object_ = *first;
  level_.watched_agent = no_index;
  watch_agent_of(object_);
}

void WatchedAgent::watch(Index agent) {
  level_.watched_agent = agent;
  object_ = session_->source_of(agent);
}

void WatchedAgent::watch_agent_of(Handle source) {
  object_ = source;
  if (session_ == nullptr ||
      (level_.watched_agent != no_index && session_->source_of(level_.watched_agent) == source))
    return;
  const std::vector<Identity>& agents = session_->world().state().identities;
  for (Index agent = size_of(agents); agent-- > 0;) {
    if (agents[agent].alive != 0 && session_->source_of(agent) == source) level_.watched_agent = agent;
  }
}

}  // namespace skulk
