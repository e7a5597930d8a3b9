#include "editors/model/animation/character_import.h"

#include "core/assets/animation_lookup.h"
#include "editors/compiler/models/character_compiler.h"
#include "editors/compiler/project/project_files.h"
#include "editors/model/animation/animation_edits.h"

namespace skulk {

namespace {

Bounds rest_bounds(const Model& model, const Mat4& space) {
  const Character character{.model = std::shared_ptr<const Model>(std::shared_ptr<void>(), &model)};
  return skinned_bounds(character, model.skeleton.model_of(model.skeleton.rest, space), "");
}

bool names_a_cycle(std::string_view name) {
  const std::string lower = lower_case(name);
  return std::ranges::any_of(
             split("idle walk run sprint jog sneak strafe crawl swim fly dance loop cycle survey", " "),
             [&](std::string_view word) { return lower.find(word) != std::string::npos; }) &&
         lower.find("jump") == std::string::npos;
}

/// Whether the hips end a good way from where they began.
bool travels(const Model& model, const Take& take) {
  const auto hips_at = [&](float time) {
    std::vector<Transform> pose = model.skeleton.rest;
    take.apply(time, pose);
    return origin_of(model.skeleton.model_of(pose)[usual_root(model)]);
  };
  return glm::distance(hips_at(0), hips_at(take.duration())) > 0.2F * glm::length(hips_at(0));
}

void insert_limbs(Transaction& edit, Handle animation, const Model& model) {
  const Skeleton& skeleton = model.skeleton;
  if (const std::vector<Joint> head = bones_in_role(model, {"head"}); !head.empty())
    insert_member(edit, animation, look_type, {{"joint", skeleton.names[head.front()]}});
  for (const Side side : {Side::left, Side::right}) {
    const std::vector<Joint> feet = bones_in_role(model, {"foot", side});
    const Joint knee = feet.empty() ? no_joint : bone_above(skeleton, feet.front());
    const Joint hip = knee == no_joint ? no_joint : bone_above(skeleton, knee);
    if (hip != no_joint && model.nodes[hip].is_bone && role_of(skeleton.names[knee]).part == "leg")
      insert_member(edit, animation, leg_type, {{"joint", skeleton.names[feet.front()]}});
  }
}

void set_standing(Transaction& edit, Handle holder, const CharacterImport& import) {
  edit.set(holder, animation_type.up_axis, import.up_axis);
  edit.set(holder, animation_type.turn, import.turn);
}

}  // namespace

CharacterImport CharacterImport::suggested(const Path& file, const Model& model) {
  CharacterImport import{
      .file = file, .name = lower_case(file.stem().string()), .up_axis = model.declared_up};
  const auto place_of = [&](JointRole role) {
    const std::vector<Joint> bones = bones_in_role(model, role);
    return bones.empty() ? std::nullopt
                         : std::optional(transform_point(upright(import.up_axis),
                                                         origin_of(model.nodes[bones.front()].transform)));
  };
  if (const auto left = place_of({"leg", Side::left}), right = place_of({"leg", Side::right}); left && right)
    import.turn = snap(wrap_degrees(90 - yaw_of(*left - *right)), 90) + 0.0F;
  const auto declared =
      static_cast<float>(rest_bounds(model, import.standing()).size().y * model.declared_scale);
  if (declared > 0.2F && declared < 3) import.height = snap(declared, 0.01F);
  return import;
}

float CharacterImport::scale_for(const Model& model) const {
  const float own = rest_bounds(model, standing()).size().y;
  return own > 0 ? std::clamp(height / own, 1e-6F, 1e6F) : 1;
}

Handle insert_clip(Transaction& edit, Handle animation, Handle source, const Model& model, const Take& take) {
  const Project& project = edit.project();
  // Mixamo gives every take the same name, and says what it is in the file's.
  const bool is_named_by_file = source != Handle::none && model.takes.size() == 1;
  const std::string id(is_named_by_file ? project[source].id() : take.short_name());
  const Handle clip = insert_member(
      edit, animation, clip_type,
      {{"id", id}, {"source", source != Handle::none ? std::string(project[source].id()) : ""}});
  if (find_take(model.takes, project[clip].id()) != &take) edit.set(clip, clip_type.take, take.name);
  edit.set(clip, clip_type.loop, names_a_cycle(id));
  if (names_a_cycle(id) && travels(model, take)) edit.set(clip, clip_type.root_motion, RootMotion::in_place);
  return clip;
}

Result<const Document*> import_character(Workbench& bench, const CharacterImport& import,
                                         const std::shared_ptr<const Model>& model) {
  Project& project = bench.project;
  if (bench.is_loose()) return failure("no project is open; open or make one first");
  const auto copy =
      copy_into_project(project.folder(), animation_type.model.facts.of, import.file, model->companions);
  const auto path = copy.and_then([&](const std::string& /*file*/) {
    return create_document(project.folder(), DocumentKind::animation, import.name);
  });
  if (!path) return tl::unexpected(path.error());

  const Document& document = project.open(*path, DocumentKind::animation);
  const Handle root = document.root();
  History::run_plain(project, [&](Transaction& edit) {
    edit.set(root, animation_type.model, *copy);
    if (const std::string scale = fmt::format("{:.4g}", import.scale_for(*model)); scale != "1")
      edit.set_text(root, animation_type.scale.name, scale);
    set_standing(edit, root, import);
    // The plainest name wins: "Idle" over "Jump_Idle".
    std::string usual;
    for (const Take& take : model->takes) {
      const std::string id(project[insert_clip(edit, root, Handle::none, *model, take)].id());
      if (lower_case(id).find("idle") != std::string::npos && (usual.empty() || id.size() < usual.size()))
        usual = id;
    }
    if (!usual.empty()) edit.set(root, animation_type.play, usual);
    insert_limbs(edit, root, *model);
  });
  if (const Result<> written =
          write_file(project.folder() / *path, write_document(document, project.elements()));
      !written)
    return tl::unexpected(written.error());
  return &bench.take_in(*path, DocumentKind::animation);
}

Result<Handle> import_clips(Workbench& bench, Handle animation, const Path& file, const Model& model) {
  if (model.takes.empty()) return failure("the file has no clips; export it with its animations");
  return copy_into_project(bench.project.folder(), source_type.model.facts.of, file, model.companions)
      .map([&](const std::string& path) {
        Handle source = Handle::none;
        bench.history.apply("Import clips", [&](Transaction& edit) {
          source = insert_member(edit, animation, source_type,
                                 {{"id", lower_case(file.stem().string())}, {"model", path}});
          set_standing(edit, source, CharacterImport::suggested(file, model));
          for (const Take& take : model.takes) insert_clip(edit, animation, source, model, take);
        });
        bench.selection.set({source});
        bench.documents_changed();
        return source;
      });
}

}  // namespace skulk
