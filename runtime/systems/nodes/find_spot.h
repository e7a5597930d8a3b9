#pragma once

#include "runtime/systems/behaviour/function_parts.h"
#include "runtime/systems/behaviour/node.h"
#include "runtime/systems/gameplay/cover_tests.h"
#include "runtime/systems/gameplay/spatial_query.h"

namespace skulk::nodes {

struct FindSpot : NodeType {
  FindSpot()
      : NodeType(NodeKind::action, {.tag = "FindSpot",
                                    .icon = "query",
                                    .sentence = "Find {spot} by {query}",
                                    .help = "Runs a spatial query, and fails if every point is filtered out. "
                                            "The query's parameters are further ports."}) {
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
    const QueryDef* found = query_of(node);
    if (found == nullptr) context.fail(Fault::unknown_name);
    const Percept* own = context.perception().target();
    const Vec3 place = node.has(target) ? as_spot(context, node.value(target))
                       : own != nullptr ? own->last_known
                                        : context.body().position;
    if (context.faulted()) return Status::failure;

    auto& memory = node.memory<Memory>();
    // A reactive parent asks at every think, and would halt the walk to the spot if this were to run.
    const bool is_polled = context.now < memory.stands_until;
    if (context.may_search(expected_operations(context, *found))) {
      const QueryAnswer answer = answer_query(context, *found, place);
      const std::optional<QueryPoint>& picked = answer.picked;
      if (!picked && context.is_witnessed()) explain(node, *found, answer);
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

 private:
  [[nodiscard]] const QueryDef* query_of(const Node& node) const {
    const std::string_view path = as_letters(node.context, node.value(query));
    for (const NodeQuery& own : node.context.brain.queries) {
      if (own.node == node.index() && own.query.path == path) return &own.query;
    }
    const std::vector<QueryDef>& shared = node.context.definitions().rules.queries;
    const auto found = std::ranges::find(shared, path, &QueryDef::path);
    return found == shared.end() ? nullptr : &*found;
  }

  /// The remark is about the row at fault.
  static void explain(const Node& node, const QueryDef& query, const QueryAnswer& answer) {
    /// So few leave a filter nothing to choose from.
    constexpr Index too_few = 3;
    const auto generator =
        static_cast<double>(std::ranges::find_if(query.steps, &QueryStep::generates) - query.steps.begin());
    if (answer.last_filter == no_index)
      return node.remark_on(Value::of_whole(generator), fmt::format("{} generated no points.", query.path));
    node.remark_on(
        Value::of_whole(answer.generated <= too_few ? generator : answer.last_filter),
        fmt::format(
            "{} generated {}, and its {} filter dropped the last {}.{}", query.path,
            counted(answer.generated, "point"),
            enum_names<QueryStepKind>.at(static_cast<std::size_t>(query.steps[answer.last_filter].kind)),
            answer.last_dropped,
            query.steps[answer.last_filter].kind == QueryStepKind::shielded ? crouch_hint(node.context)
                                                                            : ""));
  }
};

}  // namespace skulk::nodes
