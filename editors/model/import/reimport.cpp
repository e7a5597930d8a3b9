#include "editors/model/import/reimport.h"

#include <algorithm>

#include "core/assets/animation_lookup.h"
#include "core/assets/lookup.h"
#include "editors/compiler/models/level_geometry.h"
#include "editors/compiler/project/guarded_import.h"
#include "editors/model/import/animation_members.h"
#include "editors/model/import/renames.h"
#include "editors/model/level/mesh_placement.h"

namespace skulk {
namespace {

/// Calls `visit` with each element that names a model, with the model's path and its purpose.
template <class Visit>
void for_each_model_user(const Project& project, Visit visit) {
  for (const Document& document : project.documents()) {
    if (document.error) continue;
    if (holds_objects(document.kind)) {
      for (const Handle object : objects_of(project, document.root())) {
        if (project[object].tag == mesh_type.facts.tag && !project[object].is_derived())
          visit(object, project[object][mesh_type.file], Purpose::scenery);
      }
    } else if (document.kind == DocumentKind::animation) {
      visit(document.root(), project[document.root()][animation_type.model], Purpose::character);
      for (const Handle source : members_of(project, document.root(), "source"))
        visit(source, project[source][source_type.model], Purpose::character);
    }
  }
}

template <class Item>
bool has_name(const std::vector<Item>& items, std::string_view name) {
  return std::ranges::find(items, name, &Item::name) != items.end();
}

/// Enough of a node's meshes to tell whether they have changed, in metres.
struct PartShape {
  std::size_t triangles = 0;
  Bounds bounds;
  glm::dvec3 centre{};  ///< The sum of its triangles' centres.

  [[nodiscard]] bool is_like(const PartShape& other) const {
    return triangles == other.triangles &&
           glm::distance(centre, other.centre) < 1e-3 * static_cast<double>(triangles) &&
           glm::distance(bounds.min, other.bounds.min) + glm::distance(bounds.max, other.bounds.max) < 0.005F;
  }
};

std::map<std::string, PartShape> part_shapes(const Model& model, const NameMap& names) {
  std::map<std::string, PartShape> shapes;
  const Mat4 space =
      ModelPlacement{{}, model.declared_scale, model.declared_up, {}, true, {}, model.declared_rotation}
          .transform();
  const std::vector<Mat4> pose = model.skeleton.model_of(model.skeleton.rest);
  for (const Model::Part& part : model.parts) {
    PartShape& shape = shapes[renamed(names, model.nodes[part.node].name)];
    const std::vector<Mat4> palette = part.skin.palette(pose);
    shape.triangles += part.mesh.triangles.size();
    for (const glm::uvec3 corners : part.mesh.triangles) {
      for (const std::uint32_t corner : {corners.x, corners.y, corners.z}) {
        const Vec3 position =
            transform_point(palette.empty() ? space : space * part.skin.transform_of(corner, palette),
                            part.mesh.positions[corner]);
        shape.bounds.add(position);
        shape.centre += position / 3.0F;
      }
    }
  }
  return shapes;
}

class Follower {
 public:
  Follower(Transaction& edit, const Model& before, const Model& after, std::vector<std::string>& lines)
      : edit_(edit),
        project_(edit.project()),
        before_(before),
        after_(after),
        renames_(before, after),
        lines_(lines) {}

  void describe() {
    if (before_.triangles() != after_.triangles())
      say("It has {}, and had {}.", counted(after_.triangles(), "triangle"), before_.triangles());
    for (const auto& [noun, names] :
         {std::pair{"Node", &renames_.nodes}, {"Material", &renames_.materials}, {"Take", &renames_.takes}}) {
      for (const auto& [old, now] : *names) say("{} {} is now {}.", noun, in_quotes(old), in_quotes(now));
    }
  }

  void describe_parts() {
    const std::map<std::string, PartShape> old = part_shapes(before_, renames_.nodes);
    const std::map<std::string, PartShape> now = part_shapes(after_, {});
    std::map<std::string_view, std::vector<std::string>> lists;
    for (const auto& [name, shape] : now) {
      if (!old.contains(name)) {
        lists["New"].push_back(in_quotes(name));
      } else if (!old.at(name).is_like(shape)) {
        lists["Moved or reshaped"].push_back(in_quotes(name));
      }
    }
    for (const auto& [name, shape] : old) {
      if (!now.contains(name)) lists["Gone"].push_back(in_quotes(name));
    }
    for (const Model::Material& material : before_.materials) {
      const auto own = std::ranges::find(after_.materials, renamed(renames_.materials, material.name),
                                         &Model::Material::name);
      const auto bytes_of = [](const Picture& picture) { return picture ? std::string_view(*picture) : ""; };
      if (own != after_.materials.end() && !own->name.empty() &&
          bytes_of(own->picture) != bytes_of(material.picture))
        lists["With another texture"].push_back(in_quotes(own->name));
    }
    constexpr std::size_t most_named = 8;
    for (const auto& [heading, names] : lists)
      say("{}: {}{}.", heading, fmt::join(std::span(names).first(std::min(names.size(), most_named)), ", "),
          names.size() > most_named ? fmt::format(" and {} more", names.size() - most_named) : "");
  }

  void follow_mesh(Handle mesh) {
    edit_.keep_verbatim();
    const Mat4 old_transform = mesh_type.transform(project_[mesh]);
    if (const float factor = unit_factor(); factor != 1)
      edit_.set(mesh, mesh_type.scale, project_[mesh][mesh_type.scale] * factor);
    follow_up_axis(mesh, mesh_type.up_axis);
    for (const Handle part : children_of(project_, mesh, part_type)) {
      follow_name(part, part_type.node, renames_.nodes, after_.nodes);
      follow_name(part, part_type.material, renames_.materials, after_.materials);
    }
    suggest_uses(mesh);
    for (const std::string& line :
         follow_markers(edit_, mesh, {before_, old_transform, renames_.nodes}, after_))
      say("{}", line);
  }

  /// `holder` is an animation, or one of its clip sources.
  void follow_rig(Handle holder) {
    const Handle animation = project_.elements().root_of(holder);
    const bool is_own = holder == animation;
    if (const float factor = unit_factor(); factor != 1 && is_own)
      edit_.set_text(holder, animation_type.scale.name,
                     fmt::format("{:.4g}", project_[holder][animation_type.scale] * factor));
    follow_up_axis(holder, animation_type.up_axis);
    for (const Handle element : project_.elements().subtree(holder)) {
      const TypeDecl* type = project_.type_of(element);
      for (const PropertyDecl* property :
           type != nullptr ? type->properties() : std::span<const PropertyDecl* const>()) {
        const std::string_view of = property->facts.of;
        if (is_own && of == "part") follow_extra(element);
        if (is_own ? of == "joint" || of == "part" : of == "source joint")
          follow_name(element, *property, renames_.nodes, after_.nodes);
        if (is_own && of == "material") follow_name(element, *property, renames_.materials, after_.materials);
      }
    }
    follow_clips(animation, is_own ? Handle::none : holder);
  }

 private:
  template <class... Values>
  void say(fmt::format_string<Values...> format, Values&&... values) {
    const std::string line = fmt::format(format, std::forward<Values>(values)...);
    if (said_.insert(line).second) lines_.push_back(line);
  }

  /// What a scale must be multiplied by, if the file's unit has changed and its numbers have changed with it.
  float unit_factor() {
    if (before_.declared_scale == after_.declared_scale) return 1;
    const auto size_of = [](const Model& model) {
      Bounds bounds;
      for (const Model::Node& node : model.nodes) bounds.add(origin_of(node.transform));
      for (const Model::Part& part :
           model.purpose == Purpose::scenery ? std::span(model.parts) : std::span<const Model::Part>())
        bounds.add(part.mesh.bounds);
      return glm::length(bounds.size());
    };
    const auto factor = static_cast<float>(after_.declared_scale / before_.declared_scale);
    const float growth = size_of(after_) / size_of(before_);
    if (std::max(growth, 1 / growth) < std::max(growth * factor, 1 / (growth * factor))) return 1;
    say("Its unit is now {:g} m, and its scale has followed.", after_.declared_scale);
    return factor;
  }

  void follow_up_axis(Handle element, const prop::Choice<UpAxis>& property) {
    if (before_.declared_up == after_.declared_up || project_[element][property] != before_.declared_up)
      return;
    edit_.set(element, property, after_.declared_up);
    say("Its up axis is now {}.", with_capital(property.text_of(after_.declared_up)));
  }

  template <class Item>
  void follow_name(Handle element, const PropertyDecl& property, const NameMap& names,
                   const std::vector<Item>& items) {
    const std::string name(project_[element].text(property.name).value_or(""));
    if (names.contains(name)) {
      edit_.set_text(element, property.name, names.at(name));
    } else if (!name.empty() && !has_name(items, name)) {
      say("{} is not in the file any more. Its settings are kept.", in_quotes(name));
    }
  }

  /// New clip brushes and the like get the use that an import would give them.
  void suggest_uses(Handle mesh) {
    PartUses uses = part_uses(project_.elements(), project_[mesh]);
    const auto add = [&](auto& chosen, const auto& suggested, const auto& old_items, const NameMap& names) {
      for (const auto& [name, use] : suggested) {
        const bool is_renamed =
            std::ranges::any_of(names, [&](const auto& each) { return each.second == name; });
        if (!has_name(old_items, name) && !is_renamed && chosen.emplace(name, use).second)
          say("The new part {} is {}, by its name.", in_quotes(name),
              use == Use::solid ? "only solid" : "ignored");
      }
    };
    const PartUses suggested = after_.suggested_uses();
    add(uses.nodes, suggested.nodes, before_.nodes, renames_.nodes);
    add(uses.materials, suggested.materials, before_.materials, renames_.materials);
    set_part_uses(edit_, mesh, uses);
  }

  /// Archetypes and agents name an optional part too. The old name stays while another character has it.
  void follow_extra(Handle extra) {
    const std::string old = project_[extra][extra_type.part];
    if (!renames_.nodes.contains(old)) return;
    const bool is_shared = std::ranges::any_of(animations_of(project_), [&](Handle animation) {
      return std::ranges::any_of(members_of(project_, animation, "extra"), [&](Handle each) {
        return each != extra && project_[each][extra_type.part] == old;
      });
    });
    for (const Document& document : project_.documents()) {
      for (const Handle element :
           document.error ? std::vector<Handle>() : project_.elements().subtree(document.root())) {
        std::vector<std::string_view> worn = extras_in(project_[element].text("wears").value_or(""));
        if (project_[element].is_derived() || std::ranges::count(worn, old) == 0) continue;
        if (!is_shared) std::erase(worn, old);
        worn.push_back(renames_.nodes.at(old));
        edit_.set_text(element, "wears", fmt::format("{}", fmt::join(worn, "+")));
      }
    }
  }

  void follow_clips(Handle animation, Handle source) {
    std::set<const Take*> known;
    for (const Take& take : before_.takes)
      known.insert(find_take(after_.takes, renamed(renames_.takes, take.name)));
    for (const Handle clip : members_of(project_, animation, "clip")) {
      if (project_[clip][clip_type.source] != (source == Handle::none ? "" : project_[source].id())) continue;
      const std::string id(project_[clip].id());
      const std::string name(project_[clip].text(clip_type.take.name).value_or(id));
      const Take* old = find_take(before_.takes, name);
      const Take* now = find_take(after_.takes, old != nullptr && renames_.takes.contains(old->name)
                                                    ? renames_.takes.at(old->name)
                                                    : name);
      known.insert(now);
      if (old == nullptr) continue;
      if (now == nullptr) {
        say("Clip {} has lost its take. Its notifies and markers are kept; choose another take for it, or "
            "delete it.",
            in_quotes(id));
        continue;
      }
      if (find_take(after_.takes, name) != now) edit_.set(clip, clip_type.take, now->name);
      if (format_number(old->duration()) != format_number(now->duration()))
        say("Clip {} lasts {} s, and lasted {} s.{}", in_quotes(id), format_number(now->duration()),
            format_number(old->duration()),
            project_[clip].children.empty() ? "" : " Its notifies and markers keep their times.");
    }
    for (const Take& take : after_.takes) {
      if (!known.contains(&take) && !repeats_a_take(after_, take))
        say("Clip {} is new.", in_quotes(project_[insert_clip(edit_, animation, source, after_, take)].id()));
    }
  }

  Transaction& edit_;
  const Project& project_;
  const Model& before_;
  const Model& after_;
  Renames renames_;
  std::vector<std::string>& lines_;
  std::set<std::string> said_{lines_.begin(), lines_.end()};
};

}  // namespace

std::map<std::string, std::set<Purpose>> models_in_use(const Project& project) {
  std::map<std::string, std::set<Purpose>> models;
  for_each_model_user(project, [&](Handle /*user*/, const std::string& file, Purpose purpose) {
    if (!file.empty()) models[file].insert(purpose);
  });
  return models;
}

Result<Reimport> prepare_reimport(const Path& project_folder, const std::string& file, const Path& source,
                                  const std::set<Purpose>& purposes, const Progress& progress) {
  Reimport reimport;
  for (const Purpose purpose : purposes) {
    ImportResult after = import_guarded(source, purpose, progress);
    if (!after) return tl::unexpected(after.error().message);
    ImportResult before = import_guarded(project_folder / file, purpose, progress);
    reimport.versions.push_back({before ? std::make_shared<const Model>(std::move(*before)) : nullptr,
                                 std::make_shared<const Model>(std::move(*after))});
  }
  return plan_model_update(project_folder, file, source, reimport.versions.back().after->companions)
      .map([&](ModelCopy copy) {
        reimport.files = std::move(copy.files);
        return std::move(reimport);
      });
}

std::vector<std::string> follow_model(Transaction& edit, const std::string& file,
                                      std::span<const ModelVersions> versions) {
  std::vector<std::string> lines;
  for (const auto& [before, after] : versions) {
    Follower follower(edit, before ? *before : *after, *after, lines);
    follower.describe();
    follower.describe_parts();
    for_each_model_user(
        edit.project(), [&, wanted = after->purpose](Handle user, const std::string& named, Purpose purpose) {
          if (named != file || purpose != wanted) return;
          purpose == Purpose::scenery ? follower.follow_mesh(user) : follower.follow_rig(user);
        });
  }
  for (const Diagnostic& warning : model_warnings(*versions.back().after, file))
    lines.push_back(with_capital(warning.message) + '.');
  return lines;
}

}  // namespace skulk
