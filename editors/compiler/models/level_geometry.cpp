#include "editors/compiler/models/level_geometry.h"

#include <map>

#include "core/assets/animation_lookup.h"
#include "core/assets/level_types.h"
#include "core/assets/lookup.h"
#include "core/assets/project_types.h"
#include "core/bake/bake_settings.h"
#include "core/base/hash.h"
#include "editors/compiler/models/level_cuts.h"

namespace skulk {

namespace {

/// The solids that follow a mover which agents may ride.
void add_platform(BakeInput& input, const Project& project, const Element& mover,
                  std::span<const Solid> solids) {
  const std::vector<Vec3> path = line_of(project.elements(), mover);
  const RouteMode mode = mover[mover_type.mode];
  const LiftUse use = mover[mover_type.agents];
  const bool goes_both_ways =
      mode == RouteMode::ping_pong || (mode == RouteMode::once && use == LiftUse::call);
  if (use != LiftUse::avoid && goes_both_ways && path.size() >= 2 && !solids.empty())
    input.platforms.push_back(
        {std::string(mover.id()), placed_triangles(solids), path.back() - path.front()});
}

}  // namespace

bool is_unwalkable(const Project& project, Handle object) {
  return project.type_of(object) == &roof_type && !project[object][roof_type.walkable];
}

BakeInput bake_input_of(const Project& project, Handle level, GeometrySource& source,
                        std::vector<Handle>* owners) {
  std::vector<Handle> objects = objects_of(project, level);
  std::ranges::stable_sort(objects, {}, [&](Handle handle) { return project[handle].id(); });
  const LevelCuts cuts(project, level, source);
  BakeInput input;
  std::map<std::string, std::vector<Solid>, std::less<>> carried;
  for (const Handle object : objects) {
    add_navigation_marks(input, project, object);
    if (dynamic_cast<const SolidType*>(project.type_of(object)) == nullptr) continue;
    const Handle follower = follower_of(project, object);
    const std::size_t first = input.solids.size();
    std::ranges::copy(
        cuts.geometry_of(object).solids(),
        std::back_inserter(follower == Handle::none ? input.solids
                                                    : carried[project[follower][box_type.follows]]));
    for (std::size_t index = first; index < input.solids.size() && is_unwalkable(project, object); ++index)
      input.unwalkable.insert(index);
    if (owners != nullptr) owners->resize(input.solids.size(), object);
  }
  for (const Handle object : objects) {
    if (project.type_of(object) == &mover_type)
      add_platform(input, project, project[object], carried[std::string(project[object].id())]);
  }
  return input;
}

void add_navigation_marks(BakeInput& input, const Project& project, Handle object) {
  const TypeDecl* type = project.type_of(object);
  const Element& element = project[object];
  if (type == &area_type)
    input.volumes.push_back(
        {area_type.prism(project.elements(), element), area_index(project, element[area_type.type])});
  if (type == &blocker_type)
    input.volumes.push_back({blocker_type.prism(project.elements(), element), NavVolume::blocked});
  if (const auto* barrier = dynamic_cast<const BarrierType*>(type)) {
    const Mat4 frame =
        compose(element[barrier->position], {0, barrier->yaw(element), 0}, element[barrier->size]);
    std::vector<Vec3> corners;
    for (const Vec2 corner : {Vec2(-1, -1), Vec2(1, -1), Vec2(1, 1), Vec2(-1, 1)})
      corners.push_back(transform_point(frame, {corner.x / 2, 0, corner.y / 2}));
    input.volumes.push_back({Prism::over(corners, std::min(element[barrier->size].y, 1.0F)),
                             static_cast<AreaIndex>(max_areas + hash_bytes(element.id()) % gate_areas)});
  }
  if (type == &nav_seed_type) input.seeds.push_back(element[nav_seed_type.position]);
  if (const CoverPointType& own = cover_point_type; type == &own) {
    using enum CoverPointType::Sides;
    const bool is_high = element[own.kind] == CoverPointType::Kind::high;
    const auto peeks = [&](CoverPointType::Sides side) {
      return static_cast<std::uint8_t>(is_high && (element[own.peek] == side || element[own.peek] == both));
    };
    input.cover.push_back({element[own.position], own.yaw(element), static_cast<std::uint8_t>(is_high),
                           peeks(left), peeks(right)});
  }
  if (type == &cover_veto_type)
    input.cover_vetoes.push_back({element[cover_veto_type.position], element[cover_veto_type.radius]});
  if (type != &link_type) return;
  if (const std::vector<Vec3> ends = line_of(project.elements(), element); ends.size() >= 2) {
    input.links.push_back({ends[0], ends[1], area_index(project, element[link_type.type]),
                           static_cast<std::uint8_t>(element[link_type.direction] == LinkDirection::two_way),
                           LinkKind::drawn, element[link_type.width]});
  }
}

bool check_models(Report& report, Handle level, ModelLibrary& models) {
  const Project& project = report.project;
  bool all_loaded = true;
  for (const Handle object : objects_of(project, level)) {
    if (project.type_of(object) != &mesh_type) continue;
    const std::string file = project[object][mesh_type.file];
    if (const auto model = models.model(file)) {
      std::ranges::move(model_warnings(*model, file, object), std::back_inserter(report.diagnostics));
      continue;
    }
    all_loaded = false;
    std::error_code missing;
    if (const ImportError* error = models.error(file);
        error != nullptr && is_regular_file(project.folder() / file, missing))
      report.diagnostics.push_back({Severity::error, file, error->line, error->message, object});
  }
  return all_loaded;
}

Diagnostics model_warnings(const Model& model, const std::string& file, Handle element) {
  // Many levels come without their material file, and lose only their colours.
  std::vector<Path> pictures = model.missing;
  std::erase_if(pictures, [](const Path& name) { return lower_case(name.extension().string()) == ".mtl"; });
  std::vector<std::string> messages = model.warnings;
  if (pictures.size() == 1)
    messages.push_back(fmt::format("its texture {} is missing; put it beside the model",
                                   in_quotes(pictures[0].filename().string())));
  if (pictures.size() > 1)
    messages.push_back(fmt::format("{} of its textures are missing, such as {}; put them beside the model",
                                   pictures.size(), in_quotes(pictures[0].filename().string())));
  Diagnostics warnings;
  for (std::string& message : messages)
    warnings.push_back({Severity::warning, file, 1, std::move(message), element});
  return warnings;
}

}  // namespace skulk
