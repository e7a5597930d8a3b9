#include "editors/workbench/compile/archetypes.h"

#include "core/assets/level_types.h"
#include "core/assets/project_types.h"

namespace skulk {

const ArchetypeDef& Archetypes::operator[](std::string_view id) const {
  const Handle handle = ids.find(id);
  const auto [entry, is_new] = known_.try_emplace(handle);
  if (!is_new) return entry->second;

  const ArchetypeType& type = archetype_type;
  const Element row = handle == Handle::none ? Element() : project_[handle];
  ArchetypeDef& def = entry->second = {
      .id = std::string(row.id()),
      .speed = row[type.speed],
      .acceleration = row[type.acceleration],
      .turn_rate = row[type.turn_rate],
      .radius = row[type.radius],
      .height = row[type.height],
      .colour = row[type.colour],
      .navmesh =
          static_cast<Index>(setting_index(project_, nav_profile_type, row[type.navmesh]).value_or(0))};

  std::size_t area = 0;
  for (const Handle kind : area_kinds_of(project_)) {
    const Handle own = cost_entry(project_, kind, def.id);
    const float cost =
        own == Handle::none ? project_[kind][area_kind_type.cost] : project_[own][cost_type.value];
    def.costs[++area] = cost < 0 ? infinity : cost;
  }
  return def;
}

ArchetypeDef Archetypes::of(Handle walker) const {
  const Element& element = project_[walker];
  if (element.tag != player_type.facts.tag) return (*this)[element[agent_type.archetype]];
  ArchetypeDef player = (*this)[""];
  player.id = player_type.facts.tag;
  player.speed = element[player_type.speed];
  player.colour = player_type.facts.colour;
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
