#include "tests/support/errands.h"

namespace skulk {

ErrandLevel::ErrandLevel() {
  files.write("tables/archetypes.csv",
              fmt::format("id,tree,speed,senses\nrunner,behaviours/guard.xml,{},keen\n", speed));
  files.write("tables/senses.csv", "id,range\nkeen,100\n");
  files.write_tree("<Sequence><FollowRoute/><Sleep msec=\"9000000\"/></Sequence>");
}

void ErrandLevel::set_profile(std::string_view attributes) const {
  files.write(project_file, fmt::format(R"(<project version="1" start="main"><navmesh id="default" {}/>
    <area-type id="air"><cost archetype="runner" value="forbidden"/></area-type><input id="use" key="E"/></project>)",
                                        attributes));
}

void ErrandLevel::begin(std::string_view objects, std::span<const Errand> errands) {
  std::string level(objects);
  for (std::size_t i = 0; i < errands.size(); ++i)
    level += fmt::format(R"(<route id="r{0:03}" mode="once"><point position="{1}"/></route>
      <agent id="a{0:03}" archetype="runner" position="{2}" route="r{0:03}"/>)",
                         i, format_vector(errands[i].to), format_vector(errands[i].from));
  files.write_level(level);
  open();
  play_for(0);
  if (play().session() == nullptr) throw std::runtime_error("the level does not play: " + problems());
  world = &play().session()->world();
  happened.clear();
}

void ErrandLevel::finish(std::span<Errand> errands, float seconds, const std::function<void(Index)>& watch) {
  ParallelFor alone;
  std::size_t left = errands.size();
  for (Step step = 0; step < steps_in(seconds) && left > 0; ++step) {
    world->step(alone);
    for (const Event& event : std::vector(state().events)) {
      happened.push_back(event);
      if (event.kind != EventKind::reach && event.kind != EventKind::unreachable &&
          event.kind != EventKind::stuck)
        continue;
      Errand& errand = errands[event.agent];
      if (errand.result != Errand::Result::unfinished) continue;
      errand.result = event.kind == EventKind::reach   ? Errand::Result::reached
                      : event.kind == EventKind::stuck ? Errand::Result::stuck
                                                       : Errand::Result::unreachable;
      errand.seconds = static_cast<float>(seconds_in(state().step));
      errand.end = state().bodies[event.agent].position;
      world->remove_agent(event.agent);
      --left;
    }
    for (Index agent = 0; watch && agent < errands.size(); ++agent) {
      if (errands[agent].result == Errand::Result::unfinished) watch(agent);
    }
  }
  for (Index agent = 0; agent < errands.size(); ++agent) {
    if (errands[agent].result == Errand::Result::unfinished)
      errands[agent].end = state().bodies[agent].position;
  }
}

}  // namespace skulk
