#include "editors/workbench/compile/level_compiler.h"

#include <algorithm>
#include <map>

#include "core/assets/level_types.h"
#include "core/assets/project_types.h"
#include "editors/workbench/compile/tree_compiler.h"

namespace skulk {
namespace {

class LevelCompiler {
 public:
  LevelCompiler(Report& report, Handle level, const NodeLibrary& library, Severity unknown_node)
      : report_(report),
        project_(report.project),
        library_(library),
        objects_(objects_of(project_, level)),
        object_ids_(project_, objects_),
        archetype_ids_(project_, archetypes_of(project_)),
        tree_context_{&object_ids_, unknown_node} {
    const Document* table = project_.document(archetype_file);
    const bool table_is_broken = table != nullptr && !report.readable(*table);
    // A level that is checked outside any project has no table to look in.
    const bool knows_archetypes = !table_is_broken && project_.document(project_file) != nullptr;
    check_element(report, level, {&object_ids_, knows_archetypes ? &archetype_ids_ : nullptr});
    check_unique_ids(report, objects_, object_ids_);
    check_unique_ids(report, archetypes_of(project_), archetype_ids_);
  }

  CompiledLevel compile() {
    std::ranges::stable_sort(objects_, {}, [&](Handle handle) { return project_[handle].id(); });
    for (const Handle object : objects_) {
      if (project_.type_of(object) == &route_type) add_route(project_[object]);
    }
    for (const Handle object : objects_) {
      if (const auto* type = dynamic_cast<const ActorType*>(project_.type_of(object)))
        add_actor(project_[object], *type);
    }
    for (TextDef& text : definitions().texts) give_meaning(text);
    return std::move(result_);
  }

 private:
  Definitions& definitions() { return result_.definitions; }

  Index index_of(Handle handle) const {
    const auto found = indices_.find(handle);
    return found == indices_.end() ? no_index : found->second;
  }

  void add_route(const Element& element) {
    RouteDef route{std::string(element.id()), element[route_type.mode]};
    for (const Handle handle : children_of(project_, element.handle, route_point_type)) {
      const Element& point = project_[handle];
      route.points.push_back({point[route_point_type.position], point[route_point_type.wait]});
    }
    if (route.points.empty()) report_.warning(element.handle, "it has no points; add some, or delete it");
    indices_[element.handle] = size_of(definitions().routes);
    definitions().routes.push_back(std::move(route));
  }

  void add_actor(const Element& element, const ActorType& type) {
    const bool is_player = &type == &player_type;
    ActorDef actor{.id = std::string(element.id()),
                   .archetype = is_player ? add_player_archetype(element)
                                          : archetype_index(element[agent_type.archetype]),
                   .position = element[type.position],
                   .yaw = yaw_of(rotation_matrix(element[type.rotation])[2]),
                   .is_player = static_cast<std::uint8_t>(is_player)};
    if (const Handle route = object_ids_.find(element[type.route]);
        route != Handle::none && project_.type_of(route) == &route_type) {
      actor.route = index_of(route);
      const std::vector<RoutePointDef>& points = definitions().routes[actor.route].points;
      const auto nearest = std::ranges::min_element(points, {}, [&](const RoutePointDef& point) {
        return glm::distance(point.position, actor.position);
      });
      if (element[type.start] == RouteStart::nearest)
        actor.first_point = static_cast<Index>(nearest - points.begin());
    }
    indices_[element.handle] = size_of(definitions().actors);
    definitions().actors.push_back(std::move(actor));
    result_.sources.actors.push_back(element.handle);
  }

  Index add_player_archetype(const Element& player) {
    ArchetypeDef archetype = archetype_def({});
    archetype.id = player_type.facts.tag;
    archetype.speed = player[player_type.speed];
    archetype.colour = player_type.facts.colour;
    archetype.tree = size_of(definitions().trees);
    definitions().trees.push_back(compile_lone_node(*library_.find("FollowRoute"), code_));
    result_.sources.nodes.emplace_back();
    definitions().archetypes.push_back(std::move(archetype));
    return size_of(definitions().archetypes) - 1;
  }

  Index archetype_index(std::string_view id) {
    const Handle row = archetype_ids_.find(id);
    if (row == Handle::none || index_of(row) != no_index) return index_of(row);
    check_element(report_, row, {});
    ArchetypeDef archetype = archetype_def(project_[row]);
    archetype.tree = tree_index(row, project_[row][archetype_type.tree]);
    definitions().archetypes.push_back(std::move(archetype));
    return indices_[row] = size_of(definitions().archetypes) - 1;
  }

  Index tree_index(Handle row, const std::string& path) {
    const Document* document = project_.document(path);
    if (document == nullptr || document->kind != DocumentKind::tree) {
      std::error_code error;
      if (!path.empty() && is_regular_file(project_.folder() / path, error)) {
        report_.error(row, "{} is not a behaviour tree; name an .xml file in the behaviours folder",
                      in_quotes(path));
      }
      return no_index;
    }
    if (!report_.readable(*document)) return no_index;
    const auto tree = main_tree(project_, document->root());
    if (!tree) report_.add(Severity::error, document->root(), tree.error());
    if (!tree || index_of(*tree) != no_index) return index_of(tree.value_or(Handle::none));
    CompiledTree compiled = compile_tree(report_, *tree, tree_context_, code_);
    definitions().trees.push_back(std::move(compiled.tree));
    result_.sources.nodes.push_back(std::move(compiled.elements));
    return indices_[*tree] = size_of(definitions().trees) - 1;
  }

  void give_meaning(TextDef& text) const {
    const Handle object = object_ids_.find(text.text);
    if (object == Handle::none) return;
    const TypeDecl* type = project_.type_of(object);
    text.index = index_of(object);
    if (type == &route_type) {
      text.meaning = Meaning::route;
    } else if (const auto* position = type->find<prop::Position>()) {
      text.meaning = dynamic_cast<const ActorType*>(type) != nullptr ? Meaning::actor : Meaning::place;
      text.position = project_[object][*position];
    }
  }

  Report& report_;
  const Project& project_;
  const NodeLibrary& library_;
  std::vector<Handle> objects_;
  IdIndex object_ids_;
  IdIndex archetype_ids_;
  TreeContext tree_context_;
  CompiledLevel result_;
  CodeBuilder code_{result_.definitions};
  std::unordered_map<Handle, Index> indices_;  ///< Of each compiled element, in the array for its kind.
};

}  // namespace

CompiledLevel compile_level(Report& report, Handle level, const NodeLibrary& library, Severity unknown_node) {
  return LevelCompiler(report, level, library, unknown_node).compile();
}

void add_geometry(Definitions& definitions, std::span<const Solid> solids, NavData navmesh) {
  std::map<const Mesh*, Index> meshes;
  for (const Solid& solid : solids) {
    const auto [entry, is_new] = meshes.emplace(solid.mesh.get(), size_of(definitions.meshes));
    if (is_new)
      definitions.meshes.push_back({.positions = solid.mesh->positions,
                                    .triangles = solid.mesh->triangles,
                                    .bounds = solid.mesh->bounds});
    definitions.solids.push_back({entry->second, solid.transform});
  }
  definitions.navmesh = std::move(navmesh);
}

ArchetypeDef archetype_def(const Element& row) {
  const ArchetypeType& type = archetype_type;
  return {.id = std::string(row.id()),
          .speed = row[type.speed],
          .acceleration = row[type.acceleration],
          .turn_rate = row[type.turn_rate],
          .radius = row[type.radius],
          .height = row[type.height],
          .colour = row[type.colour]};
}

}  // namespace skulk
