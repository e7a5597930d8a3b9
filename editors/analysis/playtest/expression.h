#pragma once

#include "editors/compiler/level/playable_level.h"
#include "runtime/world/world.h"

namespace skulk {

/// A script expression that a tool evaluates in a running level, without side effects.
class Expression {
 public:
  /// Names in `text` are looked up in `keys`, as seen from `scope`, and in `states`.
  static Result<Expression> compile(const PlayableLevel& level, std::string_view text, Blackboard keys,
                                    const StateIndices& states = {}, Index scope = Blackboard::outermost);

  /// The expression's value for an agent, or nothing if it cannot be evaluated now.
  [[nodiscard]] std::optional<double> number(World& world, Index agent) const;

 private:
  std::shared_ptr<const LoadedLevel> loaded_level_;
  Index op_ = no_index;
};

}  // namespace skulk
