#include "editors/workbench/level/figures.h"

#include "editors/workbench/play/play_session.h"

namespace skulk {

Figure Figures::of(const ActorType& type, std::string_view archetype) const {
  const Handle row = &type == &agent_type ? archetypes_.find(archetype) : Handle::none;
  const ArchetypeDef def = archetype_def(row == Handle::none ? Element() : level_.project[row]);
  return {.radius = def.radius,
          .height = def.height,
          .colour = row == Handle::none ? type.facts.colour : def.colour};
}

std::optional<Figure> Figures::of(Handle object) const {
  const auto* type = dynamic_cast<const ActorType*>(level_.project.type_of(object));
  if (type == nullptr) return std::nullopt;
  const Element& element = level_.project[object];
  Figure figure = of(*type, element[agent_type.archetype]);
  figure.position = element[type->position];
  figure.yaw = yaw_of(rotation_matrix(element[type->rotation])[2]);

  const Index agent = level_.play == nullptr ? no_index : level_.play->agent_of(object);
  if (agent == no_index) return figure;
  const Body& body = level_.play->world().state().bodies[agent];
  // The navmesh only approximates the floor, so the feet are put on the real one.
  const auto floor = level_.scene.collision().cast({body.position + up * 0.5F, -up}, 1.2F, Faces::front);
  figure.position = floor ? floor->position : body.position;
  figure.yaw = body.yaw;
  return figure;
}

}  // namespace skulk
