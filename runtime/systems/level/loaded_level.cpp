#include "runtime/systems/level/loaded_level.h"

namespace skulk {

Index LoadedLevel::find_text(std::string_view letters) const {
  const auto found = text_indices.find(letters);
  return found == text_indices.end() ? no_index : found->second;
}

Index LoadedLevel::event_named(std::string_view name) const {
  while (find_text(name) == no_index) {
    const std::size_t dot = name.rfind('.');
    if (dot == std::string_view::npos) return empty_text;
    name = name.substr(0, dot);
  }
  return find_text(name);
}

std::vector<NavQuery> LoadedLevel::nav_queries() const {
  const SolidRay solids = [world = collision](const Ray& ray, float reach) {
    const auto hit = world->cast(ray, reach, Faces::front);
    return hit ? std::optional(hit->distance) : std::nullopt;
  };
  std::vector<NavQuery> queries;
  queries.reserve(navmeshes.size());
  for (const auto& mesh : navmeshes) queries.emplace_back(mesh, solids, lookup->guides.get()[queries.size()]);
  return queries;
}

}  // namespace skulk
