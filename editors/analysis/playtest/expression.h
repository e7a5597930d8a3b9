#pragma once

#include "editors/compiler/level/playable_level.h"
#include "runtime/world/world.h"

namespace skulk {

/// A script that a tool asks of a running level. Asking changes nothing.
class Expression {
 public:
  /// Its keys and states are those of `brain`, as they are seen from a scope.
  static Result<Expression> compile(const PlayableLevel& level, std::string_view text, Blackboard keys,
                                    const StateIndices& states = {}, Index scope = Blackboard::outermost);

  /// Nothing if it cannot be worked out now.
  [[nodiscard]] std::optional<double> number(World& world, Index agent) const;

 private:
  std::shared_ptr<const LoadedLevel> loaded_level_;
  Index op_ = no_index;
};

}  // namespace skulk
