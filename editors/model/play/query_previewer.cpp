#include "editors/model/play/query_previewer.h"

#include "core/assets/query_types.h"
#include "editors/compiler/level/rules_compiler.h"

namespace skulk {

QueryPreviewer::QueryPreviewer(LevelSession& level, PlayControl& play) : level_(level), play_(play) {
  subscriptions_ = {
      level.history.changed.subscribe([this](const Changes& changes, ChangeCause /*cause*/) {
        const auto is_of_query = [&](const Change& change) {
          return (change.after ? change.after : change.before) != nullptr &&
                 (change.handle == query_ || (change.after ? change.after : change.before)->parent == query_);
        };
        std::ranges::all_of(changes, is_of_query) ? refresh() : at_rest_.reset();
      }),
      level.navigation.changed.subscribe([this] { at_rest_.reset(); }),
      level.selection.changed.subscribe([this] { refresh(); }),
      play.stepped.subscribe([this] { refresh(); })};
}

void QueryPreviewer::show(Handle query) {
  query_ = query;
  refresh();
}

void QueryPreviewer::refresh() {
  const bool is_shown = level_.project.elements().find(query_) != nullptr;
  if (!is_shown && level_.query_preview.summary.empty()) return;
  level_.query_preview = is_shown ? run() : QueryPreview();
  level_.view_changed();
  changed();
}

Index QueryPreviewer::asker_in(const PlaySession& session) const {
  const std::vector<Identity>& agents = session.world().state().identities;
  const auto can_ask = [&](Index agent) {
    return agent != no_index && agents[agent].alive != 0 && agents[agent].role == Role::agent;
  };
  if (const Index chosen =
          &session == play_.session() ? play_.watched() : session.agent_of(play_.watched_object());
      can_ask(chosen))
    return chosen;
  for (Index agent = 0; agent < agents.size(); ++agent) {
    if (can_ask(agent)) return agent;
  }
  return no_index;
}

QueryPreview QueryPreviewer::run() {
  const Project& project = level_.project;
  Report ignored(project);
  const bool can_compile =
      level_.navigation.up_to_date() && !level_.models.loading() && !level_.history.previewing();
  if (const PlayablePtr loaded =
          play_.session() == nullptr && !at_rest_ && can_compile ? play_.load_for_test(ignored) : nullptr)
    at_rest_ = std::make_unique<PlaySession>(loaded, 1);
  PlaySession* session = play_.session() != nullptr ? play_.session() : at_rest_.get();
  if (session == nullptr)
    return {.summary =
                can_compile ? "The preview needs a level without errors." : "Waiting for the navmesh."};
  const Index asker = asker_in(*session);
  if (asker == no_index) return {.summary = "Place an agent in the level, to preview the query for it."};

  const QueryDef query = compile_query(ignored, query_);
  QueryPreview preview;
  std::ranges::copy_if(project[query_].children, std::back_inserter(preview.steps),
                       [&](Handle step) { return project.type_of(step) != nullptr; });
  session->world().act(asker, [&](const AgentContext& context) {
    const Index player = context.loaded_level.lookup->player;
    const Percept* known = context.perception().target();
    preview.self = context.body().position;
    preview.target = known != nullptr     ? known->last_known
                     : player != no_index ? context.bodies[player].position
                                          : preview.self + direction_of(context.body().yaw) * 5.0F;
    preview.points = run_query(context, query, preview.target);
    Random unused;
    if (const QueryPoint* best = pick_point(preview.points, QueryPick::best, unused))
      preview.best = static_cast<Index>(best - preview.points.data());
    preview.summary = fmt::format(
        "{} of {} are left for {}, with {} as the target. Select another agent to ask for that.",
        std::ranges::count(preview.points, no_index, &QueryPoint::dropped_by),
        counted(preview.points.size(), "point"), name_of(context.definitions(), context.identity()),
        known != nullptr     ? "its own"
        : player != no_index ? "the player"
                             : "a spot ahead");
  });
  return preview;
}

}  // namespace skulk
