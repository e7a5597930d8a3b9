#include "editors/compiler/level/archetypes.h"

#include "core/assets/archetype_rows.h"
#include "core/assets/level_types.h"
#include "core/assets/project_types.h"

namespace skulk {

const ArchetypeDef& Archetypes::operator[](std::string_view id) const {
  const Handle handle = ids.find(id);
  const auto [entry, is_new] = known_.try_emplace(handle);
  if (is_new)
    entry->second = compile(handle, handle == Handle::none ? Element() : with_inherited(project_, handle));
  return entry->second;
}

ArchetypeDef Archetypes::compile(Handle row, const Element& values) const {
  const BodyProperties& body = archetype_type.body;
  const std::vector<Handle> lineage = row == Handle::none ? std::vector<Handle>() : lineage_of(project_, row);
  ArchetypeDef def{
      .id = row == Handle::none ? "" : std::string(project_[row].id()),
      .speed = values[body.speed],
      .acceleration = values[body.acceleration],
      .turn_rate = values[body.turn_rate],
      .radius = values[body.radius],
      .height = values[body.height],
      .colour = values[body.colour],
      .navmesh = static_cast<Index>(
          setting_index(project_, nav_profile_type, values[archetype_type.navmesh]).value_or(0))};
  std::size_t area = 0;
  for (const Handle kind : area_kinds_of(project_)) {
    Handle own = Handle::none;
    for (const Handle giver : lineage) {
      if (own == Handle::none) own = cost_entry(project_, kind, project_[giver].id());
    }
    const float cost =
        own == Handle::none ? project_[kind][area_kind_type.cost] : project_[own][cost_type.value];
    def.costs[++area] = cost < 0 ? infinity : cost;
  }
  return def;
}

BodyOverrides body_overrides(const Element& agent) {
  BodyOverrides overrides;
  for (const Attribute& each :
       agent.tag == agent_type.facts.tag ? std::span(agent.attributes) : std::span<const Attribute>()) {
    if ((each.name != agent_type.id.name && archetype_type.find(each.name) != nullptr) ||
        each.name.starts_with(attribute_column_prefix))
      overrides.emplace(each.name, each.value);
  }
  return overrides;
}

ArchetypeDef Archetypes::of(Handle walker) const {
  const Element& element = project_[walker];
  const std::string id = archetype_id_of(project_, element);
  if (!body_overrides(element).empty()) return compile(ids.find(id), with_inherited(project_, walker));
  if (element.tag != player_type.facts.tag) return (*this)[id];
  ArchetypeDef player = (*this)[id];
  constexpr float usual_speed = 3;
  if (player.id.empty()) player.colour = player_type.facts.colour;
  player.speed = element.given(player_type.speed).value_or(player.id.empty() ? usual_speed : player.speed);
  player.id = player_type.facts.tag;

  return player;
}

std::vector<Handle> walkers_of(const Project& project, Handle object) {
  return project.type_of(object) == &spawner_type ? children_of(project, object, wave_type)
                                                  : std::vector{object};
}

Handle cost_entry(const Project& project, Handle area_kind, std::string_view archetype) {
  for (const Handle entry : children_of(project, area_kind, cost_type)) {
    if (!archetype.empty() && project[entry][cost_type.archetype] == archetype) return entry;
  }
  return Handle::none;
}

}  // namespace skulk
