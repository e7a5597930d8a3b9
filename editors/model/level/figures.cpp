#include "editors/model/level/figures.h"

#include "core/assets/animation_lookup.h"
#include "core/assets/level_types.h"
#include "core/editing/placement.h"
#include "editors/analysis/recording/play_session.h"
#include "editors/compiler/level/animation_binding.h"
#include "editors/model/level/timelines.h"
#include "editors/model/scene/level_edits.h"
#include "runtime/systems/animation/attachments.h"
#include "runtime/systems/level/world_terrain.h"
#include "runtime/systems/physics/sweep.h"

namespace skulk {

namespace {

float altitude_of(const World& world, const Body& body) {
  constexpr float probe = 0.2F;
  constexpr float furthest = 12;
  if (body.stance <= Stance::standing) return 0;
  const auto floor = sweep_ball(WorldTerrain(world.loaded_level(), world.state()),
                                body.position + up * (2 * probe), probe, -up * furthest);
  return floor ? std::max(floor->distance - probe, 0.0F) : infinity;
}

}  // namespace

bool is_shown(const State& state, Index agent) {
  const Identity& identity = state.identities[agent];
  return identity.alive != 0 ? state.visibilities[agent].is_visible != 0 : state.step < identity.lies_until;
}

const Costume& Figures::costume_of(Handle holder) const {
  const auto [entry, is_new] = costumes_.try_emplace(holder);
  if (!is_new || holder == Handle::none) return entry->second;
  const Handle animation = animation_for(level_.project, holder);
  if (!characters_.contains(animation))
    characters_[animation] = level_.models.characters.get(level_.project, animation);
  if (const auto& character = characters_[animation];
      character && character->model && !character->model->parts.empty())
    entry->second = {character, wears_of(level_.project, holder)};
  return entry->second;
}

Figure Figures::of(const ActorType& type, std::string_view archetype) const {
  const ArchetypeDef& def = archetypes_[archetype];
  return {.radius = def.radius,
          .height = def.height,
          .colour = def.id.empty() ? type.facts.colour : def.colour,
          .costume = costume_of(archetypes_.ids.find(archetype))};
}

std::optional<Figure> Figures::of(Handle object) const {
  const auto* type = dynamic_cast<const ActorType*>(level_.project.type_of(object));
  if (type == nullptr) return std::nullopt;
  if (const Index agent = level_.play == nullptr ? no_index : level_.play->agent_of(object);
      agent != no_index)
    return in_play(agent);

  const Element& element = level_.project[object];
  Figure figure = of(*type, archetype_id_of(level_.project, element));
  if (!body_overrides(element).empty()) {
    const ArchetypeDef def = archetypes_.of(object);
    figure = {
        .radius = def.radius, .height = def.height, .colour = def.colour, .costume = costume_of(object)};
  }
  figure.position = element[type->position];
  figure.yaw = type->yaw(element);
  return figure;
}

Figure Figures::in_play(Index agent) const {
  const World& world = level_.play->world();
  const Body& body = world.state().bodies[agent];
  const Identity& identity = world.state().identities[agent];
  const ArchetypeDef& def = world.definitions().archetypes[identity.archetype];
  const auto& costumes = level_.play->sources().costumes;
  const auto costume = costumes.find(identity.archetype);
  const bool has_looks = costume != costumes.end() && !costume->second.character->model->parts.empty();
  const bool shrinks = !has_looks && body.is_crouched != 0 && identity.alive != 0;
  return {footing_of(world.loaded_level(), body),
          body.yaw,
          def.radius,
          !is_shown(world.state(), agent) ? 0
          : shrinks                       ? def.traits.crouch_height
                                          : def.height,
          def.colour,
          has_looks ? costume->second : Costume(),
          agent,
          false,
          altitude_of(world, body),
          identity.alive == 0 && def.traits.dying == no_index};
}

void Figures::dress(Overlay& overlay, const Camera& camera) const {
  // In triangles. The nearest is always posed, however many it has.
  constexpr std::size_t most_posed = 250'000;
  constexpr std::size_t most_drawn = 600'000;
  const Frustum view(camera);
  std::vector<Figure*> seen;
  for (Figure& figure : overlay.figures) {
    const bool is_seen = figure.costume.character && view.holds(figure.position, 3 * figure.height);
    if (is_seen) seen.push_back(&figure);
    if (!is_seen) figure.costume = {};
  }
  std::ranges::stable_sort(
      seen, {}, [eye = camera.eye()](const Figure* figure) { return glm::distance(figure->position, eye); });

  Poser poser;
  std::size_t triangles = 0;
  for (Figure* figure : seen) {
    if (triangles > most_drawn) {
      figure->costume = {};
      continue;
    }
    figure->is_posed = figure->agent != no_index && !figure->lies_down && triangles < most_posed;
    for (const Surface& surface : figure->still().geometry->surfaces)
      triangles += surface.mesh->triangles.size();
    if (!figure->is_posed) continue;
    const World& world = level_.play->world();
    const AgentPose pose = pose_of(world.loaded_level(), world.state(), figure->agent, poser);
    std::vector<Mat4> joints;
    for (const Mat4& joint : pose.joints) joints.push_back(pose.placement * joint);
    std::ranges::move(skinned_surfaces(*figure->costume.character, joints, figure->costume.wears,
                                       figure->colour, pose.morph_weights),
                      std::back_inserter(overlay.skins));
  }
}

std::map<Handle, LevelScene::Shape> carried_shapes(const LevelSession& level) {
  std::map<Handle, LevelScene::Shape> shapes;
  const ScrubbedTrack scrubbed = scrubbed_track(level);
  for (const Handle object : scrubbed.followers) {
    if (const auto shape = level.scene.shapes().find(object); shape != level.scene.shapes().end())
      (shapes[object] = shape->second).placed.transform = scrubbed.shift * shape->second.placed.transform;
  }
  for (std::size_t index = 0; level.play != nullptr && index < level.play->sources().attachments.size();
       ++index) {
    const Handle object = level.play->sources().attachments[index];
    const auto shape = level.scene.shapes().find(object);
    if (shape == level.scene.shapes().end()) continue;
    Mat4& transform = (shapes[object] = shape->second).placed.transform;
    transform = level.play->world().state().attachments[index] *
                glm::inverse(box_type.frame(level.project[object])) * transform;
  }
  return shapes;
}

Vec3 shown_position(const LevelSession& level, Handle object) {
  if (level.play == nullptr) return position_of(level.project, object);
  const std::vector<Handle>& carried = level.play->sources().attachments;
  const auto found = std::ranges::find(carried, object);
  return found == carried.end() ? position_of(level.project, object)
                                : origin_of(level.play->world().state().attachments[static_cast<std::size_t>(
                                      found - carried.begin())]);
}

}  // namespace skulk
