// Gives the same bytes to every reader. Whatever reads must also save unchanged, and be safe to check.
#include "core/bake/tile_set_file.h"
#include "core/import/model_import.h"
#include "editors/workbench/check/layout_check.h"
#include "editors/workbench/check/project_check.h"
#include "editors/workbench/compile/port_compiler.h"
#include "editors/workbench/level/model_library.h"
#include "tests/support/scratch_folder.h"

extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
  using namespace skulk;
  static const ScratchFolder folder;
  static const NodeLibrary library;
  const std::string_view bytes(data, size);
  folder.write("input.obj", bytes);

  for (const DocumentKind kind : {DocumentKind::project, DocumentKind::level, DocumentKind::prefab,
                                  DocumentKind::tree, DocumentKind::table}) {
    Project project(folder.path, library.declarations());
    const Document& document = project.open("input.obj", kind);
    expect(document.error || write_document(document, project.elements()) == bytes,
           "an unedited file keeps its bytes");
    Report report(project);
    check_document(report, document, library);
    if (document.error || !holds_objects(kind)) continue;
    ModelLibrary models(folder.path, Loading::at_once);
    LayoutCheck(report, LevelScene(project, document.root(), models), {}).check_level();
  }
  std::ignore = check_port_text(*library.find("Script")->find("code"), bytes);
  std::ignore = import_model(folder.path / "input.obj");
  folder.write("input.gltf", bytes);
  std::ignore = import_model(folder.path / "input.gltf");
  std::ignore = read_tile_set(bytes).and_then(NavMesh::create);
  return 0;
}
