#include "editors/model/level/mesh_placement.h"

#include "core/assets/lookup.h"
#include "core/editing/naming.h"
#include "editors/model/level/grouping.h"
#include "editors/model/scene/level_edits.h"

namespace skulk {

namespace {

/// On a marker, the name of the node that it was made from.
constexpr std::string_view node_attribute = "_node";

}  // namespace

Handle add_mesh(Transaction& edit, Handle parent, const ModelPlacement& placement, const Model& model,
                Random* random) {
  const Project& project = edit.project();
  const IdIndex taken(project, objects_of(project, project.elements().root_of(parent)));
  const std::string stem = numbered_id(placement.file.stem().string(), {});
  const std::string id = random != nullptr ? fresh_id(stem, taken, *random) : numbered_id(stem, taken);

  const Handle mesh = edit.insert(parent, index_in_id_order(project, parent, id), mesh_type.facts.tag);
  edit.set(mesh, mesh_type.id, id);
  edit.set(mesh, mesh_type.file, placement.file.generic_string());
  if (placement.position != Vec3(0)) edit.set(mesh, mesh_type.position, placement.position);
  edit.set(mesh, mesh_type.scale, Vec3(static_cast<float>(placement.scale)));
  edit.set(mesh, mesh_type.up_axis, placement.up_axis);
  set_part_uses(edit, mesh, placement.uses);
  if (placement.with_markers) update_markers(edit, mesh, model);
  return mesh;
}

void update_markers(Transaction& edit, Handle mesh, const Model& model) {
  const Project& project = edit.project();
  if (std::ranges::none_of(model.nodes, &Model::Node::is_empty)) return;
  IdIndex taken(project, objects_of(project, project.elements().root_of(mesh)));
  if (project.type_of(project[mesh].parent) != &group_type) {
    const std::string id = numbered_id(fmt::format("{}-group", project[mesh].id()), taken);
    taken.add(id, wrap_in_group(edit, {&mesh, 1}, id));
  }

  const Handle group = project[mesh].parent;
  std::multimap<std::string, Handle> known;
  for (const Handle marker : children_of(project, group, marker_type))
    known.emplace(project[marker].text(node_attribute).value_or(""), marker);

  std::size_t count = 0;
  for (const Model::Node& node : model.nodes) {
    if (!node.is_empty || ++count > max_model_markers) continue;
    // Of nodes with one name, the first goes with the first marker.
    const auto first = known.lower_bound(node.name);
    Handle marker =
        first != known.end() && first->first == node.name ? known.extract(first).mapped() : Handle::none;
    if (marker == Handle::none) {
      const std::string id = numbered_id(node.name, taken);
      taken.add(id,
                marker = edit.insert(group, index_in_id_order(project, group, id), marker_type.facts.tag));
      edit.set(marker, marker_type.id, id);
    }
    const Mat4 placed = mesh_type.transform(project[mesh]) * node.transform;
    edit.set(marker, marker_type.position, glm::clamp(Vec3(placed[3]), -max_coordinate, max_coordinate));
    // With Z up, an unturned node faces along -Y.
    const Vec3 ahead = placed * glm::transpose(upright(project[mesh][mesh_type.up_axis]))[2];
    edit.set(marker, marker_type.rotation, {0, std::isfinite(yaw_of(ahead)) ? yaw_of(ahead) : 0, 0});
    edit.set_text(marker, node_attribute, node.name);
  }
}

void set_part_uses(Transaction& edit, Handle mesh, const PartUses& uses) {
  const Project& project = edit.project();
  for (const auto& [name, wanted] :
       {std::pair{&part_type.material, &uses.materials}, {&part_type.node, &uses.nodes}}) {
    std::map<std::string, Use> missing = *wanted;
    for (const Handle part : children_of(project, mesh, part_type)) {
      if (!project[part].text(name->name)) continue;
      const auto entry = missing.extract(project[part][*name]);
      entry ? edit.set(part, part_type.use, entry.mapped()) : edit.remove(part);
    }
    for (const auto& [text, use] : missing) {
      const Handle part = edit.insert(mesh, Transaction::at_end, part_type.facts.tag);
      edit.set_text(part, name->name, text);
      edit.set(part, part_type.use, use);
    }
  }
}

Handle mesh_showing(const Project& project, std::string_view file) {
  for (const Document& document : project.documents()) {
    for (const Handle object : holds_objects(document.kind) && !document.error
                                   ? objects_of(project, document.root())
                                   : std::vector<Handle>()) {
      if (project[object].tag == mesh_type.facts.tag && project[object][mesh_type.file] == file)
        return object;
    }
  }
  return Handle::none;
}

}  // namespace skulk
