#include "runtime/systems/behaviour/function_parts.h"
#include "runtime/systems/gameplay/spatial_query.h"

namespace skulk {

namespace {

constexpr float furthest_search = 50;

Value position_or(const std::optional<NavPoint>& found, Vec3 otherwise) {
  return Value::of_vector(found ? found->position : otherwise);
}

Value nearest_of_area(const AgentContext& context, const Arguments& in) {
  const std::vector<std::string>& types = context.definitions().rules.area_types;
  const auto type = std::ranges::find(types, as_letters(context, in[1]));
  if (type == types.end()) return context.fail(Fault::unknown_name);
  const Vec3 place = as_spot(context, in[0]);
  return position_or(context.navigation.nearest_in_area(
                         place, static_cast<AreaIndex>(type - types.begin() + 1), furthest_search),
                     place);
}

Value is_on_link(const AgentContext& context, const Arguments& in) {
  const auto kind = std::ranges::find(link_kind_names, as_letters(context, in[0]));
  if (kind == link_kind_names.end()) return context.fail(Fault::unknown_name);
  const Index link = context.body().link;
  return Value::of_truth(link != no_index && context.navigation.mesh().links()[link].kind ==
                                                 static_cast<LinkKind>(kind - link_kind_names.begin()));
}

Value walk_ray(const AgentContext& context, const Arguments& in) {
  const auto start = context.navigation.locate(as_spot(context, in[0]), context.rules());
  return Value::of_vector(
      start ? context.navigation.ray(*start, as_spot(context, in[1]), context.rules()).position
            : as_spot(context, in[0]));
}

Value wall_distance(const AgentContext& context, const Arguments& in) {
  const auto start = context.navigation.locate(as_spot(context, in[0]), context.rules());
  const auto wall =
      start ? context.navigation.nearest_wall(*start, furthest_search, context.rules()) : std::nullopt;
  return Value::of_number(wall ? ground_distance(*wall, start->position) : start ? furthest_search : 0);
}

Value random_point(const AgentContext& context, Vec3 centre, float radius) {
  NavRules rules = context.rules();
  const auto start = context.navigation.locate(centre, rules);
  if (start && radius < infinity) rules.tether = {{centre.x, start->position.y, centre.z}, radius};
  const auto point =
      start ? context.navigation.random_point(*start, rules, context.mind.random) : std::nullopt;
  return position_or(point ? context.navigation.out_of_obstacles(*point, rules) : std::nullopt, centre);
}

Value put_obstacle(const AgentContext& context, const Obstacle& obstacle) {
  if (!obstacle.is_sound()) context.fail(Fault::out_of_range);
  if (!context.faulted()) context.request(obstacle);
  return Value::of_truth(true);
}

Value add_obstacle(const AgentContext& context, const Arguments& in) {
  return put_obstacle(context, {std::string(as_letters(context, in[0])),
                                {as_spot(context, in[1]), context.body().yaw, as_spot(context, in[2])}});
}

Value move_obstacle(const AgentContext& context, const Arguments& in) {
  const Obstacle* old = context.world().obstacles.find(as_letters(context, in[0]));
  if (old == nullptr) return Value::of_truth(false);
  const float yaw = in[2].kind == ValueKind::unset ? old->box.yaw : as_amount(context, in[2]);
  return put_obstacle(context, {old->id, {as_spot(context, in[1]), yaw, old->box.size}, old->muffling});
}

Value remove_obstacle(const AgentContext& context, const Arguments& in) {
  const std::string_view id = as_letters(context, in[0]);
  if (!context.faulted()) context.request(ask::RemoveObstacle{std::string(id)});
  return Value::of_truth(context.world().obstacles.find(id) != nullptr);
}

constexpr std::array navigation_table{
    Function{
        "add_obstacle",
        {takes::text("id"), takes::place("place"), takes::place("size")},
        ValueKind::number,
        "Stands a box of this width, height and depth on a place, facing as this agent does. From the next "
        "step it blocks paths, sight and sound. It replaces any that has the same id.",
        add_obstacle,
        true},
    Function{"move_obstacle",
             {{takes::text("id"), takes::place("place"), {"yaw", Function::Takes::number, "", true}}},
             ValueKind::number,
             "Moves an obstacle that a script or the game has added. False if none has this id.",
             move_obstacle,
             true},
    Function{"remove_obstacle",
             {takes::text("id")},
             ValueKind::number,
             "Removes an obstacle that a script or the game has added. False if none has this id.",
             remove_obstacle,
             true},
    Function{"path_length",
             {takes::place("from"), takes::place("to")},
             ValueKind::number,
             "Metres that this agent would walk between two places, or a billion if it cannot.",
             [](const AgentContext& context, const Arguments& in) {
               return Value::of_number(std::min(
                   1e9F, walking_distance(context, as_spot(context, in[0]), as_spot(context, in[1]))));
             }},
    Function{"path_partial",
             {},
             ValueKind::number,
             "Whether no whole path led to its latest goal, so that it goes or went only as near as it can.",
             [](const AgentContext& context, const Arguments& /*in*/) {
               return Value::of_truth(context.locomotion.is_partial != 0);
             }},
    Function{"on_link",
             {takes::text("kind")},
             ValueKind::number,
             "Whether it is crossing a link of this kind: 'drop', 'jump', 'jump_up', 'lift', or 'link' for a "
             "drawn one.",
             is_on_link},
    Function{"nearest_ground",
             {takes::place("place")},
             ValueKind::vector,
             "The nearest point that it may walk on, within 50 m.",
             [](const AgentContext& context, const Arguments& in) {
               return position_or(context.navigation.nearest(as_spot(context, in[0]), context.rules(),
                                                             Vec2(furthest_search)),
                                  as_spot(context, in[0]));
             }},
    Function{"nearest_area",
             {takes::place("place"), takes::name_of("area-type")},
             ValueKind::vector,
             "The nearest point of an area type, within 50 m.",
             nearest_of_area},
    Function{"walk_ray",
             {takes::place("from"), takes::place("to")},
             ValueKind::vector,
             "How far it could walk in a straight line.",
             walk_ray},
    Function{"wall_distance",
             {takes::place("place")},
             ValueKind::number,
             "Metres to the edge of the navmesh, up to 50.",
             wall_distance},
    Function{"random_point",
             {},
             ValueKind::vector,
             "Any point that it can walk to.",
             [](const AgentContext& context, const Arguments& /*in*/) {
               return random_point(context, context.body().position, infinity);
             }},
    Function{"random_point_near",
             {{takes::place("place"), {"radius"}}},
             ValueKind::vector,
             "A point that can be walked to from a place, without leaving the radius.",
             [](const AgentContext& context, const Arguments& in) {
               return random_point(context, as_spot(context, in[0]), as_amount(context, in[1], 0));
             }},
};

}  // namespace

std::span<const Function> navigation_functions() {
  return navigation_table;
}

}  // namespace skulk
