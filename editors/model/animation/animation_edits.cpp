#include "editors/model/animation/animation_edits.h"

#include <set>

#include <fmt/format.h>

#include "core/assets/animation_lookup.h"
#include "core/assets/archetype_rows.h"
#include "core/assets/chart_types.h"
#include "core/assets/lookup.h"
#include "core/assets/markup_types.h"
#include "core/editing/naming.h"
#include "editors/compiler/level/animation_binding.h"
#include "editors/compiler/project/project_files.h"
#include "editors/model/properties/property_edits.h"

namespace skulk {

namespace {

Index motion_index(const Character& character, Handle motion) {
  const auto found = std::ranges::find(character.motions, motion);
  return found == character.motions.end() ? no_index : static_cast<Index>(found - character.motions.begin());
}

Handle child_for_joint(const Project& project, Handle parent, const TypeDecl& type,
                       const std::string& joint) {
  const std::vector<Handle> children = children_of(project, parent, type);
  const auto found =
      std::ranges::find(children, joint, [&](Handle each) { return project[each][mask_type.joint]; });
  return found == children.end() ? Handle::none : *found;
}

/// The animations whose members a property of this element may name.
std::vector<Handle> animations_in_reach(const Workbench& bench, Handle holder) {
  const Project& project = bench.project;
  const Document& home = project.document_of(holder);
  if (home.kind == DocumentKind::animation) return {home.root()};
  std::vector<Handle> all = animations_of(project);
  if (is_behaviour(home.kind)) {
    const auto directed =
        std::ranges::find(all, home.root(), [&](Handle each) { return director_of(project, each); });
    return directed != all.end() ? std::vector{*directed} : all;
  }
  const Handle carrier = bench.level() != nullptr
                             ? bench.level()->session.scene.ids().find(project[holder][agent_type.follows])
                             : Handle::none;
  return carrier != Handle::none ? std::vector{animation_for(project, carrier)} : all;
}

std::vector<std::string> names_in_model(Workbench& bench, Handle holder, Handle animation,
                                        std::string_view of) {
  const Project& project = bench.project;
  Handle file = of == "source joint" ? project[holder].parent
                : of == "take" ? member_named(project, animation, "source", project[holder][clip_type.source])
                               : animation;
  if (file == Handle::none) file = animation;
  const auto model = bench.models.model(project[file][animation_type.model], Purpose::character);
  std::vector<std::string> names;
  if (!model) return names;
  if (of == "take") std::ranges::transform(model->takes, std::back_inserter(names), &Take::name);
  if (of == "material")
    std::ranges::transform(model->materials, std::back_inserter(names), &Model::Material::name);
  if (of == "part")
    std::ranges::transform(model->parts, std::back_inserter(names),
                           [&](const Model::Part& part) { return model->nodes[part.node].name; });
  if (of.ends_with("joint"))
    std::ranges::transform(bones_of(*model), std::back_inserter(names),
                           [&](Joint bone) { return model->skeleton.names[bone]; });
  return names;
}

}  // namespace

Handle add_member(Workbench& bench, Handle parent, const TypeDecl& type, const AttributeList& attributes) {
  Handle member = Handle::none;
  bench.history.apply("Add " + lower_case(type.label()),
                      [&](Transaction& edit) { member = insert_member(edit, parent, type, attributes); });
  bench.selection.set({member});
  return member;
}

Handle add_blend(Workbench& bench, Handle animation) {
  const Project& project = bench.project;
  Handle blend = Handle::none;
  bench.history.apply("Add blend", [&](Transaction& edit) {
    const std::vector<Handle> parameters = children_of(project, animation, parameter_type);
    const auto found = std::ranges::find_if(parameters, [&](Handle each) {
      const ParameterSource source = project[each][parameter_type.from];
      return source == ParameterSource::speed || source == ParameterSource::forward;
    });
    const Handle speed =
        found != parameters.end()
            ? *found
            : insert_member(edit, animation, parameter_type,
                            {{"id", "speed"}, {"from", "speed"}, {"smoothing", "0.08"}, {"max", "6"}});
    blend = insert_member(edit, animation, blend_type,
                          {{"id", "move"}, {"x", std::string(project[speed].id())}, {"paced", "true"}});
  });
  bench.selection.set({blend});
  return blend;
}

std::optional<Vec2> planted_place(const Project& project, const Character& character, Handle blend,
                                  Handle clip) {
  const Index motion = motion_index(character, clip);
  const auto footwork = motion == no_index ? std::nullopt : footwork_of(character, motion);
  if (!footwork) return std::nullopt;
  Vec2 place{};
  for (int axis = 0; const prop::Member* property : {&blend_type.x, &blend_type.y}) {
    const Index parameter = index_by_id(character.def.parameters, project[blend][*property]);
    if (parameter == no_index && axis == 1) break;
    const ParameterSource source =
        parameter == no_index ? ParameterSource::key : character.def.parameters[parameter].source;
    if (source != ParameterSource::speed && source != ParameterSource::forward &&
        source != ParameterSource::sideways)
      return std::nullopt;
    const float speed = source == ParameterSource::speed
                            ? glm::length(footwork->velocity)
                            : footwork->velocity[source == ParameterSource::forward ? 1 : 0];
    // Less is a shuffle on the spot.
    place[axis++] = std::abs(speed) < 0.05F * character.def.height ? 0 : snap(speed, 0.01F);
  }
  return place;
}

Handle add_sample(Workbench& bench, const Character& character, Handle blend, Handle clip,
                  std::optional<Vec2> place) {
  const Project& project = bench.project;
  std::vector<Vec2> taken;
  for (const Handle other : children_of(project, blend, sample_type))
    taken.emplace_back(project[other][sample_type.x], project[other][sample_type.y]);
  if (!place) place = planted_place(project, character, blend, clip);
  if (!place || std::ranges::count(taken, *place) > 0)
    place = Vec2(taken.empty() ? 0 : std::ranges::max(taken, {}, [](Vec2 each) { return each.x; }).x + 1, 0);

  const Handle animation = character.root;
  Handle sample = Handle::none;
  bench.history.apply("Add to blend", [&](Transaction& edit) {
    sample = insert_member(edit, blend, sample_type, {{"clip", std::string(project[clip].id())}});
    edit.set(sample, sample_type.x, place->x);
    edit.set(sample, sample_type.y, place->y);
    if (taken.empty() && children_of(project, animation, blend_type).size() == 1 &&
        !project[blend].text(blend_type.layer.name))
      edit.set(animation, animation_type.play, std::string(project[blend].id()));
  });
  return sample;
}

std::map<std::string, float> foot_markers_of(const Character& character, const Footwork& footwork) {
  // One for each side. On four legs that is the last, which is a hind one.
  std::map<std::string, float> markers;
  for (const auto& [foot, time] : footwork.landings) {
    const std::string& name = character.def.skeleton.names[foot];
    markers[role_of(name).side == Side::left    ? "left"
            : role_of(name).side == Side::right ? "right"
                                                : name] = time;
  }
  return markers;
}

Result<> mark_feet(Workbench& bench, const Character& character, Handle clip) {
  const Index motion = motion_index(character, clip);
  const auto footwork = motion == no_index ? std::nullopt : footwork_of(character, motion);
  if (!footwork) return failure("Skulk finds no feet on this skeleton; add a Leg for each");
  const std::map<std::string, float> markers = foot_markers_of(character, *footwork);
  if (markers.empty()) return failure("no foot leaves the ground in this clip; it needs no markers");
  bench.history.apply("Mark feet", [&](Transaction& edit) {
    for (const Handle old : children_of(bench.project, clip, foot_marker_type)) edit.remove(old);
    for (const auto& [name, time] : markers)
      insert_member(edit, clip, foot_marker_type, {{"name", name}, {"time", format_number(time)}});
  });
  return {};
}

void set_mask(Workbench& bench, Handle layer, std::span<const std::string> joints,
              std::optional<float> weight, std::span<const std::string> top_joints) {
  bench.history.apply("Set mask", [&](Transaction& edit) {
    for (const std::string& top :
         top_joints.first(weight && bench.project[layer].children.empty() ? top_joints.size() : 0))
      insert_member(edit, layer, mask_type, {{"joint", top}});
    for (const std::string& joint : joints) {
      const Handle old = child_for_joint(bench.project, layer, mask_type, joint);
      if (weight)
        edit.set(old != Handle::none ? old : insert_member(edit, layer, mask_type, {{"joint", joint}}),
                 mask_type.weight, *weight);
      if (!weight && old != Handle::none) edit.remove(old);
    }
  });
}

void set_bone(Workbench& bench, Handle source, const std::string& joint, std::optional<std::string> from) {
  bench.history.apply("Pair bone", [&](Transaction& edit) {
    if (const Handle old = child_for_joint(bench.project, source, bone_type, joint); old != Handle::none)
      edit.remove(old);
    if (from) insert_member(edit, source, bone_type, {{"joint", joint}, {"from", *from}});
  });
}

Result<const Document*> director_for(Workbench& bench, Handle animation) {
  Project& project = bench.project;
  if (const Document* known = project.document(project[animation][animation_type.chart])) return known;
  const std::string path =
      Path(project.document_of(animation).path).replace_extension(".scxml").generic_string();
  const bool is_new = project.document(path) == nullptr;
  if (std::error_code error; !exists(project.folder() / path, error)) {
    if (const Result<> written = write_file(project.folder() / path, blank_document(DocumentKind::chart));
        !written)
      return tl::unexpected(written.error());
  }
  const Document& chart = is_new ? project.open(path, DocumentKind::chart) : *project.document(path);
  bench.history.apply("Add chart", [&](Transaction& edit) {
    edit.set(animation, animation_type.chart, path);
    if (chart.error || !project[chart.root()].children.empty()) return;
    const Handle state = edit.insert(chart.root(), Transaction::at_end, state_type.facts.tag);
    edit.set(state, state_type.id, "Usual");
    set_property_text(edit, state, state_type.play, project[animation][animation_type.play]);
  });
  bench.documents_changed();
  return &chart;
}

std::vector<std::string> member_names(Workbench& bench, Handle holder, const PropertyDecl& property) {
  const Project& project = bench.project;
  const std::string_view of = property.facts.of;
  std::vector<std::string> names;
  for (const Handle animation :
       of == "extra" ? std::vector{animation_for(project, holder)} : animations_in_reach(bench, holder)) {
    if (animation == Handle::none) continue;
    std::ranges::move(names_in_model(bench, holder, animation, of), std::back_inserter(names));
    for (const Handle member : members_of(project, animation, of))
      names.push_back(of == "extra" ? project[member][extra_type.part] : std::string(project[member].id()));
    for (const Handle socket :
         of == "extra" ? members_of(project, animation, "socket") : std::vector<Handle>()) {
      if (project[socket].given(socket_type.model)) names.emplace_back(project[socket].id());
    }
    if (of != "notify") continue;
    for (const MotionDef& motion : bench.models.characters.get(project, animation)->def.motions) {
      if (motion.id == project[holder][sample_type.clip])
        std::ranges::copy(motion.notifies, std::back_inserter(names));
    }
  }
  std::set<std::string> seen{""};
  std::erase_if(names, [&](const std::string& name) { return !seen.insert(name).second; });
  return names;
}

void give_animation(Workbench& bench, Handle animation, std::string_view archetype,
                    const std::function<void(Transaction&)>& also) {
  const Project& project = bench.project;
  const Handle row = archetype_named(project, archetype);
  if (row == Handle::none) return;
  const std::string wears = project[row][archetype_type.body.wears];
  std::vector<std::string_view> worn = extras_in(wears);
  const auto character = bench.models.characters.get(project, animation);
  std::erase_if(worn, [&](std::string_view name) { return !character->extras.contains(name); });
  bench.history.apply("Give animation", [&](Transaction& edit) {
    edit.set(row, archetype_type.body.animation, project.document_of(animation).path);
    edit.set(row, archetype_type.body.wears, fmt::format("{}", fmt::join(worn, "+")));
    if (also) also(edit);
  });
}

}  // namespace skulk
