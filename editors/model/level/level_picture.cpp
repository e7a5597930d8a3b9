#include "editors/model/level/level_picture.h"

#include "core/assets/level_types.h"
#include "editors/analysis/recording/play_session.h"
#include "editors/model/level/cover_markup.h"
#include "editors/model/level/crowd_view.h"
#include "editors/model/level/game_view.h"
#include "editors/model/level/ghost_trails.h"
#include "editors/model/level/hud.h"
#include "editors/model/level/insights.h"
#include "editors/model/level/markup.h"
#include "editors/model/level/picking.h"
#include "editors/model/level/scene_terrain.h"
#include "editors/model/level/shadow_markup.h"
#include "editors/model/level/shot_preview.h"
#include "editors/model/level/timelines.h"

namespace skulk {

namespace {

bool is_lit(const LevelSession& level, Handle light) {
  if (level.play == nullptr) return level.project[light][light_type.state] != 0;
  const std::vector<Handle>& props = level.play->sources().props;
  const auto found = std::ranges::find(props, light);
  return found == props.end() ||
         level.play->world().state().props[static_cast<std::size_t>(found - props.begin())].is_on != 0;
}

}  // namespace

void draw_inhabitants(Overlay& overlay, const LevelSession& level, const Camera& camera) {
  const Project& project = level.project;
  const Figures figures(level);
  const Frustum view(camera);
  /// Metres beyond the view, from which a tall figure or its shadow may still reach into it.
  constexpr float margin = 30;
  std::vector<Index> agents;
  overlay.daylight = project[level.root][level_type.daylight];
  for (const auto& [object, extent] : level.scene.markup()) {
    const Element& element = project[object];
    if (element.tag == light_type.facts.tag) {
      const Overlay::Lamp lamp{shown_position(level, object), element[light_type.colour],
                               element[light_type.radius], element[light_type.brightness]};
      if (is_lit(level, object) && view.holds(lamp.position, lamp.radius)) overlay.lamps.push_back(lamp);
    } else if (element.tag == agent_type.facts.tag || element.tag == player_type.facts.tag) {
      const Index agent = level.play == nullptr ? no_index : level.play->agent_of(object);
      if (agent != no_index) agents.push_back(agent);
      if (agent == no_index && view.holds(extent.centre(), margin))
        overlay.figures.push_back(*figures.of(object));
    }
  }
  const float ceiling = overlay.slice.top;
  if (level.play != nullptr) {
    const State& state = level.play->world().state();
    for (Index agent = size_of(level.play->sources().actors); agent < state.identities.size(); ++agent)
      agents.push_back(agent);
    const Index viewer = level.is_in_game && is_filmed_by(level.play->world(), CameraKind::first_person)
                             ? level.play->world().loaded_level().lookup->player
                             : no_index;
    std::erase_if(agents, [&](Index agent) {
      return !is_shown(state, agent) || agent == viewer || state.bodies[agent].position.y > ceiling;
    });
    draw_agents(overlay, level, camera, agents);
  }
  std::erase_if(overlay.figures, [&](const Figure& figure) { return figure.position.y > ceiling; });
  std::erase_if(overlay.lamps, [&](const Overlay::Lamp& lamp) {
    return lamp.position.y > ceiling + (level.is_in_game ? 1.F : 0.F);
  });
  figures.dress(overlay, camera);
  std::ranges::stable_sort(overlay.lamps, {}, [&](const Overlay::Lamp& lamp) {
    return glm::distance(lamp.position, camera.pivot);
  });
}

Overlay clean_overlay(const LevelSession& level, const Camera& camera, const HeightSlice& slice) {
  Overlay overlay{.has_compass = false, .slice = slice};
  draw_inhabitants(overlay, level, camera);
  draw_shadows(overlay, level);
  if (level.play != nullptr) draw_happenings(overlay, level);
  return overlay;
}

void draw_level(Overlay& overlay, const LevelSession& level) {
  const Cutaway cutaway = cutaway_of(level);
  overlay.slice = cutaway.slice;
  overlay.peephole = cutaway.peephole;
  if (!level.is_in_game) overlay.solid_style = level.solid_style;
  draw_inhabitants(overlay, level, level.camera);
  if (level.piloted == Handle::none) draw_previewed_shot(overlay, level);
  draw_shadows(overlay, level);
  if (level.play != nullptr) {
    draw_happenings(overlay, level);
    draw_insights(overlay, level);
  }
  if (level.is_in_game) {
    overlay.hud = hud_of(level);
    overlay.has_compass = false;
    return;
  }
  draw_query_preview(overlay, level);
  draw_cover(overlay, level);
  if (level.play != nullptr) draw_ghosts(overlay, *level.play);
  draw_markup(overlay, level);
  outline_shadows(overlay, level);
}

}  // namespace skulk
