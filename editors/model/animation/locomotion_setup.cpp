#include "editors/model/animation/locomotion_setup.h"

#include "core/assets/animation_lookup.h"
#include "core/assets/archetype_rows.h"
#include "core/assets/level_types.h"
#include "core/assets/lookup.h"
#include "editors/compiler/brains/brain_compiler.h"
#include "editors/compiler/models/foot_plant.h"
#include "editors/model/animation/animation_edits.h"
#include "editors/model/animation/clip_tools.h"

namespace skulk {

namespace {

/// The clip with the shortest id that holds one word of each group, and none of `but`.
Handle clip_called(const Project& project, const Character& character,
                   std::initializer_list<std::string_view> groups, std::string_view but = "") {
  Handle best = Handle::none;
  for (const Handle clip : character.clips) {
    const std::string id = lower_case(project[clip].id());
    const auto holds_one = [&](std::string_view words) {
      return std::ranges::any_of(split(words, " "),
                                 [&](std::string_view word) { return id.find(word) != std::string::npos; });
    };
    if (std::ranges::all_of(groups, holds_one) && !holds_one(but) &&
        (best == Handle::none || id.size() < project[best].id().size()))
      best = clip;
  }
  return best;
}

class LocomotionBuilder {
 public:
  LocomotionBuilder(const Project& project, const Character& character)
      : project_(project), character_(character) {
    constexpr std::string_view special = "jump crouch sit lie swim attack start stop turn";
    const std::string not_forward = fmt::format("{} back left right strafe", special);
    idle_ = find({"idle"}, special);
    if (idle_ == Handle::none) idle_ = find({"stand survey breath"}, fmt::format("{} up", special));
    add_stride(strides_, find({"walk"}, not_forward));
    add_stride(strides_, find({"jog trot"}, not_forward));
    add_stride(strides_, find({"run sprint gallop"}, not_forward));
    for (const std::string_view way : {"back", "left", "right"})
      add_stride(strides_, find({"walk run jog strafe", way}, special));
    add_stride(crouched_strides_, find({"crouch", "walk forward"}, "back left right"));
  }

  [[nodiscard]] bool can_walk() const { return !strides_.empty(); }

  std::string build(Transaction& edit) {
    const bool has_sides =
        std::ranges::any_of(strides_, [](const Stride& each) { return each.place.x != 0; });
    const bool goes_back = std::ranges::any_of(strides_, [](const Stride& each) { return each.place.y < 0; });
    const float top = std::ceil(1.25F * glm::length(std::ranges::max(strides_, {}, [](const Stride& each) {
                                                      return glm::length(each.place);
                                                    }).place));
    forward_ =
        parameter(edit, has_sides || goes_back ? "forward" : "speed", has_sides || goes_back ? -top : 0, top);
    move_ = add_blend(edit, "move", idle_, strides_, has_sides ? parameter(edit, "sideways", -top, top) : "");
    edit.set(character_.root, animation_type.play, move_);
    std::vector<std::string_view> names;
    if (idle_ != Handle::none) names.push_back(project_[idle_].id());
    for (const Stride& stride : strides_) names.push_back(project_[stride.clip].id());
    return fmt::format("The blend {} has {}.", move_, fmt::join(names, ", "));
  }

  /// The states, if there is more to play than the one blend. Call it after `build`.
  std::string chart(Transaction& edit) {
    std::string ways_out;
    std::string states;
    const auto add_state = [&](std::string_view id, std::string_view motion, const std::string& enters,
                               const std::string& leaves) {
      ways_out += fmt::format("    <transition cond=\"{}\" target=\"{}\"/>\n", enters, id);
      states += fmt::format(
          "  <state id=\"{}\" skulk:play=\"{}\">\n    <transition cond=\"{}\" target=\"Moving\"/>\n  "
          "</state>\n",
          id, replace_all(replace_all(replace_all(motion, "&", "&amp;"), "<", "&lt;"), "\"", "&quot;"),
          leaves);
    };
    Handle aloft = find({"jump fall", "idle loop"});
    if (aloft == Handle::none) aloft = find({"jump"}, "walk run start land");
    if (aloft != Handle::none) {
      const std::string airborne = parameter(edit, "airborne", 0, 1);
      add_state("Airborne", project_[aloft].id(), airborne, "!" + airborne);
    }
    if (const Handle low = find({"crouch"}, "walk forward back left right"); low != Handle::none) {
      const std::string crouched = parameter(edit, "crouched", 0, 1);
      add_state("Crouching", add_blend(edit, "crouch-move", low, crouched_strides_, ""), crouched,
                "!" + crouched);
    }
    for (const auto& [side, state, sign] :
         {std::tuple{"left", "TurningLeft", "-"}, {"right", "TurningRight", ""}}) {
      const Handle clip = find({"turn", side}, "walk run crouch");
      if (clip == Handle::none) continue;
      edit.set(clip, clip_type.loop, true);
      const std::string turn = sign + parameter(edit, "turn", -360, 360);
      add_state(state, project_[clip].id(),
                fmt::format("abs({}) &lt; 0.2 &amp;&amp; {} > 45", forward_, turn),
                fmt::format("abs({}) > 0.3 || {} &lt; 15", forward_, turn));
    }
    return states.empty() ? ""
                          : fmt::format(R"(<?xml version="1.0" encoding="UTF-8"?>
<scxml xmlns="http://www.w3.org/2005/07/scxml" xmlns:skulk="urn:skulk:chart" version="1.0" datamodel="skulk">
  <state id="Moving" skulk:play="{}">
{}  </state>
{}</scxml>
)",
                                        move_, ways_out, states);
  }

 private:
  struct Stride {
    Handle clip = Handle::none;
    Vec2 place{};  ///< m/s to the right, and forward.
    std::map<std::string, float> markers;
  };

  [[nodiscard]] Handle find(std::initializer_list<std::string_view> groups, std::string_view but = "") const {
    return clip_called(project_, character_, groups, but);
  }

  /// One whose feet show no speed of their own is left out.
  void add_stride(std::vector<Stride>& strides, Handle clip) const {
    const auto motion = std::ranges::find(character_.motions, clip);
    const auto footwork =
        motion == character_.motions.end()
            ? std::nullopt
            : footwork_of(character_, static_cast<Index>(motion - character_.motions.begin()));
    if (!footwork || glm::length(footwork->velocity) < 0.05F * character_.def.height) return;
    Vec2 place(snap(footwork->velocity.x, 0.01F), snap(footwork->velocity.y, 0.01F));
    // A little drift to the side is no part of a walk.
    const int lesser = std::abs(place.x) < std::abs(place.y) ? 0 : 1;
    if (std::abs(place[lesser]) < 0.3F * glm::length(place)) place[lesser] = 0;
    if (std::ranges::count(strides, place, &Stride::place) == 0)
      strides.push_back({clip, place, foot_markers_of(character_, *footwork)});
  }

  /// The id of a parameter with this source, which is added if there is none.
  std::string parameter(Transaction& edit, const std::string& source, float least, float most) const {
    for (const Handle each : children_of(project_, character_.root, parameter_type)) {
      if (project_[each].text(parameter_type.from.name) == source) return std::string(project_[each].id());
    }
    const bool is_a_flag = least == 0 && most == 1;
    const Handle added = insert_member(edit, character_.root, parameter_type,
                                       {{"id", source},
                                        {"from", source},
                                        {"smoothing", is_a_flag ? "" : "0.1"},
                                        {"min", least == 0 ? "" : format_number(least)},
                                        {"max", is_a_flag ? "" : format_number(most)}});
    return std::string(project_[added].id());
  }

  std::string add_blend(Transaction& edit, const std::string& id, Handle still,
                        const std::vector<Stride>& strides, const std::string& sideways) const {
    const bool is_flat = sideways.empty();
    const Handle blend = insert_member(edit, character_.root, blend_type,
                                       {{"id", id},
                                        {"x", is_flat ? forward_ : sideways},
                                        {"y", is_flat ? "" : forward_},
                                        {"paced", "true"}});
    const auto add_sample = [&](Handle clip, Vec2 place) {
      edit.set(clip, clip_type.loop, true);
      const Handle sample =
          insert_member(edit, blend, sample_type, {{"clip", std::string(project_[clip].id())}});
      edit.set(sample, sample_type.x, is_flat ? place.y : place.x);
      edit.set(sample, sample_type.y, is_flat ? 0 : place.y);
    };
    if (still != Handle::none) add_sample(still, {});
    const bool all_agree =
        std::ranges::all_of(strides, [](const Stride& each) { return each.markers.size() == 2; });
    for (const Stride& stride : strides) {
      add_sample(stride.clip, stride.place);
      if (!all_agree || !children_of(project_, stride.clip, foot_marker_type).empty()) continue;
      for (const auto& [name, time] : stride.markers)
        insert_member(edit, stride.clip, foot_marker_type, {{"name", name}, {"time", format_number(time)}});
    }
    return std::string(project_[blend].id());
  }

  const Project& project_;
  const Character& character_;
  Handle idle_ = Handle::none;
  std::vector<Stride> strides_;
  std::vector<Stride> crouched_strides_;
  std::string forward_;
  std::string move_;
};

std::string guess_for(const Project& project, const Character& character, const std::string& id) {
  constexpr std::array<std::string_view, 6> alike{"faint die death dying dead",
                                                  "attack punch chop slash strike bite",
                                                  "hit hurt flinch",
                                                  "look survey",
                                                  "sit",
                                                  "jump"};
  const auto words = std::ranges::find_if(alike, [&](std::string_view group) {
    return std::ranges::any_of(split(group, " "), [&](std::string_view word) {
      return lower_case(id).find(word) != std::string::npos;
    });
  });
  const std::string own = lower_case(id);
  const Handle clip = clip_called(project, character, {words != alike.end() ? *words : std::string_view(own)},
                                  own.find("block") == std::string::npos ? "pose block" : "pose");
  return clip == Handle::none ? "" : std::string(project[clip].id());
}

/// The waypoints of the routes that the archetype's placed agents walk.
std::vector<Handle> waypoints_of(const Project& project, Handle archetype) {
  std::vector<Handle> points;
  for (const Document& level : project.documents()) {
    if (!holds_objects(level.kind) || level.error) continue;
    const std::vector<Handle> objects = objects_of(project, level.root());
    const IdIndex ids(project, objects);
    for (const Handle object : objects) {
      const Handle route = project[object].text("archetype") == project[archetype].id()
                               ? ids.find(project[object].text("route").value_or(""))
                               : Handle::none;
      if (route != Handle::none) std::ranges::copy(project[route].children, std::back_inserter(points));
    }
  }
  return points;
}

}  // namespace

Result<std::string> set_up_locomotion(Workbench& bench, const Character& character) {
  Project& project = bench.project;
  LocomotionBuilder builder(project, character);
  if (!builder.can_walk())
    return failure(
        "no clip has walk or run in its name, and feet that move; rename one, or add a Leg for each foot");
  const Handle root = character.root;
  const std::string path = Path(project.document_of(root).path).replace_extension(".scxml").generic_string();
  std::error_code error;
  // A chart that is there is the animator's own work.
  const bool may_add_chart = !project[root].text(animation_type.chart.name) &&
                             project.document(path) == nullptr && !exists(project.folder() / path, error);
  std::string summary;
  bench.history.apply("Set up locomotion", [&](Transaction& edit) {
    summary = builder.build(edit);
    const std::string chart = may_add_chart ? builder.chart(edit) : "";
    if (chart.empty()) return;
    const Result<> written = write_file(project.folder() / path, chart);
    summary += written ? fmt::format(" {} says when the other clips play.", path)
                       : fmt::format(" The chart was not made: {}.", written.error());
    if (written) edit.set(root, animation_type.chart, path);
  });
  if (may_add_chart && project[root].text(animation_type.chart.name))
    bench.take_in(path, DocumentKind::chart);
  bench.selection.set({member_named(project, root, "motion", project[root][animation_type.play])});
  return summary;
}

std::vector<MissingClip> missing_clips(Workbench& bench, Handle animation, Handle archetype) {
  const Project& project = bench.project;
  Report ignored(project);
  Definitions scratch;
  CodeBuilder code(scratch);
  std::map<std::string, std::set<std::string>> named{
      {with_inherited(project, archetype)[archetype_type.dying], {}}};
  for (const Handle part :
       compile_brain(ignored, BrainRecipe::of_archetype(ignored, archetype), {}, code).sources.parts) {
    const TypeDecl* type = part == Handle::none ? nullptr : project.type_of(part);
    if (type == nullptr) continue;
    for (const PropertyDecl* property : type->properties()) {
      if (property->facts.of != "motion") continue;
      std::set<std::string>& notifies = named[std::string(project[part].text(property->name).value_or(""))];
      if (const auto until = project[part].text("until"); until && !braced_key(*until))
        notifies.emplace(*until);
    }
  }
  for (const Handle point : waypoints_of(project, archetype)) {
    // Skulk plays that one without a clip.
    if (const std::string_view action = project[point].text("action").value_or("");
        action != look_around_action)
      named[std::string(action)];
  }
  const auto character = bench.models.characters.get(project, animation);
  std::vector<MissingClip> missing;
  for (auto& [id, notifies] : named) {
    if (!id.empty() && !braced_key(id) && !id.starts_with('=') &&
        member_named(project, animation, "motion", id) == Handle::none)
      missing.push_back({id, std::move(notifies), guess_for(project, *character, id)});
  }
  return missing;
}

void insert_missing_clip(Transaction& edit, const Character& character, const MissingClip& missing,
                         std::string_view like) {
  const Project& project = edit.project();
  const Handle original = member_named(project, character.root, "clip", like);
  if (original == Handle::none) return;
  const Handle copy = insert_clip_copy(edit, original, missing.id);
  for (const std::string& name : missing.notifies) {
    const std::vector<Handle> own = children_of(project, copy, notify_type);
    if (std::ranges::count(own, name, [&](Handle each) { return project[each][notify_type.name]; }) == 0)
      insert_member(
          edit, copy, notify_type,
          {{"name", name}, {"time", format_number(snap(duration_of(character, original) / 2, 0.01F))}});
  }
}

}  // namespace skulk
