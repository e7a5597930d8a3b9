#include "editors/workbench/selection_commands.h"

#include <random>

#include "core/assets/tree_types.h"
#include "editors/workbench/level/level_edits.h"
#include "editors/workbench/tree/tree_edits.h"

namespace skulk {

std::vector<Handle> editable_selection(const Workbench& bench) {
  if (bench.selection.empty()) return {};
  const Document& document = bench.project.document_of(bench.selection.handles().front());
  if (document.kind == DocumentKind::project) return {};
  std::vector<Handle> handles = bench.selection.topmost_in(document.root());
  if (document.kind == DocumentKind::tree)
    std::erase_if(handles, [&](Handle handle) { return bench.project[handle].parent == document.root(); });
  return handles;
}

void delete_selection(Workbench& bench) {
  bench.history.cancel_preview();
  const std::vector<Handle> handles = editable_selection(bench);
  if (handles.empty()) return;
  const bool are_nodes = bench.project.document_of(handles.front()).kind == DocumentKind::tree;
  bench.history.apply("Delete", [&](Transaction& edit) {
    if (!are_nodes) return remove_objects(edit, handles);
    for (const Handle node : handles) remove_node(edit, node);
  });
}

void duplicate_selection(Workbench& bench) {
  bench.history.cancel_preview();
  const std::vector<Handle> handles = editable_selection(bench);
  if (handles.empty()) return;
  const DocumentKind kind = bench.project.document_of(handles.front()).kind;
  std::vector<Handle> copies;
  bench.history.apply("Duplicate", [&](Transaction& edit) {
    if (kind == DocumentKind::tree) {
      for (const Handle node : handles) copies.push_back(duplicate_node(edit, node));
      return;
    }
    Random random{std::random_device()()};
    copies = duplicate(edit, handles, random);
    // Beside the originals, where they can be seen.
    translate(edit, copies, {1, 0, 1});
  });
  bench.selection.set(copies);
}

}  // namespace skulk
