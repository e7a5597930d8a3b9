#include "editors/analysis/playtest/expression.h"

#include "runtime/systems/behaviour/evaluate.h"
#include "runtime/world/load_level.h"

namespace skulk {

Result<Expression> Expression::compile(const PlayableLevel& level, std::string_view text, Blackboard keys,
                                       const StateIndices& states, Index scope) {
  Definitions extended = level.definitions();
  extended.meshes = {};
  extended.navmeshes = {};
  CodeBuilder code(extended);
  const std::size_t known_keys = keys.keys.size();
  const auto compiled = compile_script(text, {code, keys, states, scope});
  if (!compiled) return tl::unexpected(compiled.error());
  if (compiled->has_effect) return failure("it must change nothing; compare with ==");
  if (compiled->gives != ValueKind::number && compiled->gives != ValueKind::unset)
    return failure("it gives no number; compare it with something, or take a part such as .x");
  if (keys.keys.size() > known_keys)
    return failure("there is no key {}; put an object's id in single quotes",
                   in_quotes(keys.keys[known_keys].name));
  for (const std::string& id : compiled->places) {
    if (id.find('#') == std::string::npos && !level.sources.objects.empty() &&
        !level.sources.objects.contains(id))
      return failure("the level has no object {}; check its id", in_quotes(id));
  }
  for (InternedName& added : std::span(extended.texts).subspan(level.definitions().texts.size()))
    added = level.sources.meaning_of(added.text);
  Expression expression;
  expression.loaded_level_ = with_code(*level.loaded_level, std::move(extended)).value();
  expression.op_ = compiled->op;
  return expression;
}

std::optional<double> Expression::number(World& world, Index agent) const {
  std::optional<double> result;
  const auto look = [&](const AgentContext& context) {
    // Looking must not change the run, by a fault or by using up a random number.
    const Mind before = context.mind;
    const double number = as_number(context, evaluate(context, op_));
    if (!context.faulted() && std::isfinite(number)) result = number;
    context.mind = before;
  };
  world.act(agent, look, nullptr, loaded_level_.get());
  return result;
}

}  // namespace skulk
