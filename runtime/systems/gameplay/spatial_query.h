#pragma once

#include <vector>

#include "runtime/systems/context/agent_context.h"

namespace skulk {

struct QueryPoint {
  Vec3 position{};
  Index object = no_index;      ///< A marker's id, as an index into Definitions::texts.
  Index dropped_by = no_index;  ///< The query step that filtered the point out, or no_index.
  float score = 0;              ///< From 0 to 1.
  Index cover = no_index;       ///< Its row among the navmesh's cover points.
};

struct QueryAnswer {
  std::optional<QueryPoint> picked;
  // If there is none:
  Index generated = 0;
  Index last_filter = no_index;  ///< The step that dropped the last points.
  Index last_dropped = 0;        ///< How many those were.
};

/// Every point that the query generates for this agent, each with its score or the filter that dropped it.
std::vector<QueryPoint> run_query(const AgentContext& context, const QueryDef& query, Vec3 target);

/// The point that the query picks, found with as few tests and searches as will do.
QueryAnswer answer_query(const AgentContext& context, const QueryDef& query, Vec3 target);

/// Roughly what answer_query will take.
Operations expected_operations(const AgentContext& context, const QueryDef& query);

/// Null if every point was dropped.
const QueryPoint* pick_point(std::span<const QueryPoint> points, QueryPick pick, Random& random);

/// How far the agent would have to walk. Infinity if it cannot get there.
float walking_distance(const AgentContext& context, Vec3 from, Vec3 to);

}  // namespace skulk
