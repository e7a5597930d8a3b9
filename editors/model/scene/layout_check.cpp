#include "editors/model/scene/layout_check.h"

#include <set>

#include "core/assets/animation_lookup.h"
#include "core/assets/archetype_rows.h"
#include "core/assets/level_types.h"
#include "editors/model/scene/level_edits.h"

namespace skulk {

namespace {

constexpr Vec2 quick_fix_reach{25, 25};

QuickFix moving_to(std::string label, Handle handle, Vec3 position) {
  return {std::move(label), handle, std::string(corner_type.position.name), format_vector(position)};
}

/// A point well inside an outline that has an area.
Vec3 spot_within(const Prism& zone) {
  Triangle largest{};
  for (const auto& corners : triangulate(zone.outline)) {
    Triangle each{};
    for (std::size_t i = 0; i < each.size(); ++i)
      each[i] = {zone.outline[corners[i]].x, zone.bottom, zone.outline[corners[i]].y};
    if (glm::length(area_normal(each)) > glm::length(area_normal(largest))) largest = each;
  }
  return (largest[0] + largest[1] + largest[2]) / 3.0F;
}

}  // namespace

void LayoutCheck::check_level() {
  for (const Handle object : objects_of(project_, scene_.root())) check(object);
}

void LayoutCheck::check(Handle object) {
  const TypeDecl* type = project_.type_of(object);
  const auto* line = dynamic_cast<const LineType*>(type);
  if (line != nullptr && !has_its_points(object, *line)) return;
  if (line != nullptr && line->form == LineType::Form::outline) check_outline(object);
  if (type == &rail_type) check_rail(object);
  if (const auto* walker = dynamic_cast<const WalkerType*>(type)) check_bounds(object, *walker);
  if (type == &spawner_type) check_spawner(object);

  if (navigation_.empty()) return;
  if (type == &link_type) check_link(object);
  if (type == &route_type) check_route(object);
  if (const auto* actor = dynamic_cast<const ActorType*>(type)) check_actor(object, *actor);
}

LayoutCheck::Footing LayoutCheck::footing_of(const ArchetypeDef& walker) const {
  // A profile that has just been added has no navmesh yet.
  const Index profile = walker.navmesh < navigation_.size() ? walker.navmesh.index : 0;
  Footing footing{navigation_[profile], {walker.costs}};
  const bool is_barred = (footing.query.mesh().kinds() & ~unsigned{footing.rules.flags()}) != 0;
  if (!walker.id.empty() && (profile != 0 || is_barred)) footing.whose = " for " + in_quotes(walker.id);
  return footing;
}

std::optional<NavPoint> LayoutCheck::ground_under(Handle handle, const Footing& footing, Severity severity,
                                                  std::string_view fault, Vec2 reach) {
  const Vec3 position = position_of(project_, handle);
  if (const auto ground = footing.query.nearest(position, footing.rules, reach)) return ground;
  const auto nearby = footing.query.nearest(position, footing.rules, quick_fix_reach);
  report_.add(
      severity, handle, fmt::format("{}{}; move it onto walkable ground", fault, footing.whose),
      nearby ? std::optional(moving_to("Move onto the navmesh", handle, nearby->position)) : std::nullopt);
  return std::nullopt;
}

bool LayoutCheck::has_its_points(Handle object, const LineType& type) {
  const std::size_t count = points_in(project_.elements(), project_[object]).size();
  const QuickFix removal{"Delete it", object};
  if (&type == &route_type) {
    // With one point, it is a post.
    if (count == 0)
      report_.add(Severity::warning, object, "it has no points; add some, or delete it", removal);
    return count > 0;
  }
  if (type.form == LineType::Form::pair && count > 2)
    report_.error(object, "it has {} points; keep only its two ends", count);
  if (count >= type.fewest_points()) return true;

  const std::string_view lack = type.form == LineType::Form::outline ? "no area"
                                : type.form == LineType::Form::pair  ? "a loose end"
                                                                     : "no length";
  report_.add(Severity::error, object,
              fmt::format("it has {}, with only {}; give it at least {}", lack, counted(count, "point"),
                          type.fewest_points()),
              removal);
  return false;
}

void LayoutCheck::check_outline(Handle object) {
  constexpr float least_area = 1e-3F;
  const std::vector<Vec2> outline = on_ground(line_of(project_.elements(), project_[object]));
  if (crosses_itself(outline)) {
    report_.warning(object, "its outline crosses itself; move the points so that it does not");
  } else if (std::abs(signed_area(outline)) < least_area) {
    report_.add(Severity::error, object, "it has no area, because its points lie on one line; move one aside",
                QuickFix{"Delete it", object});
  }
}

void LayoutCheck::check_rail(Handle rail) {
  const Spline spline = rail_type.spline(project_.elements(), project_[rail]);
  const std::vector<Handle> points = points_in(project_.elements(), project_[rail]);
  for (std::size_t piece = 0; piece < spline.pieces(); ++piece) {
    const Handle wall = scene_.solid_across(spline.piece(piece));
    if (wall == Handle::none) continue;
    report_.error(points[piece],
                  "from here the rail passes through {}; move its points or tangents clear of it",
                  describe(project_, wall));
  }
}

void LayoutCheck::check_link(Handle link) {
  for (const Handle end : points_in(project_.elements(), project_[link])) {
    const auto holds = [&](const NavQuery& query) {
      return query.nearest(position_of(project_, end), {}, query.mesh().reach_of_links()).has_value();
    };
    if (std::ranges::any_of(navigation_, holds)) continue;
    ground_under(end, {navigation_[0]}, Severity::error, "the link has a loose end here, off the navmesh",
                 navigation_[0].mesh().reach_of_links());
  }
}

void LayoutCheck::check_route(Handle route) {
  std::set<std::string> seen;
  for (const Handle user : scene_.users_of(route)) {
    if (dynamic_cast<const WalkerType*>(project_.type_of(user)) == nullptr) continue;
    for (const Handle walker : walkers_of(project_, user)) {
      const Footing footing = footing_of(archetypes_.of(walker));
      if (seen.insert(footing.whose).second) check_legs(route, footing);
    }
  }
  if (seen.empty()) check_legs(route, footing_of(archetypes_[""]));
}

void LayoutCheck::check_legs(Handle route, const Footing& footing) {
  const std::vector<Handle> points = points_in(project_.elements(), project_[route]);
  std::vector<std::optional<NavPoint>> ground;
  ground.reserve(points.size());
  for (const Handle point : points)
    ground.push_back(ground_under(point, footing, Severity::error, "it is off the navmesh"));

  const auto check_leg = [&](std::size_t from, std::size_t to) {
    const auto& start = ground[from];
    const auto& end = ground[to];
    if (!start || !end || footing.query.find_path(*start, *end, footing.rules) != nullptr) return true;
    report_.error(points[to], "it is unreachable from point {}{}; move one of them, or open a way between",
                  from + 1, footing.whose);
    return false;
  };
  const bool returns = project_[route][route_type.mode] == RouteMode::ping_pong;
  for (std::size_t from = 0; from < route_type.stretches(project_[route], points.size()); ++from) {
    // A one-way link may bar the way back.
    if (check_leg(from, (from + 1) % points.size()) && returns) check_leg(from + 1, from);
  }
}

void LayoutCheck::check_bounds(Handle walker, const WalkerType& type) {
  const Vec3 position = project_[walker][type.position];
  if (const Handle leash = scene_.target_of(walker, type.leash); leash != Handle::none) {
    const Tether tether{project_[leash][leash_type.position], project_[leash][leash_type.radius]};
    if (!tether.reaches(position)) {
      report_.add(
          Severity::error, walker,
          fmt::format("it is outside its {}; move it inside, or widen the ring", describe(project_, leash)),
          moving_to("Move inside", walker, tether.anchor));
    }
    const Handle route = scene_.target_of(walker, type.route);
    if (route != Handle::none && !std::ranges::all_of(line_of(project_.elements(), project_[route]),
                                                      [&](Vec3 point) { return tether.reaches(point); })) {
      report_.warning(walker, "{} leads outside its {}; shorten the route, or widen the ring",
                      describe(project_, route), describe(project_, leash));
    }
  }
  if (const Handle territory = scene_.target_of(walker, type.territory); territory != Handle::none) {
    const Prism zone = zone_type.prism(project_.elements(), project_[territory]);
    if (zone.contains(position) || triangulate(zone.outline).empty()) return;
    report_.add(Severity::error, walker,
                fmt::format("it is outside its territory {}; move it inside, or change the outline or height",
                            in_quotes(project_[territory].id())),
                moving_to("Move inside", walker, spot_within(zone)));
  }
}

void LayoutCheck::check_actor(Handle actor, const ActorType& type) {
  // One that is swept or carried needs no navmesh under it.
  if (with_inherited(project_, actor).given(archetype_type.movement) ||
      follower_of(project_, actor) != Handle::none)
    return;
  const Footing footing = footing_of(archetypes_.of(actor));
  const auto ground = ground_under(
      actor, footing, &type == &player_type ? Severity::warning : Severity::error, "it is off the navmesh");
  const Handle route = scene_.target_of(actor, type.route);
  if (!ground || route == Handle::none) return;

  const std::vector<Vec3> points = line_of(project_.elements(), project_[route]);
  const auto is_reachable = [&](Vec3 point) {
    const auto goal = footing.query.nearest(point, footing.rules);
    return !goal || footing.query.find_path(*ground, *goal, footing.rules) != nullptr;
  };
  if (points.empty() || std::ranges::any_of(points, is_reachable)) return;
  report_.error(actor, "{} is unreachable from where it stands; move it, or open a way between",
                describe(project_, route));
}

void LayoutCheck::check_spawner(Handle spawner) {
  const std::vector<Handle> waves = walkers_of(project_, spawner);
  if (waves.empty()) report_.warning(spawner, "it has no waves, so nobody appears; add one");
  if (navigation_.empty()) return;

  const Vec2 reach = glm::max(snap_reach, {project_[spawner][spawner_type.radius], 0});
  const auto check_ground = [&](const ArchetypeDef& walker) {
    ground_under(spawner, footing_of(walker), Severity::error, "it has no walkable ground", reach);
  };
  if (waves.empty()) check_ground(archetypes_[""]);
  for (const Handle wave : waves) check_ground(archetypes_.of(wave));
}

}  // namespace skulk
