#pragma once

#include "runtime/systems/behaviour/function_parts.h"
#include "runtime/systems/behaviour/node.h"
#include "runtime/systems/gameplay/spatial_query.h"

namespace skulk::nodes {

struct FindSpot : NodeType {
  FindSpot()
      : NodeType(NodeKind::action,
                 {.tag = "FindSpot",
                  .icon = "query",
                  .sentence = "Find {spot} by {query}",
                  .help = "Runs a spatial query, and fails if every point is filtered out."}) {
    needs_level = true;
  }

  prop::File query{this, "query", {.of = "queries", .required = true, .help = "The query's file."}};
  prop::Place target{this,
                     "target",
                     {.help = "The place that the query calls target. Without one, it is the last known "
                              "position of the agent's own target."}};
  prop::Output spot{
      this, "spot", {.required = true, .help = "The key that gets the position, or a marker's id."}};

  /// It outlasts the node's result.
  struct Memory {
    Step stands_until;  ///< Its last answer will do until then, if there is no budget for a new one.
    std::uint32_t has_found;
    SKULK_FIELDS(stands_until, has_found)
  };

  [[nodiscard]] Status tick(const Node& node) const override {
    const AgentContext& context = node.context;
    const std::vector<QueryDef>& queries = context.definitions().rules.queries;
    const auto found = std::ranges::find(queries, as_letters(context, node.value(query)), &QueryDef::path);
    if (found == queries.end()) context.fail(Fault::unknown_name);
    const Percept* own = context.perception().target();
    const Vec3 place = node.has(target) ? as_spot(context, node.value(target))
                       : own != nullptr ? own->last_known
                                        : context.body().position;
    if (context.faulted()) return Status::failure;

    auto& memory = node.memory<Memory>();
    // A reactive parent asks at every think, and would halt the walk to the spot if this were to run.
    const bool is_polled = context.now < memory.stands_until;
    if (context.may_search(expected_operations(context, *found))) {
      const std::optional<QueryPoint> picked = answer_query(context, *found, place);
      memory.has_found = picked ? 1 : 0;
      if (picked)
        node.write(spot, picked->object != no_index ? Value::of_text(picked->object)
                                                    : Value::of_vector(picked->position));
    } else if (!is_polled) {
      return Status::running;
    }
    memory.stands_until = context.now + think_interval + 1;
    return memory.has_found != 0 ? Status::success : Status::failure;
  }
};

}  // namespace skulk::nodes
