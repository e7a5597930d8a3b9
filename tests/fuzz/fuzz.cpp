// Gives the same bytes to every reader. Whatever reads must also save unchanged, and be safe to check.
#include "core/assets/csv_file.h"
#include "core/bake/tile_set_file.h"
#include "core/base/curve.h"
#include "core/import/model_import.h"
#include "editors/workbench/animation/clip_baker.h"
#include "editors/workbench/chart/chart_layout.h"
#include "editors/workbench/check/behaviour_check.h"
#include "editors/workbench/check/layout_check.h"
#include "editors/workbench/check/project_check.h"
#include "editors/workbench/compile/port_compiler.h"
#include "editors/workbench/debug/dry_run.h"
#include "editors/workbench/level/model_library.h"
#include "editors/workbench/tree/tree_layout.h"
#include "runtime/animation/poser.h"
#include "tests/support/scratch_folder.h"

namespace skulk {
namespace {

void play_all(const Character& character) {
  const AnimationDef& animation = character.def;
  Animator animator = Animator::at_start(animation);
  Poser poser;
  for (Index motion = 0; motion < animation.motions.size(); ++motion) {
    animator.start_action(animation, motion);
    for (const float seconds : {0.01F, motion % 3 == 0 ? 3.0F : 0.02F}) {
      animator.advance(animation, seconds, nullptr);
      poser.pose(animation, animator);
    }
  }
}

void lay_out_and_run(const Project& project, const Document& file, const NodeLibrary& library) {
  Report report(project);
  for (const BrainSources& brain : check_behaviours(report)) {
    std::ignore = file.kind == DocumentKind::chart ? ChartLayout(project, file.root()).bounds()
                                                   : TreeLayout(project, brain.recipe.tree).bounds();
    Stubs stubs;
    for (const auto& [id, is_condition] : brain.stand_ins) stubs[id] = parse_stub("RSFKR").value();
    Report own(project);
    const auto run = DryRun::create(own, brain.recipe, stubs, library);
    if (!run) continue;
    run->start();
    for (const std::string& event : brain.events) run->send(event);
    run->pass(600);
  }
}

}  // namespace
}  // namespace skulk

extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
  using namespace skulk;
  static const ScratchFolder folder;
  static const NodeLibrary library;
  const std::string_view bytes(data, size);
  folder.write("input.obj", bytes);
  if (!exists(folder.path / "stick.gltf"))
    folder.write("stick.gltf", read_file(SKULK_SOURCE_DIR "/tests/fuzz/seeds/stick.gltf").value());

  for (const DocumentKind kind : {DocumentKind::project, DocumentKind::level, DocumentKind::prefab,
                                  DocumentKind::tree, DocumentKind::chart, DocumentKind::animation,
                                  DocumentKind::table, DocumentKind::query, DocumentKind::playtest}) {
    Project project(folder.path, library.declarations());
    const Document& document = project.open("input.obj", kind);
    expect(document.error || write_document(document, project.elements()) == bytes,
           "an unedited file keeps its bytes");
    Report report(project);
    ModelLibrary models(folder.path, Loading::at_once);
    check_document(report, document, library, models);
    if (!document.error && kind == DocumentKind::animation)
      play_all(*models.characters.get(project, document.root()));
    if (!document.error && is_behaviour(kind)) lay_out_and_run(project, document, library);
    if (document.error || !holds_objects(kind)) continue;
    LayoutCheck(report, LevelScene(project, document.root(), models), {}).check_level();
  }
  std::ignore = check_port_text(*library.find("Script")->find("code"), bytes);
  std::ignore = import_model(folder.path / "input.obj");
  folder.write("input.gltf", bytes);
  std::ignore = import_model(folder.path / "input.gltf");
  if (const auto model = import_model(folder.path / "input.gltf", Purpose::character)) {
    const Retargeter retargeter({model->skeleton}, {model->skeleton}, guess_bone_map(*model, *model));
    for (const Take& take : model->takes) std::ignore = bake_clip(take, model->skeleton, &retargeter, 100);
  }
  std::ignore = read_cells(bytes);
  std::ignore = Curve::parse(bytes);
  std::ignore = read_tile_set(bytes).and_then(NavMesh::create);
  return 0;
}
