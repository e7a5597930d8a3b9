#include "runtime/api/events.h"

#include "runtime/api/registry.h"
#include "runtime/data/state/event_names.h"

using namespace skulk;
using namespace skulk::api;

static_assert(static_cast<int>(EventKind::revive) == SKULK_EVENT_REVIVE &&
              static_cast<int>(EventKind::notify) == SKULK_EVENT_NOTIFY);

skulk_event api::spelled_out(Session& session, const Event& event) {
  using enum EventKind;
  const Definitions& level = session.definitions();
  const State& state = session.state();
  const auto text = [&](Index index) { return session.lend(level.texts[index].text); };
  const auto keep = [&](std::string_view words) { return session.keep_for_this_step(std::string(words)); };
  skulk_event out{.kind = static_cast<skulk_event_kind>(event.kind),
                  .agent = session.handles.of(event.agent),
                  .name = "",
                  .detail = ""};
  if (out.agent.stamp != 0) out.position = to_c(state.bodies[event.agent].position);
  if ((event.kind >= alertness && event.kind <= die) || event.kind == downed || event.kind == revive)
    out.other = session.handles.of(event.detail);
  switch (event.kind) {
    case action: out.detail = text(level.routes[event.subject].points[event.detail].action); [[fallthrough]];
    case reach:
    case unreachable:
      out.name = session.lend(level.routes[event.subject].id);
      out.number = event.detail;
      break;
    case fault: out.detail = keep(describe(static_cast<Fault>(event.detail))); break;
    case spawn:
      out.name = event.subject == no_index ? "" : session.lend(level.spawners[event.subject].id);
      break;
    case notify:
      out.name = keep(notify_of(level, state, event).name);
      out.detail = keep(notify_of(level, state, event).motion);
      break;
    case alertness: out.number = event.subject; break;
    case hear: out.name = text(event.subject); break;
    case hurt: out.name = session.lend(level.rules.attributes[event.subject].id); break;
    case say:
      out.name = session.lend(level.rules.lines[event.subject].topic);
      out.detail = keep(words_of(level, event.subject, event.detail));
      out.number = level.rules.lines[event.subject].duration;
      break;
    case sound:
      out.name = text(event.subject);
      if (event.detail == no_index) break;
      out.detail = text(level.props[event.detail].id);
      out.position = to_c(position_of_prop(level, state, event.detail));
      break;
    case signal:
      out.name = text(event.subject);
      out.detail = keep(signal_names.at(event.detail));
      break;
    case result:
      out.detail = text(event.subject);
      out.number = event.detail;
      break;
    case link_start:
      if (const Index link = state.bodies[event.agent].link; link != no_index)
        out.position =
            to_c(session.navigation[level.archetypes[state.identities[event.agent].archetype].navmesh]
                     .mesh()
                     .links()[link]
                     .to.position);
      [[fallthrough]];
    case link_end:
      out.name = text(event.subject);
      out.detail = keep(link_kind_names.at(event.detail));
      break;
    case overflow:
      out.name = keep(capacity_names.at(event.subject));
      out.detail = keep(overflow_texts.at(event.subject));
      break;
    case stuck:
    case partial_path:
    case despawn:
    case downed:
    case revive:
    case die: break;
  }
  return out;
}

skulk_result skulk_list_events(skulk_world world, skulk_event* events, uint32_t capacity, uint32_t* count) {
  return in_world(world, [&](Session& session) {
    Listing list(events, capacity, count);
    for (const skulk_event& event : session.events()) list.add(event);
  });
}
