#pragma once

#include "tests/support/level_fixture.h"

namespace skulk {

/// A running level of the starter project, which is asked questions in the script language.
class PlayedLevel : public LevelFixture {
 protected:
  /// With the ground and these objects. `attributes` are the level's.
  void start(std::string_view objects, std::string_view attributes = {});

  void step();
  void run(double seconds);
  /// False if it does not come true within that time.
  bool run_until(std::string_view condition, double seconds);

  /// Runs a script as the named agent, or as the first.
  std::string ask(std::string_view script, std::string_view agent = {});
  double number(std::string_view script, std::string_view agent = {}) {
    return parse_number(ask(script, agent)).value();
  }
  bool holds(std::string_view script, std::string_view agent = {}) { return number(script, agent) != 0; }

  void put(const std::string& agent, Vec3 position, float yaw = 0) const {
    world->apply(
        {.kind = WorldCommand::Kind::teleport, .subject = agent, .position = position, .amount = yaw});
  }
  void send(const std::string& object, const std::string& command) const {
    world->apply({WorldCommand::Kind::signal, object, command});
  }

  [[nodiscard]] const State& state() const { return world->state(); }
  [[nodiscard]] const Body& body(std::string_view name) const;
  [[nodiscard]] std::ptrdiff_t count_of(EventKind kind) const {
    return std::ranges::count(happened, kind, &Event::kind);
  }

  World* world = nullptr;
  std::vector<Event> happened;
};

}  // namespace skulk
