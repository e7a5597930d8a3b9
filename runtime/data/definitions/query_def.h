#pragma once

#include <string>

#include "core/base/curve.h"
#include "core/schema/choices.h"
#include "runtime/data/base/ref.h"

namespace skulk {

enum class QueryStepKind : std::uint8_t {
  ring,
  grid,
  markers,
  cover,
  reachable,
  visible,
  inside,
  within,
  free,
  shielded,
  test,
  score
};

/// It names things by their ids, so it suits any level.
struct QueryStep {
  QueryStepKind kind = QueryStepKind::ring;
  QueryOrigin origin = QueryOrigin::self;
  QueryMeasure measure = QueryMeasure::distance;
  float least = 0;
  float most = 0;    ///< The upper bound, or a radius.
  float amount = 0;  ///< A ring's count, a grid's spacing, a score's weight, or 1 for cover to fire from.
  std::uint8_t is_wanted = 1;
  std::string name;  ///< A tag or a zone.
  QueryStance stance = QueryStance::standing;
  // Where these are set, they give the numbers above, and the origin.
  OptionalRef<Op> least_code;
  OptionalRef<Op> most_code;
  OptionalRef<Op> amount_code;
  OptionalRef<Op> origin_code;
  OptionalRef<Op> script;  ///< Of a test or a score.
  Curve curve;
  SKULK_FIELDS(kind, origin, measure, least, most, amount, is_wanted, name, stance, least_code, most_code,
               amount_code, origin_code, script, curve)

  [[nodiscard]] bool generates() const { return kind <= QueryStepKind::cover; }
  [[nodiscard]] bool filters() const { return !generates() && kind != QueryStepKind::score; }
  [[nodiscard]] std::array<Index, 5> code() const {
    return {least_code, most_code, amount_code, origin_code, script};
  }
};

struct QueryDef {
  std::string path;
  QueryPick pick = QueryPick::best;
  std::vector<QueryStep> steps;
  SKULK_FIELDS(path, pick, steps)
};

/// A query as one FindSpot runs it, with that node's parameters and its brain's keys.
struct NodeQuery {
  Ref<NodeDef> node;
  QueryDef query;
  SKULK_FIELDS(node, query)
};

}  // namespace skulk
