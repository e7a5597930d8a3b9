#include "editors/model/scene/layout_check.h"

#include <set>

#include "core/assets/animation_lookup.h"
#include "core/assets/archetype_rows.h"
#include "core/assets/level_types.h"
#include "core/assets/movement_types.h"
#include "core/bake/bake_settings.h"
#include "editors/model/scene/grounding.h"
#include "editors/model/scene/legs.h"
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
  if (misplaced_ > 1)
    report_.add(Severity::warning, scene_.root(),
                fmt::format("{} things are buried or floating; put them back on the ground", misplaced_),
                putting_all_on_ground(project_, scene_));
}

void LayoutCheck::check(Handle object) {
  const std::size_t first = report_.diagnostics.size();
  check_by_type(object);
  // A prefab stands on the ground of other files.
  if (project_.document_of(object).kind != DocumentKind::level) return;
  for (const Misplacement& misplaced : misplacements_of(project_, scene_, object)) {
    ++misplaced_;
    const auto is_about_it = [&](const Diagnostic& problem) { return problem.element == misplaced.element; };
    if (std::ranges::any_of(std::span(report_.diagnostics).subspan(first), is_about_it)) continue;
    report_.add(Severity::warning, misplaced.element,
                describe(project_, misplaced) + "; put it on the ground", putting_on_ground(misplaced));
  }
}

void LayoutCheck::check_by_type(Handle object) {
  const TypeDecl* type = project_.type_of(object);
  const auto* line = dynamic_cast<const LineType*>(type);
  if (line != nullptr && !has_its_points(object, *line)) return;
  if (line != nullptr && line->form == LineType::Form::outline) check_outline(object);
  if (type == &rail_type) check_rail(object);
  if (type == &link_type) check_leap(object);
  if (const auto* walker = dynamic_cast<const WalkerType*>(type)) check_bounds(object, *walker);
  if (type == &spawner_type) check_spawner(object);
  if (type == &door_type) check_door(object);

  if (navigation_.empty()) return;
  if (type == &link_type) check_link(object);
  if (type == &mover_type) check_lift(object);
  if (type == &nav_seed_type)
    ground_under(object, {navigation_.front()}, Severity::warning,
                 "it is off the navmesh, so it keeps nothing");
  if (type == &cover_point_type)
    ground_under(object, {navigation_.front()}, Severity::warning,
                 "it is off the navmesh, so nobody can use it");
  if (const auto* walled = dynamic_cast<const WalledType*>(type)) check_doorways(object, *walled);
  if (dynamic_cast<const BarrierType*>(type) != nullptr) check_barrier(object);
  if (type == &route_type) check_route(object);
  if (const auto* actor = dynamic_cast<const ActorType*>(type)) check_actor(object, *actor);
}

LayoutCheck::Footing LayoutCheck::footing_of(const ArchetypeDef& walker) const {
  // A profile that has just been added has no navmesh yet.
  const Index profile = walker.navmesh < navigation_.size() ? walker.navmesh.index : 0;
  Footing footing{navigation_[profile], {walker.costs}};
  const bool is_barred = (footing.query.mesh().kinds() & ~unsigned{footing.rules.flags()}) != 0;
  if (!walker.id.empty() && (profile != 0 || is_barred)) footing.whose = " for " + in_quotes(walker.id);
  footing.opens_doors = walker.id.empty() || walker.traits.opens_doors != 0;
  return footing;
}

std::optional<NavPoint> LayoutCheck::locate(const Footing& footing, Vec3 place, Vec2 reach) const {
  const SolidRay solids = [this](const Ray& ray, float length) {
    const auto hit = scene_.cast(ray, length, LevelScene::Matter::baked);
    return hit ? std::optional(hit->distance) : std::nullopt;
  };
  return footing.query.locate(solids, place, footing.rules, reach);
}

std::optional<NavPoint> LayoutCheck::ground_under(Handle handle, const Footing& footing, Severity severity,
                                                  std::string_view fault, Vec2 reach) {
  const Vec3 position = position_of(project_, handle);
  if (const auto ground = locate(footing, position, reach)) return ground;
  std::string cause;
  for (const Misplacement& misplaced : misplacements_of(project_, scene_, object_of(project_, handle))) {
    if (misplaced.element != handle) continue;
    cause = ", because " + describe(project_, misplaced);
    // The top of a post is no better a place.
    if (!locate(footing, misplaced.ground, {footing.query.mesh().reach_of_links().x, reach.y})) break;
    report_.add(severity, handle, fmt::format("{}{}{}; put it on the ground", fault, footing.whose, cause),
                putting_on_ground(misplaced));
    return std::nullopt;
  }
  const auto nearby = footing.query.nearest(position, footing.rules, quick_fix_reach);
  const auto is_seed = [&](Handle object) { return project_.type_of(object) == &nav_seed_type; };
  const auto has_least_area = [](const Element& profile) {
    return bake_settings(profile).min_island_area > 0;
  };
  const std::string_view filter = std::ranges::any_of(objects_of(project_, scene_.root()), is_seed)
                                      ? ", or see that a navmesh seed reaches its ground"
                                  : std::ranges::any_of(nav_profiles(project_), has_least_area)
                                      ? ", or lower the navmesh profile's smallest island"
                                      : "";
  report_.add(
      severity, handle,
      fmt::format("{}{}{}; move it onto walkable ground{}", fault, footing.whose, cause, filter),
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
    report_.add(Severity::error, points[piece],
                fmt::format("from here the rail passes through {}; move its points or tangents clear of it",
                            describe(project_, wall)),
                lifting_clear(rail, piece));
  }
}

std::optional<QuickFix> LayoutCheck::lifting_clear(Handle rail, std::size_t piece) const {
  constexpr int most_half_metres = 24;
  const std::vector<Handle> points = points_in(project_.elements(), project_[rail]);
  const std::array ends{piece, (piece + 1) % points.size()};
  std::vector<Spline::Knot> knots;
  for (const Handle point : points)
    knots.push_back({position_of(project_, point), project_[point].given(rail_point_type.tangent)});
  for (int lift = 1; lift <= most_half_metres; ++lift) {
    for (const std::size_t end : ends) knots[end].position.y += 0.5F;
    const Spline lifted(knots, project_[rail][rail_type.closed]);
    bool is_clear = true;
    for (std::size_t each = piece - std::min<std::size_t>(piece, 1);
         each < std::min(piece + 2, lifted.pieces()); ++each)
      is_clear = is_clear && scene_.solid_across(lifted.piece(each)) == Handle::none;
    if (!is_clear) continue;
    QuickFix fix = moving_to("Lift it clear", points[ends[0]], knots[ends[0]].position);
    fix.others = {moving_to("", points[ends[1]], knots[ends[1]].position)};
    return fix;
  }
  return std::nullopt;
}

void LayoutCheck::check_leap(Handle link) {
  const Element& element = project_[link];
  // Those make it a ladder, a hatch or a teleporter.
  if (element.given(link_type.type) || element.given(link_type.use.clip) ||
      element.given(link_type.use.seconds))
    return;
  constexpr std::string_view otherwise = "or give it an area type, a clip or seconds if it is no jump";
  const std::vector<Vec3> ends = line_of(project_.elements(), element);
  // Across and up. Far beyond a person's jump, and any that the project's bodies make.
  Vec2 longest(12, 6);
  for (const Handle row : settings_of(project_, archetype_type.movement.facts.of))
    longest = glm::max(
        longest, {project_[row][movement_type.jump_distance], project_[row][movement_type.jump_height]});
  const float rise = ends[1].y - ends[0].y;
  const bool is_two_way = element[link_type.direction] == LinkDirection::two_way;
  // A fall carries further.
  if (const float gap = ground_distance(ends[0], ends[1]); gap > longest.x + std::abs(rise))
    return report_.add(
        Severity::warning, link,
        fmt::format("it spans {:.0f} m, which is beyond any jump; shorten it, {}", gap, otherwise),
        QuickFix{"Delete it", link});
  if (rise > longest.y || (is_two_way && -rise > longest.y))
    return report_.add(
        Severity::warning, link,
        fmt::format("it leads {:.0f} m up, which is beyond any jump; make it a one-way drop, {}",
                    std::abs(rise), otherwise),
        rise < 0 ? QuickFix{"Make it one-way", link, std::string(link_type.direction.name), "one-way"}
                 : QuickFix{"Delete it", link});

  // A body may hop over an edge, so the link is blocked only if the way over the top is too.
  const float peak = std::max(ends[0].y, ends[1].y) + 1;
  std::vector<Vec3> arc = jumped_leg(ends[0], ends[1]).line;
  for (Vec3& point : arc) point.y += 1;
  const std::array over{ends[0] + up * 0.9F, Vec3(ends[0].x, peak, ends[0].z),
                        Vec3(ends[1].x, peak, ends[1].z), ends[1] + up * 0.9F};
  if (const Handle wall = scene_.solid_across(arc);
      wall != Handle::none && scene_.solid_across(over) != Handle::none)
    report_.add(Severity::warning, link,
                fmt::format("it passes through {}; move its ends, {}", describe(project_, wall), otherwise),
                QuickFix{"Delete it", link});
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
  std::set<std::pair<std::string, bool>> seen;
  for (const Handle user : scene_.users_of(route)) {
    if (dynamic_cast<const WalkerType*>(project_.type_of(user)) == nullptr) continue;
    for (const Handle walker : walkers_of(project_, user)) {
      const Footing footing = footing_of(archetypes_.of(walker));
      if (seen.emplace(footing.whose, footing.opens_doors).second) check_legs(route, footing);
    }
  }
  if (seen.empty()) check_legs(route, footing_of(archetypes_[""]));
}

void LayoutCheck::check_legs(Handle route, const Footing& footing) {
  const std::vector<Handle> points = points_in(project_.elements(), project_[route]);
  std::vector<std::optional<NavPoint>> ground;
  ground.reserve(points.size());
  for (const Handle point : points) {
    const auto& found =
        ground.emplace_back(ground_under(point, footing, Severity::error, "it is off the navmesh"));
    // The navmesh keeps an agent's radius from every wall, and a little more.
    const float gap = found ? ground_distance(found->position, position_of(project_, point)) : 0;
    if (gap > footing.query.mesh().reach_of_links().x - link_reach / 2)
      report_.add(
          Severity::warning, point,
          fmt::format("agents stop {:.1f} m short of it{}; move it onto walkable ground", gap, footing.whose),
          moving_to("Move onto the navmesh", point, found->position));
  }

  const auto check_leg = [&](std::size_t from, std::size_t to) {
    const auto& start = ground[from];
    const auto& end = ground[to];
    if (!start || !end) return true;
    if (footing.query.find_path(*start, *end, footing.rules) != nullptr) {
      check_barriers_between(points[to], footing, *start, *end, fmt::format("point {}", from + 1));
      return true;
    }
    report_.error(points[to], "it is unreachable from point {}{}; {}", from + 1, footing.whose,
                  footing.query.find_path(*start, *end) != nullptr
                      ? "every way crosses an area type that is forbidden, so allow that or open another way"
                      : "move one of them, or open a way between");
    return false;
  };
  const bool returns = project_[route][route_type.mode] == RouteMode::ping_pong;
  for (std::size_t from = 0; from < route_type.stretches(project_[route], points.size()); ++from) {
    // A one-way link may bar the way back.
    if (check_leg(from, (from + 1) % points.size()) && returns) check_leg(from + 1, from);
  }
}

void LayoutCheck::check_barriers_between(Handle handle, const Footing& footing, NavPoint start, NavPoint end,
                                         std::string_view from) {
  // A wire or a sequence may open it.
  if (!barriers_)
    barriers_.emplace(project_, scene_.root(),
                      [&](Handle barrier) { return !scene_.users_of(barrier).empty(); });
  const Handle barrier = barriers_->between(footing.query, start, end, footing.rules, footing.opens_doors);
  if (barrier == Handle::none) return;
  const std::string_view why = project_.type_of(barrier) != &door_type ? "is in the way"
                               : project_[barrier][door_type.bolted]   ? "is locked"
                                                                       : "its walker cannot open";
  report_.warning(handle,
                  "the only way from {} leads through {}, which {}; open a way, or wire something to it",
                  from, describe(project_, barrier), why);
}

/// Only if it is meant as one, since most movers carry platforms for the player.
void LayoutCheck::check_lift(Handle mover) {
  const Element& element = project_[mover];
  if (element.given(mover_type.agents).value_or(LiftUse::avoid) == LiftUse::avoid) return;
  const auto has_it = [&](const NavQuery& query) {
    return std::ranges::count(query.mesh().lifts(), element.id()) > 0;
  };
  if (std::ranges::any_of(navigation_, has_it)) return;
  const RouteMode mode = element[mover_type.mode];
  const bool comes_back = mode == RouteMode::ping_pong ||
                          (mode == RouteMode::once && element[mover_type.agents] == LiftUse::call);
  report_.warning(mover, "agents cannot ride it; {}",
                  project_[scene_.root()].given(level_type.navmesh)
                      ? "bake the level, since a navmesh from a file has no lifts"
                  : comes_back ? "at both ends of its path, bring its platform within a step of walkable "
                                 "ground, with nothing between"
                               : "set its mode to ping-pong, or to once and let agents call it");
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
  check_body(actor, actor);
  const Footing footing = footing_of(archetypes_.of(actor));
  const auto ground = ground_under(
      actor, footing, &type == &player_type ? Severity::warning : Severity::error, "it is off the navmesh");
  const Handle route = scene_.target_of(actor, type.route);
  if (!ground || route == Handle::none) return;

  const std::vector<Vec3> points = line_of(project_.elements(), project_[route]);
  const auto is_reachable = [&](Vec3 point) {
    const auto goal = locate(footing, point);
    return !goal || footing.query.find_path(*ground, *goal, footing.rules) != nullptr;
  };
  if (points.empty() || std::ranges::any_of(points, is_reachable)) return;
  report_.error(actor, "{} is unreachable from where it stands; move it, or open a way between",
                describe(project_, route));
}

void LayoutCheck::check_body(Handle holder, Handle row) {
  const ArchetypeDef walker = archetypes_.of(row);
  /// Times the profile's size. Doorways and cells leave about this much to spare.
  constexpr Vec2 leeway{1.5F, 1.2F};
  const std::vector<Element> profiles = nav_profiles(project_);
  const BakeSettings profile =
      bake_settings(profiles[walker.navmesh < profiles.size() ? walker.navmesh.index : 0]);
  // One that can crouch ducks by itself.
  const float height =
      with_inherited(project_, row).given(archetype_type.crouch_height).value_or(0) > 0 ? 0 : walker.height;
  const bool is_too_wide = walker.radius > profile.agent_radius * leeway.x;
  if (!is_too_wide && height <= profile.agent_height * leeway.y) return;
  // Once, where the size is set, and not at each agent that has it.
  const BodyProperties& body = archetype_type.body;
  const Handle giver = giver_of(project_, row, (is_too_wide ? body.radius : body.height).name);
  report_.warning(giver != Handle::none ? giver : holder,
                  "{} is {} m wide and {} m tall, but its navmesh is for {} by {} m, so it will pass through "
                  "walls; give it a larger navmesh profile",
                  in_quotes(walker.id), format_number(2 * walker.radius), format_number(walker.height),
                  format_number(2 * profile.agent_radius), format_number(profile.agent_height));
}

void LayoutCheck::check_doorways(Handle wall, const WalledType& type) {
  const std::vector<Handle> doorways = children_of(project_, wall, doorway_type);
  if (doorways.empty() || follower_of(project_, wall) != Handle::none) return;
  const WallPlan plan = type.plan(project_.elements(), project_[wall]);
  const BakeSettings profile = bake_settings(nav_profiles(project_).front());
  for (std::size_t index = 0; index < plan.openings.size() && plan.stretches() > 0; ++index) {
    const Opening& opening = plan.openings[index];
    // Those are windows and hatches.
    if (opening.sill > profile.agent_climb || opening.height < 0.8F * profile.agent_height) continue;
    const auto [from, to] = plan.stretch(plan.locate(opening.position).first);
    const Vec3 across =
        direction_of(yaw_of(to - from) + 90) * (plan.thickness / 2 + profile.agent_radius + 0.4F);
    const Vec3 foot = plan.foot_near(opening.position);
    const auto is_closed = [&](NavQuery& query) {
      constexpr Vec2 close_by{0.35F, 0.6F};
      const auto before = query.nearest(foot - across, {}, close_by);
      const auto behind = query.nearest(foot + across, {}, close_by);
      // With no ground on one side, it leads nowhere anyway.
      return before && behind &&
             query.find_path(*before, *behind, {.tether = {foot, glm::length(across) + opening.width}}) ==
                 nullptr;
    };
    const auto blocks_it = [&](Handle object) {
      return project_.type_of(object) == &blocker_type &&
             blocker_type.prism(project_.elements(), project_[object]).contains(foot);
    };
    if (!std::ranges::all_of(navigation_, is_closed) ||
        std::ranges::any_of(objects_of(project_, scene_.root()), blocks_it))
      continue;
    report_.warning(doorways[index],
                    "the navmesh does not lead through it; make it at least {} m wide and {} m high, and "
                    "clear what stands in it",
                    format_number(2 * profile.agent_radius + 0.4F),
                    format_number(profile.agent_height + 0.2F));
  }
}

void LayoutCheck::check_door(Handle door) {
  constexpr float thickest_wall = 2;
  if (follower_of(project_, door) != Handle::none) return;
  const Vec3 foot = project_[door][door_type.position];
  const Vec3 size = project_[door][door_type.size];
  const Vec3 through = direction_of(door_type.yaw(project_[door]) + (size.x < size.z ? 90.0F : 0.0F));
  // From inside a solid, the first face each way is seen from behind. The rays pass under any window.
  Handle wall = Handle::none;
  for (const Vec3 way : {through, -through}) {
    const auto hit = scene_.cast_two_sided({foot + up * std::min(size.y / 2, 0.6F), way}, thickest_wall);
    if (!hit || glm::dot(hit->normal, way) <= 0) return;
    wall = hit->object;
  }
  const WallPlan plan = walls_of(project_, wall);
  if (plan.stretches() == 0 || project_[wall].is_derived())
    return report_.warning(door, "it is inside {}, so nobody can pass; cut a hole there, or move it",
                           describe(project_, wall));
  const auto setting = [](const PropertyDecl& property, std::string value) {
    return QuickFix{.attribute = std::string(property.name), .value = std::move(value)};
  };
  QuickFix fix{.label = "Cut a doorway",
               .element = wall,
               .others = {setting(doorway_type.position, format_vector(plan.foot_near(foot))),
                          setting(doorway_type.width, format_number(std::max(size.x, size.z))),
                          setting(doorway_type.height, format_number(size.y))},
               .new_child = std::string(doorway_type.facts.tag)};
  if (const float sill = foot.y - plan.foot_near(foot).y; sill > 0.01F)
    fix.others.push_back(setting(doorway_type.sill, format_number(sill)));
  report_.add(Severity::warning, door,
              fmt::format("it is inside a wall of {}, with no doorway; cut one, or move it",
                          describe(project_, wall)),
              std::move(fix));
}

void LayoutCheck::check_barrier(Handle barrier) {
  if (!project_[scene_.root()].given(level_type.navmesh)) return;
  const auto ground = navigation_[0].nearest(position_of(project_, barrier), {}, {0.1F, 1});
  if (ground && !navigation_[0].mesh()[ground->polygon].is_gate)
    report_.warning(barrier,
                    "the level's navmesh file is not cut to its shape, so it shuts whole polygons, or none "
                    "if it can be walked round; bake the file again with it in place");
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
  for (const Handle wave : waves) {
    check_ground(archetypes_.of(wave));
    check_body(spawner, wave);
  }
}

}  // namespace skulk
