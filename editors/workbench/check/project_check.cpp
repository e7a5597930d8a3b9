#include "editors/workbench/check/project_check.h"

#include "core/assets/project_types.h"
#include "core/assets/tree_types.h"
#include "editors/workbench/compile/level_compiler.h"
#include "editors/workbench/compile/tree_compiler.h"

namespace skulk {

void check_document(Report& report, const Document& document, const NodeLibrary& library) {
  if (!report.readable(document)) return;
  const Project& project = report.project;
  switch (document.kind) {
    case DocumentKind::project: check_element(report, document.root(), {}); break;
    case DocumentKind::level: compile_level(report, document.root(), library, Severity::warning); break;
    case DocumentKind::table: {
      const std::vector<Handle>& rows = project[document.root()].children;
      check_element(report, document.root(), {});
      check_unique_ids(report, rows, IdIndex(project, rows));
      break;
    }
    case DocumentKind::tree: {
      Definitions scratch;
      CodeBuilder code(scratch);
      for (const Handle tree : children_of(project, document.root(), tree_type)) {
        compile_tree(report, tree, {.unknown_node = Severity::warning}, code);
      }
      break;
    }
  }
}

}  // namespace skulk
