#include "editors/model/play/query_previewer.h"

#include "core/assets/query_types.h"
#include "editors/compiler/brains/query_compiler.h"
#include "runtime/world/load_level.h"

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

  // With the parameters of the agent's first FindSpot that runs it.
  const World& world = session->world();
  const BrainSources& brain =
      session->sources()
          .brains[world.definitions().archetypes[world.state().identities[asker].archetype].brain];
  const auto caller = std::ranges::find_if(brain.parts, [&](Handle part) {
    return project.elements().find(part) != nullptr && query_run_by(project, part) == query_;
  });
  Definitions extended = world.definitions();
  extended.meshes = {};
  extended.navmeshes = {};
  CodeBuilder code(extended);
  Report report(project);
  const BrainOptions options;
  BrainBuilder builder(report, options, code);
  builder.sources.keys = brain.keys;
  const QueryDef query =
      caller == brain.parts.end()
          ? compile_query(builder, query_, Blackboard::outermost, Handle::none)
          : compile_query(builder, query_,
                          brain.scopes[static_cast<std::size_t>(caller - brain.parts.begin())], *caller);
  const std::string name = name_of(world.definitions(), world.state().identities[asker]);
  if (has_errors(report.diagnostics)) return {.summary = "The preview needs a query without errors."};
  if (const std::vector<KeyDef>& keys = builder.sources.keys.keys; keys.size() > brain.keys.keys.size())
    return {.summary = fmt::format("{} has no key {}. Select an agent that runs this query.", name,
                                   in_quotes(keys.back().name))};
  for (InternedName& added : std::span(extended.texts).subspan(world.definitions().texts.size()))
    added = session->sources().meaning_of(added.text);
  const auto with_query = with_code(world.loaded_level(), std::move(extended)).value();

  QueryPreview preview{.steps = rows_of_query(project, query_)};
  const auto look = [&](const AgentContext& context) {
    // Looking must not change the run, by a fault or by using up a random number.
    const Mind before = context.mind;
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
    preview.summary =
        fmt::format("{} of {} are left for {}, with {} as the target. Select another agent to ask for that.",
                    std::ranges::count(preview.points, no_index, &QueryPoint::dropped_by),
                    counted(preview.points.size(), "point"), name,
                    known != nullptr     ? "its own"
                    : player != no_index ? "the player"
                                         : "a spot ahead");
    if (context.mind.fault != before.fault)
      preview = {.summary = fmt::format("{} cannot run it now: {}.", name, describe(context.mind.fault))};
    context.mind = before;
  };
  session->world().act(asker, look, nullptr, with_query.get());
  return preview;
}

}  // namespace skulk
