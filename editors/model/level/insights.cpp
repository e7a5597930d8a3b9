#include "editors/model/level/insights.h"

#include "core/assets/archetype_rows.h"
#include "core/assets/level_types.h"
#include "editors/analysis/recording/play_session.h"
#include "editors/model/level/game_view.h"
#include "runtime/mechanics/weapons/weapons.h"
#include "runtime/systems/gameplay/claims.h"
#include "runtime/systems/navigation/avoidance.h"
#include "runtime/systems/navigation/corridor.h"
#include "runtime/systems/senses/sight.h"

namespace skulk {

namespace {

constexpr std::array alertness_colours{Colour{0x9fd8ff}, colours::warning, colours::error};
constexpr Colour claim_colour{0xc58cff};

struct Cone {
  Vec3 feet{};
  float eye_height = 0;
  float yaw = 0;
  float range = 0;
  float focus = 0;  ///< Degrees to each side.
  float periphery = 0;
};

/// `clear` gives the share of a line that is.
void draw_cone(Overlay& overlay, const Cone& cone, Colour colour,
               const std::function<float(Vec3, Vec3)>& clear) {
  constexpr float degrees_a_ray = 3;
  const auto fan = [&](float from, float to, float opacity) {
    auto faces = std::make_shared<std::vector<Triangle>>();
    const int pieces = static_cast<int>(std::ceil((to - from) / degrees_a_ray));
    Vec3 last{};
    for (int ray = 0; ray <= pieces && pieces > 0; ++ray) {
      const Vec3 way =
          direction_of(cone.yaw + glm::mix(from, to, static_cast<float>(ray) / static_cast<float>(pieces))) *
          cone.range;
      const Vec3 eye = cone.feet + up * cone.eye_height;
      const Vec3 end = cone.feet + way * clear(eye, eye + way);
      if (ray > 0) faces->push_back({cone.feet, last, end});
      last = end;
    }
    overlay.shadings.push_back({faces, colour, opacity});
  };
  fan(-cone.focus, cone.focus, 0.2F);
  fan(cone.focus, cone.periphery, 0.07F);
  fan(-cone.periphery, -cone.focus, 0.07F);
}

Overlay::Stroke arrow(Vec3 from, Vec2 way, Colour colour) {
  return {.points = {from, from + Vec3(way.x, 0, way.y)},
          .colour = colour,
          .width = 2,
          .ending = Overlay::Ending::arrow};
}

/// Draws for one agent.
class InsightPainter {
 public:
  InsightPainter(Overlay& overlay, const World& world, Index agent)
      : overlay_(overlay),
        world_(world),
        state_(world.state()),
        agent_(agent),
        body_(state_.bodies[agent]),
        archetype_(world.definitions().archetypes[state_.identities[agent].archetype]),
        perception_(state_.perceptions[agent]) {}

  [[nodiscard]] bool can_notice_the_player() const {
    const Index player = world_.loaded_level().lookup->player;
    return archetype_.traits.senses != no_index &&
           (world_.definitions().senses[archetype_.traits.senses].notices &
            world_.definitions().archetypes[state_.identities[player].archetype].traits.tags) != 0;
  }
  [[nodiscard]] bool is_fighting() const {
    const Percept* target = perception_.target();
    return target != nullptr && target->level == Alertness::alert &&
           std::ranges::any_of(brain_of(world_.definitions(), state_.identities[agent_]).nodes,
                               [&](const NodeDef& node) {
                                 return world_.definitions().node_types[node.type] == "FireWeapon";
                               });
  }

  /// As far as it would see the player in the light that the player stands in.
  void draw_sight(bool with_presence, bool is_for_player) const {
    if (archetype_.traits.senses == no_index || world_.state().identities[agent_].is_asleep != 0) return;
    const SenseDef& sense = world_.definitions().senses[archetype_.traits.senses];
    const Index player = world_.loaded_level().lookup->player;
    // A player can do nothing about eyes that see all round, and would only be told of an ambush.
    if (sense.range > 0 && (!is_for_player || sense.focus < 180))
      draw_cone(overlay_,
                {body_.position, archetype_.height * 0.9F, body_.yaw,
                 sense.range_in(player == no_index ? 1 : state_.visibilities[player].light), sense.focus,
                 sense.periphery},
                colour(),
                [&](Vec3 from, Vec3 to) { return clear_share(world_.loaded_level(), state_, from, to); });
    if (with_presence && sense.presence > 0 && sense.presence < 100)
      overlay_.strokes.push_back(
          {.points = ground_circle(body_.position, sense.presence), .colour = colour(), .dashed = true});
  }

  void draw_awareness() const {
    const Percept* target = perception_.target();
    // One that always knows has nothing to show.
    if (target == nullptr || target->awareness == 0 ||
        world_.definitions().senses[archetype_.traits.senses].range == 0)
      return;
    constexpr std::array signs{"", "?", "!"};
    overlay_.gauges.push_back({body_.position + up * (archetype_.height + 0.35F), target->awareness, colour(),
                               signs.at(static_cast<std::size_t>(target->level))});
  }

  void draw_last_known() const {
    const Percept* target = perception_.target();
    if (target == nullptr) return;
    overlay_.strokes.push_back(
        {.points = {eyes_of(world_.definitions(), state_, agent_), target->last_known + up},
         .colour = colour(),
         .dashed = target->is_sensed == 0});
    if (target->is_sensed != 0) return;
    overlay_.ribbons.push_back({ground_circle(target->last_known, 0.45F), colour(), 0.12F});
    overlay_.labels.push_back({target->last_known + up, "eye", "last known",
                               fmt::format("{:.0f} s ago", seconds_in(state_.step - target->sensed)),
                               colour()});
  }

  void draw_path() const {
    const Locomotion& locomotion = state_.locomotions[agent_];
    if (!locomotion.is_walking()) return;
    const std::vector<Vec3> path =
        planned_path(world_.navigation(archetype_.navmesh), body_, locomotion.corridor);
    overlay_.strokes.push_back({.points = path,
                                .colour = colours::white,
                                .width = 2,
                                .opacity = 0.8F,
                                .ending = Overlay::Ending::square});
    if (locomotion.is_partial != 0)
      overlay_.labels.push_back(
          {locomotion.order.goal, "warning", "No whole path leads here", "", colours::warning});
  }

  void draw_steering() const {
    const AvoidanceState& avoidance_state = body_.avoidance_state;
    const Vec3 hips = body_.position + up * 0.1F;
    if (avoidance_state.heading != Vec2(0))
      overlay_.strokes.push_back(arrow(hips, avoidance_state.heading, colours::accent));
    if (avoidance_state.velocity != Vec2(0))
      overlay_.strokes.push_back(arrow(hips, avoidance_state.velocity / 2.0F, colours::success));
    if (avoidance_state.press != Vec2(0))
      overlay_.strokes.push_back(arrow(hips, avoidance_state.press * 0.7F, colours::warning));

    const Order& order = state_.locomotions[agent_].order;
    const Separation& separation = archetype_.traits.separation;
    if (order.kind != OrderKind::seek || separation.space <= 0) return;
    const Vec3 way = avoidance_state.heading != Vec2(0)
                         ? Vec3(avoidance_state.heading.x, 0, avoidance_state.heading.y)
                         : direction_of(body_.yaw);
    std::vector<Vec3> wedge{hips};
    for (int piece = -12; piece <= 12; ++piece)
      wedge.push_back(hips +
                      direction_of(yaw_of(way) + separation.acceptance * static_cast<float>(piece) / 12) *
                          separation.space);
    wedge.push_back(hips);
    overlay_.strokes.push_back(
        {.points = ground_circle(hips, separation.space), .colour = claim_colour, .width = 1});
    overlay_.strokes.push_back({.points = wedge, .colour = claim_colour, .width = 1, .fill = 0.15F});
    overlay_.strokes.push_back({.points = ground_circle(order.goal, separation.weight_radius),
                                .colour = claim_colour,
                                .width = 1,
                                .dashed = true});
    const Vec2 result =
        on_ground(way) + separation_push(world_.spatial_index(), world_.definitions(), state_, agent_,
                                         on_ground(way), ground_distance(body_.position, order.goal));
    overlay_.strokes.push_back(
        arrow(hips, result / std::max(1.0F, glm::length(result) / 1.5F), claim_colour));
  }

  void draw_claims() const {
    for (const Claim& claim : claims_of(state_, agent_)) {
      const Resource& resource = claim.resource;
      const InternedName& object =
          world_.definitions().texts[resource.object == no_index ? empty_text : resource.object.index];
      const Vec3 place = resource.agent != no_index         ? state_.bodies[resource.agent].position
                         : object.meaning == Meaning::place ? object.position
                                                            : body_.position;
      if (claim.is_granted == 0) continue;
      overlay_.strokes.push_back({.points = {body_.position + up * 0.5F, place + up * 0.5F},
                                  .colour = claim_colour,
                                  .width = 2,
                                  .dashed = true,
                                  .ending = Overlay::Ending::square});
      if (resource.name != empty_text)
        overlay_.labels.push_back({(body_.position + place) / 2.0F, "claim", "",
                                   world_.definitions().texts[resource.name].text, claim_colour});
    }
  }

 private:
  [[nodiscard]] Colour colour() const {
    return alertness_colours.at(static_cast<std::size_t>(perception_.alertness()));
  }

  Overlay& overlay_;
  const World& world_;
  const State& state_;
  Index agent_;
  const Body& body_;
  const ArchetypeDef& archetype_;
  const Perception& perception_;
};

void draw_noise(Overlay& overlay, const PlaySession& play, float ceiling, bool is_for_player) {
  constexpr std::size_t most_rings = 300;
  const auto recent = play.recent_stimuli();
  for (const auto& [step, stimulus] : recent.last(std::min(recent.size(), most_rings))) {
    const float age = static_cast<float>(play.world().state().step - step) * step_seconds;
    const bool is_step = stimulus.propagation == Propagation::footstep;
    const float fade = 1 - age / (is_step ? 0.45F : 1);
    // A player sees shots, and a firefight's rings would hide all else.
    const std::string& name = play.world().definitions().texts[stimulus.message.name].text;
    const bool is_gunfire = std::ranges::count(weapon_stimuli, name) > 0;
    if (fade > 0 && stimulus.position.y < ceiling && !(is_for_player && is_gunfire))
      overlay.strokes.push_back(
          {.points = ground_circle(stimulus.position, stimulus.range * std::min(1.0F, 0.3F + age * 4)),
           .colour = is_step ? colours::white : colours::hot,
           .width = is_step ? 1.0F : 2.0F,
           .opacity = fade * (is_step ? 0.4F : 0.9F)});
  }
}

Colour colour_of_score(float score) {
  const Vec3 rgb =
      255.0F * (score < 0.5F ? glm::mix(Vec3(1, 0.35F, 0.3F), Vec3(1, 0.85F, 0.3F), 2 * score)
                             : glm::mix(Vec3(1, 0.85F, 0.3F), Vec3(0.25F, 0.9F, 0.45F), 2 * score - 1));
  return Colour{static_cast<std::uint32_t>(rgb.x) << 16U | static_cast<std::uint32_t>(rgb.y) << 8U |
                static_cast<std::uint32_t>(rgb.z)};
}

}  // namespace

void draw_insights(Overlay& overlay, const LevelSession& level) {
  constexpr std::size_t most_agents = 40;
  constexpr float reach_of_a_drawing = 17;
  const World& world = level.play->world();
  const State& state = world.state();
  const Insights& shows = level.insights;
  const float ceiling = ceiling_of_view(level);
  const Frustum frustum(level.camera);
  std::vector<Neighbour> near;
  for (Index agent = 0; agent < state.bodies.size(); ++agent) {
    const Vec3 feet = state.bodies[agent].position;
    if (state.identities[agent].is_present() && state.visibilities[agent].is_visible != 0 &&
        feet.y < ceiling && frustum.holds(feet, reach_of_a_drawing))
      near.push_back({agent, agent == level.watched_agent ? 0 : glm::distance(feet, level.camera.pivot)});
  }
  const auto rest = near.begin() + static_cast<std::ptrdiff_t>(std::min(near.size(), most_agents));
  std::partial_sort(near.begin(), rest, near.end());
  near.erase(rest, near.end());

  for (const Neighbour each : near) {
    const InsightPainter painter(overlay, world, each.agent);
    const Handle source = level.play->source_of(each.agent);
    const bool is_singled_out =
        !level.is_in_game &&
        (shows.for_all || each.agent == level.watched_agent ||
         (state.identities[each.agent].actor != no_index && level.selection.contains(source)));
    const bool is_wanted = !level.is_in_game || painter.can_notice_the_player();
    // Once a soldier is fighting, there is no sneaking past him.
    if (shows.sight && is_wanted && !(level.is_in_game && painter.is_fighting()))
      painter.draw_sight(is_singled_out, level.is_in_game);
    if (shows.awareness && is_wanted) painter.draw_awareness();
    if (shows.claims && !level.is_in_game) painter.draw_claims();
    if (!is_singled_out) continue;
    if (shows.awareness) painter.draw_last_known();
    if (shows.path) painter.draw_path();
    if (shows.steering) painter.draw_steering();
    // The others have their objects' labels.
    const Identity& identity = state.identities[each.agent];
    const ArchetypeDef& archetype = world.definitions().archetypes[identity.archetype];
    if (identity.actor == no_index)
      overlay.labels.push_back({state.bodies[each.agent].position + up * (archetype.height + 0.1F), "agent",
                                name_of(world.definitions(), identity),
                                world.definitions().texts[state.visibilities[each.agent].state].text,
                                archetype.colour, each.agent == level.watched_agent});
  }
  if (shows.noise) draw_noise(overlay, *level.play, ceiling, level.is_in_game);
}

void draw_sight_of(Overlay& overlay, const LevelSession& level, Handle agent) {
  const Project& project = level.project;
  const Element values = with_inherited(project, agent);
  const Element* row = project.elements().find(
      IdIndex(project, settings_of(project, sense_table_type.of)).find(values[archetype_type.body.senses]));
  if (row == nullptr || !level.insights.sight) return;
  const Cone cone{project[agent][agent_type.position], values[archetype_type.body.height] * 0.9F,
                  agent_type.yaw(project[agent]),      (*row)[sense_type.range],
                  (*row)[sense_type.focus] / 2,        (*row)[sense_type.periphery] / 2};
  if (cone.range == 0) return;
  draw_cone(overlay, cone, alertness_colours[0], [&](Vec3 from, Vec3 to) {
    const auto hit =
        level.scene.cast({from, (to - from) / cone.range}, cone.range, LevelScene::Matter::baked);
    return hit ? hit->distance / cone.range : 1;
  });
}

void draw_query_preview(Overlay& overlay, const LevelSession& level) {
  const QueryPreview& preview = level.query_preview;
  if (preview.points.empty()) return;
  for (Index index = 0; index < preview.points.size(); ++index) {
    const QueryPoint& point = preview.points[index];
    if (point.dropped_by == no_index) {
      overlay.dots.push_back({point.position, colour_of_score(point.score),
                              index == preview.best ? 9.0F : 6.0F, "", index == preview.best});
    } else {
      overlay.dots.push_back(
          {point.position,
           level.selection.contains(preview.steps[point.dropped_by]) ? colours::accent : Colour{0x596070},
           3.5F});
    }
  }
  if (preview.best != no_index)
    overlay.strokes.push_back({.points = {preview.self + up * 0.1F, preview.points[preview.best].position},
                               .colour = colours::success,
                               .dashed = true,
                               .ending = Overlay::Ending::arrow});
  overlay.ribbons.push_back({ground_circle(preview.target, 0.7F), colours::error, 0.12F});
  overlay.legend = {{"Best", colour_of_score(1)},
                    {"Worst", colour_of_score(0)},
                    {"Filtered out", Colour{0x596070}},
                    {"By this filter", colours::accent}};
}

}  // namespace skulk
