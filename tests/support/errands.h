#pragma once

#include "tests/support/played_level.h"

namespace skulk {

/// One agent's walk to a goal, and how it went.
struct Errand {
  enum class Result : std::uint8_t { unfinished, reached, unreachable, stuck };

  Vec3 from{};
  Vec3 to{};
  Result result = Result::unfinished;
  float seconds = 0;
  Vec3 end{};
};

/// A level in which agents run errands.
class ErrandLevel : public PlayedLevel {
 protected:
  static constexpr float speed = 3;

  ErrandLevel();

  /// Gives the project's profile these attributes.
  void set_profile(std::string_view attributes) const;
  /// Starts a level of these objects alone, with an agent for each errand, in the same order.
  void begin(std::string_view objects, std::span<const Errand> errands);
  /// Each agent leaves when its errand ends. `watch` gets those who are left, after each step.
  void finish(std::span<Errand> errands, float seconds, const std::function<void(Index agent)>& watch = {});
  [[nodiscard]] const NavMesh& mesh() const { return world->navigation(0).mesh(); }
};

}  // namespace skulk
