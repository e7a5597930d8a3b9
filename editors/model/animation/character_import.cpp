#include "editors/model/animation/character_import.h"

#include "core/assets/animation_lookup.h"
#include "core/assets/archetype_rows.h"
#include "core/import/facing.h"
#include "editors/compiler/level/animation_binding.h"
#include "editors/compiler/models/character_compiler.h"
#include "editors/compiler/project/project_files.h"
#include "editors/model/animation/animation_edits.h"

namespace skulk {

namespace {

Bounds rest_bounds(const Model& model, const Mat4& space) {
  const Character character{.model = std::shared_ptr<const Model>(std::shared_ptr<void>(), &model)};
  return skinned_bounds(character, model.skeleton.model_of(model.skeleton.rest, space), "");
}

void insert_limbs(Transaction& edit, Handle animation, const Model& model, const Mat4& space) {
  const Skeleton& skeleton = model.skeleton;
  if (const std::vector<Joint> head = bones_in_role(model, {"head"}); !head.empty())
    insert_member(edit, animation, look_type, {{"joint", skeleton.names[head.front()]}});
  const std::vector<Mat4> rest = skeleton.model_of(skeleton.rest, space);
  const Bounds bounds = rest_bounds(model, space);
  for (const std::string_view part : {"hand", "foot"}) {
    for (const Side side : {Side::left, Side::right}) {
      const std::optional<Limb> limb = limb_of(model, {part, side});
      // An animal's hands are its front feet.
      if (!limb || !model.nodes[limb->top].is_bone ||
          (part == "hand" && origin_of(rest[limb->end]).y > bounds.min.y + 0.15F * bounds.size().y))
        continue;
      const auto unless_above = [&](Joint joint, Joint below) {
        return joint == bone_above(skeleton, below) ? "" : skeleton.names[joint];
      };
      insert_member(edit, animation, leg_type,
                    {{"joint", skeleton.names[limb->end]},
                     {"knee", unless_above(limb->middle, limb->end)},
                     {"hip", unless_above(limb->top, limb->middle)}});
    }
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
  import.turn = turn_to_face_forward(model, import.up_axis);
  const auto declared =
      static_cast<float>(rest_bounds(model, import.standing()).size().y * model.declared_scale);
  if (declared > 0.2F && declared < 3) import.height = snap(declared, 0.01F);
  return import;
}

float CharacterImport::scale_for(const Model& model) const {
  const float own = rest_bounds(model, standing()).size().y;
  return own > 0 ? std::clamp(height / own, 1e-6F, 1e6F) : 1;
}

Result<const Document*> import_character(Workbench& bench, const CharacterImport& import,
                                         const std::shared_ptr<const Model>& model) {
  Project& project = bench.project;
  if (bench.is_loose()) return failure("no project is open; open or make one first");
  auto files = std::make_unique<FileChange>();
  const Result<std::string> path = path_for_new(project.folder(), DocumentKind::animation, import.name);
  const Result<std::string> copy =
      path.and_then([&](const std::string& /*free*/) {
            return files->write({{project.folder() / *path, blank_document(DocumentKind::animation)}});
          })
          .and_then([&] { return files->copy_in(project.folder(), import.file, model->companions); });
  if (!copy) return tl::unexpected(copy.error());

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
      if (repeats_a_take(*model, take)) continue;
      const std::string id(project[insert_clip(edit, root, Handle::none, *model, take)].id());
      if (lower_case(id).find("idle") != std::string::npos && (usual.empty() || id.size() < usual.size()))
        usual = id;
    }
    if (!usual.empty()) edit.set(root, animation_type.play, usual);
    insert_limbs(edit, root, *model, import.standing());
  });
  if (const Result<> written =
          files->write({{project.folder() / *path, write_document(document, project.elements())}});
      !written) {
    project.set_aside(document);
    return tl::unexpected(written.error());
  }
  bench.take_in(*path, DocumentKind::animation);
  bench.imports.commit(
      "Import character", std::move(files), [](Transaction& /*edit*/) {},
      [&bench, &document](bool is_done) {
        if (!is_done) bench.selection.set({});
        is_done ? bench.project.bring_back(document) : bench.project.set_aside(document);
      });
  return &document;
}

Result<std::vector<Handle>> import_clips(Workbench& bench, Handle animation,
                                         std::span<const ClipImport> imports) {
  auto files = std::make_unique<FileChange>();
  std::vector<std::string> paths;
  for (const auto& [file, model] : imports) {
    if (model->takes.empty())
      return failure("{} has no clips; export it with its animations", file.filename().string());
    const Result<std::string> path = files->copy_in(bench.project.folder(), file, model->companions);
    if (!path) return tl::unexpected(path.error());
    paths.push_back(*path);
  }
  std::vector<Handle> sources;
  bench.imports.commit("Import clips", std::move(files), [&](Transaction& edit) {
    for (const auto& [file, model] : imports) {
      const Handle source =
          insert_member(edit, animation, source_type,
                        {{"id", lower_case(file.stem().string())}, {"model", paths[sources.size()]}});
      set_standing(edit, source, CharacterImport::suggested(file, *model));
      for (const Take& take : model->takes) {
        if (!repeats_a_take(*model, take)) insert_clip(edit, animation, source, *model, take);
      }
      sources.push_back(source);
    }
  });
  bench.selection.set(sources);
  return sources;
}

Result<> import_held(Workbench& bench, Handle animation, const HeldImport& import) {
  const Project& project = bench.project;
  const auto& [file, model] = import.file;
  auto files = std::make_unique<FileChange>();
  const Result<std::string> path = files->copy_in(project.folder(), file, model->companions);
  if (!path) return tl::unexpected(path.error());
  // One whose units are wrong would be lost in the hand, or hide the character.
  const float height = bench.models.characters.get(project, animation)->def.height;
  const float size =
      glm::length(model->assemble({}).bounds.size()) * static_cast<float>(model->declared_scale);
  const bool fits = size <= 0 || !std::isfinite(size) || (size > 0.02F * height && size < 2 * height);
  Handle socket = Handle::none;
  bench.imports.commit("Hold model", std::move(files), [&](Transaction& edit) {
    socket = insert_member(edit, animation, socket_type,
                           {{"id", replace_all(lower_case(file.stem().string()), "+", "-")},
                            {"joint", import.joint},
                            {"model", *path},
                            {"scale", fits ? "" : fmt::format("{:.3g}", 0.4F * height / size)}});
    const Handle row = archetype_named(project, import.archetype);
    if (row == Handle::none) return;
    const std::string wears = wears_of(project, row);
    edit.set(row, archetype_type.body.wears,
             fmt::format("{}{}{}", wears, wears.empty() ? "" : "+", project[socket].id()));
  });
  bench.selection.set({socket});
  return {};
}

}  // namespace skulk
