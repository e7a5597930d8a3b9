#pragma once

#include "core/schema/choices.h"
#include "core/schema/type.h"

namespace skulk {

// The declarations of queries/*.query.

inline constexpr Colour generator_colour{0x58c7f3};
inline constexpr Colour filter_colour{0xf2b84b};

struct QueryStepType : TypeDecl {
  using TypeDecl::TypeDecl;

  [[nodiscard]] bool is_port(const PropertyDecl& property) const final {
    return property.is_quantity() || property.kind == PropertyKind::place;
  }

 protected:
  static PropertyFacts origin_facts(std::string_view usual) {
    return {.default_value = usual,
            .choices = {"self", "target", "home", "squad", "enemies"},
            .help =
                "The context to measure from: the agent that asks (self), its target, where it started "
                "(home), the rest of its squad, or all the enemies that it knows of. It can also be an "
                "object's id, a {key}, a {parameter} or an = expression."};
  }
  static PropertyFacts metres(std::string_view usual, std::string_view help, double least = 0,
                              double most = 100'000) {
    return {.default_value = usual, .unit = "m", .min = least, .max = most, .help = help};
  }
};

struct GeneratorType : QueryStepType {
  GeneratorType(TypeFacts facts, std::string_view usual_radius)
      : QueryStepType(std::move(facts)),
        radius(this, "radius", metres(usual_radius, "How far out the points lie.", 0, 1000)) {}

  prop::Place around{this, "around", origin_facts("self")};
  prop::Number radius;
};

struct RingType : GeneratorType {
  RingType()
      : GeneratorType({.tag = "ring",
                       .label = "Ring",
                       .icon = "ring",
                       .colour = generator_colour,
                       .sentence = "{count} points in a ring of {radius} around {around}",
                       .help = "Points on a circle, where that lies on the navmesh."},
                      "5") {}

  prop::Integer count{this,
                      "count",
                      {.default_value = "16",
                       .min = 1,
                       .max = max_query_points,
                       .help = "How many points to place on the ring."}};
};
SKULK_TYPE(RingType, ring_type);

struct GridType : GeneratorType {
  GridType()
      : GeneratorType({.tag = "grid",
                       .label = "Grid",
                       .icon = "array",
                       .colour = generator_colour,
                       .sentence = "A grid {spacing} apart, within {radius} of {around}",
                       .help = "Points in rows, where those lie on the navmesh."},
                      "6") {}

  prop::Number spacing{this, "spacing",
                       metres("1.5", "The distance between neighbouring points of the grid.", 0.1)};
};
SKULK_TYPE(GridType, grid_type);

struct TaggedSpotsType : GeneratorType {
  TaggedSpotsType()
      : GeneratorType({.tag = "markers",
                       .label = "Tagged markers",
                       .icon = "marker",
                       .colour = generator_colour,
                       .sentence = "Markers tagged {tag} within {radius} of {around}",
                       .help = "Markers and props that have a tag. FindSpot then gives the id."},
                      "40") {}

  prop::TagList tag{
      this, "tag", {.required = true, .help = "The tag that a marker or a prop must have. Give only one."}};
};
SKULK_TYPE(TaggedSpotsType, tagged_spots_type);

SKULK_TYPE(
    GeneratorType, cover_spots_type,
    TypeFacts{.tag = "cover",
              .label = "Cover points",
              .icon = "cover",
              .colour = generator_colour,
              .sentence = "Cover points within {radius} of {around}",
              .help = "The level's cover points, generated and placed. Give the result to TakeCover's spot."},
    "15");

struct FilterType : QueryStepType {
  using QueryStepType::QueryStepType;

  prop::Choice<std::uint8_t> action{this,
                                    "action",
                                    {.default_value = "keep",
                                     .choices = {"drop", "keep"},
                                     .help = "Whether the filter keeps only the points that pass its test, "
                                             "or drops those and keeps the rest."}};
};

struct ReachableType : FilterType {
  ReachableType()
      : FilterType({.tag = "reachable",
                    .label = "Reachable",
                    .icon = "route",
                    .colour = filter_colour,
                    .sentence = "{action} those that it can walk to[ within {max}]",
                    .help = "Passes the points that a path leads to."}) {}

  prop::Number max{this, "max",
                   metres("1000", "The longest walk to a point that still counts as reachable.")};
};
SKULK_TYPE(ReachableType, reachable_type);

struct VisibleType : FilterType {
  VisibleType()
      : FilterType({.tag = "visible",
                    .label = "Visible",
                    .icon = "eye",
                    .colour = filter_colour,
                    .sentence = "{action} those in view of {from}[ while {stance}]",
                    .help = "Passes the points where the agent's head could be seen."}) {}

  prop::Place from{this, "from", origin_facts("target")};
  prop::Choice<QueryStance> stance{this,
                                   "stance",
                                   {.default_value = "standing",
                                    .choices = {"standing", "crouched", "current"},
                                    .help = "How high the agent's head is taken to be at each point. Low "
                                            "cover hides one who is crouched, and not one who is standing."}};
};
SKULK_TYPE(VisibleType, visible_type);

struct InsideType : FilterType {
  InsideType()
      : FilterType({.tag = "inside",
                    .label = "In a zone",
                    .icon = "zone",
                    .colour = filter_colour,
                    .sentence = "{action} those in the zone[ {zone}]",
                    .help = "Passes the points inside a zone."}) {}

  prop::Object zone{
      this,
      "zone",
      {.of = "zone",
       .help = "The zone that points must lie in. Without one, the agent's territory is used."}};
};
SKULK_TYPE(InsideType, inside_type);

struct WithinType : FilterType {
  WithinType()
      : FilterType({.tag = "within",
                    .label = "Within",
                    .icon = "ruler",
                    .colour = filter_colour,
                    .sentence = "{action} those from {min} to {max} off {from}",
                    .help = "Passes the points between a minimum and a maximum distance from a place, "
                            "measured on the ground plane."}) {}

  prop::Place from{this, "from", origin_facts("target")};
  prop::Number min{this, "min", metres("0", "The minimum distance at which a point passes.")};
  prop::Number max{this, "max", metres("10", "The maximum distance at which a point passes.")};
};
SKULK_TYPE(WithinType, within_type);

SKULK_TYPE(FilterType, free_type,
           {.tag = "free",
            .label = "Free",
            .icon = "claim",
            .colour = filter_colour,
            .sentence = "{action} those that nobody has taken",
            .help = "Passes the points where nobody stands, and the markers that have a slot left."});

struct ShieldedType : FilterType {
  ShieldedType()
      : FilterType({.tag = "shielded",
                    .label = "Shielded",
                    .icon = "cover",
                    .colour = filter_colour,
                    .sentence = "{action} cover from {from}",
                    .help = "Passes the cover points that would hide the agent from a threat."}) {}

  prop::Place from{this, "from", origin_facts("target")};
  prop::Flag to_fire{
      this,
      "to_fire",
      {.default_value = "true", .help = "Whether the agent must also be able to peek out at the threat."}};
};
SKULK_TYPE(ShieldedType, shielded_type);

struct QueryTestType : FilterType {
  QueryTestType()
      : FilterType({.tag = "test",
                    .label = "Script",
                    .icon = "script",
                    .colour = filter_colour,
                    .sentence = "{action} those where {if}",
                    .help = "Passes the points for which a script is true."}) {}

  prop::Script condition{this,
                         "if",
                         {.default_value = "true",
                          .required = true,
                          .help = "A condition, in which point() is the point being tested."}};
};
SKULK_TYPE(QueryTestType, query_test_type);

struct ScoreType : QueryStepType {
  ScoreType()
      : QueryStepType(
            {.tag = "score",
             .label = "Score",
             .icon = "weight",
             .colour = Colour{0x52c981},
             .sentence = "Score {weight} for {by}[ {value}][ from {from}][, on the curve {curve}]",
             .help =
                 "Scores the points that the filters have left, by one measure such as distance or light."}) {
  }

  prop::Choice<QueryMeasure> by{
      this,
      "by",
      {.default_value = "distance",
       .choices = {"distance", "path", "light", "ahead", "cover", "company", "height", "script"},
       .help = "The measure to score by: straight or walking distance, light, how nearly ahead of the agent "
               "a point lies, how many others stand in between (cover) or within 3 m (company), height, or "
               "the script in Value."}};
  prop::Place from{this, "from", origin_facts("self")};
  prop::Number weight{this,
                      "weight",
                      {.default_value = "1",
                       .min = -1000,
                       .max = 1000,
                       .help = "How much this score counts. A positive weight prefers more of the measure, "
                               "and a negative weight prefers less."}};
  prop::Script value{
      this,
      "value",
      {.help = "For a score by script: the measure, in which point() is the point being scored."}};
  prop::Plot curve{
      this,
      "curve",
      {.help = "A response curve, from the measure in its own unit to a score. With 0=0 8=1 20=0, a "
               "distance of 8 m is best. Without one, the points are ranked from the least to the most."}};
};
SKULK_TYPE(ScoreType, score_type);

struct QueryParameterType : TypeDecl {
  QueryParameterType()
      : TypeDecl({.tag = "parameter",
                  .label = "Parameter",
                  .icon = "key",
                  .sentence = "Parameter {name}[, {default} by default]",
                  .help = "A value that each FindSpot can set, as a port of this name. The rows use it as "
                          "they would a key."}) {}

  prop::Text name{
      this, "name", {.default_value = "range", .required = true, .help = "The parameter's name."}};
  prop::Text initial{
      this,
      "default",
      {.help =
           "Its value where a FindSpot gives none: a number, an object's id, a {key} or an = expression."}};
};
SKULK_TYPE(QueryParameterType, query_parameter_type);

struct QueryType : TypeDecl {
  QueryType()
      : TypeDecl({.tag = "query",
                  .label = "Query",
                  .icon = "query",
                  .colour = generator_colour,
                  // In the order of QueryStepKind.
                  .children = {&ring_type, &grid_type, &tagged_spots_type, &cover_spots_type, &reachable_type,
                               &visible_type, &inside_type, &within_type, &free_type, &shielded_type,
                               &query_test_type, &score_type, &query_parameter_type},
                  .help = "Finds a place for FindSpot: it generates points, filters them, scores them and "
                          "picks one."}) {}

  prop::Choice<QueryPick> pick{this,
                               "pick",
                               {.default_value = "best",
                                .choices = {"best", "good", "any"},
                                .help = "Which point the query picks: the best, a random one of the best "
                                        "quarter (good), or a random one of all (any)."}};
};
SKULK_TYPE(QueryType, query_type);

}  // namespace skulk
