#pragma once

#include "core/assets/lookup.h"
#include "runtime/data/definitions/definitions.h"

namespace skulk {

/// The archetype table's values, with the area costs and navmesh profiles of the project file. Make a new one
/// after either has changed.
class Archetypes {
 public:
  explicit Archetypes(const Project& project) : ids(project, archetypes_of(project)), project_(project) {}

  /// The archetype with this id, without its brain. An unknown id gives the defaults.
  [[nodiscard]] const ArchetypeDef& operator[](std::string_view id) const;
  /// The archetype of an agent (with its overrides), a wave or the player.
  [[nodiscard]] ArchetypeDef of(Handle walker) const;

  const IdIndex ids;

 private:
  [[nodiscard]] ArchetypeDef compile(Handle row, const Element& values) const;

  const Project& project_;
  mutable std::unordered_map<Handle, ArchetypeDef> known_;
};

/// The columns of its archetype's row for which an agent has its own values, with those values.
using BodyOverrides = std::map<std::string, std::string>;
BodyOverrides body_overrides(const Element& agent);

/// The elements that name an object's archetypes: a spawner's waves, or else the object itself.
std::vector<Handle> walkers_of(const Project& project, Handle object);

/// The element that overrides an area type's cost for an archetype. Handle::none if the default cost applies.
Handle cost_entry(const Project& project, Handle area_kind, std::string_view archetype);

}  // namespace skulk
