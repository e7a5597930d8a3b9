#include "tests/support/played_level.h"

#include "editors/compiler/brains/script_compiler.h"
#include "runtime/systems/behaviour/evaluate.h"
#include "runtime/systems/behaviour/keys.h"
#include "runtime/world/commit.h"
#include "runtime/world/load_level.h"

namespace skulk {

void PlayedLevel::start(std::string_view objects, std::string_view attributes) {
  files.write(main_level,
              fmt::format("<level version=\"1\" {}>\n{}{}</level>\n", attributes, ground_box, objects));
  open();
  play_for(0);
  if (play().session() == nullptr) throw std::runtime_error("the level does not play");
  world = &play().session()->world();
  happened.clear();
}

void PlayedLevel::step() {
  play().skip(1);
  happened.insert(happened.end(), state().events.begin(), state().events.end());
  if (count_of(EventKind::fault) > 0) throw std::runtime_error(problems());
}

void PlayedLevel::run(double seconds) {
  for (Step left = steps_in(seconds); left > 0; --left) step();
}

bool PlayedLevel::run_until(std::string_view condition, double seconds) {
  for (Step left = steps_in(seconds); left > 0 && !holds(condition); --left) step();
  return holds(condition);
}

std::string PlayedLevel::ask(std::string_view script, std::string_view agent) {
  Definitions extended = world->definitions();
  extended.meshes = {};
  extended.navmeshes = {};
  CodeBuilder code(extended);
  Blackboard keys;
  const auto compiled = compile_script(script, {code, keys, {}});
  if (!compiled) throw std::runtime_error(compiled.error());
  for (InternedName& text : std::span(extended.texts).subspan(world->definitions().texts.size()))
    text = play().session()->sources().meaning_of(text.text);
  const auto loaded_level = with_code(world->loaded_level(), std::move(extended)).value();
  std::string answer;
  const auto look = [&](const AgentContext& context) {
    const Value value = evaluate(context, compiled->op);
    answer = value.kind == ValueKind::number ? fmt::format("{}", value.number()) : spell(context, value);
    if (context.faulted())
      throw std::runtime_error(fmt::format("{}: {}", script, describe(context.mind.fault)));
  };
  world->act(agent.empty() ? 0 : agent_named(world->definitions(), state(), agent), look, nullptr,
             loaded_level.get());
  return answer;
}

const Body& PlayedLevel::body(std::string_view name) const {
  return state().bodies.at(agent_named(world->definitions(), state(), name));
}

}  // namespace skulk
