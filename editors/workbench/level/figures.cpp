#include "editors/workbench/level/figures.h"

#include "core/assets/level_types.h"
#include "editors/workbench/play/play_session.h"

namespace skulk {

Figure Figures::of(const ActorType& type, std::string_view archetype) const {
  const ArchetypeDef& def = archetypes_[&type == &agent_type ? archetype : ""];
  return {
      .radius = def.radius, .height = def.height, .colour = def.id.empty() ? type.facts.colour : def.colour};
}

std::optional<Figure> Figures::of(Handle object) const {
  const auto* type = dynamic_cast<const ActorType*>(level_.project.type_of(object));
  if (type == nullptr) return std::nullopt;
  if (const Index agent = level_.play == nullptr ? no_index : level_.play->agent_of(object);
      agent != no_index)
    return in_play(agent);

  const Element& element = level_.project[object];
  Figure figure = of(*type, element[agent_type.archetype]);
  figure.position = element[type->position];
  figure.yaw = type->yaw(element);
  return figure;
}

std::vector<Figure> Figures::spawned() const {
  std::vector<Figure> figures;
  if (level_.play == nullptr) return figures;
  const std::vector<Identity>& identities = level_.play->world().state().identities;
  for (Index agent = 0; agent < identities.size(); ++agent) {
    if (identities[agent].actor == no_index && identities[agent].alive != 0)
      figures.push_back(in_play(agent));
  }
  return figures;
}

Figure Figures::in_play(Index agent) const {
  const World& world = level_.play->world();
  const Body& body = world.state().bodies[agent];
  const Identity& identity = world.state().identities[agent];
  const ArchetypeDef& def = world.definitions().archetypes[identity.archetype];
  // The navmesh only approximates the floor, so the feet are put on the real one.
  const auto floor = body.link != no_index ? std::nullopt
                                           : level_.scene.cast({body.position + up * 0.5F, -up}, 1.2F,
                                                               LevelScene::Matter::solid);
  return {floor ? floor->position : body.position, body.yaw, def.radius, identity.alive != 0 ? def.height : 0,
          def.colour};
}

}  // namespace skulk
