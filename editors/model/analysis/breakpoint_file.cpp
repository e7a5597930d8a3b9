#include "editors/model/analysis/breakpoint_file.h"

#include "core/storage/storage.h"
#include "editors/compiler/project/node_text.h"

namespace skulk {

namespace {

struct StoredBreakpoint {
  std::string file;
  std::string caption;
  Index number = 0;  ///< Among the file's parts that have this caption.
  std::string condition;
  SKULK_FIELDS(file, caption, number, condition)
};

struct StoredBreakpoints {
  std::vector<StoredBreakpoint> all;
  SKULK_FIELDS(all)
};

Path breakpoint_file(const Project& project) {
  return project.folder() / local_folder / "breakpoints";
}

std::string caption_of_part(const Project& project, Handle part) {
  return is_node(project, part) ? node_caption(project, part) : describe(project, part);
}

std::vector<Handle> parts_called(const Project& project, const Document& file, const std::string& caption) {
  std::vector<Handle> parts = project.elements().subtree(file.root());
  std::erase_if(parts, [&](Handle part) {
    return !Breakpoints::can_hold(project, part) || caption_of_part(project, part) != caption;
  });
  return parts;
}

}  // namespace

void load_breakpoints(const Project& project, Breakpoints& breakpoints) {
  const StoredBreakpoints stored = read_file(breakpoint_file(project))
                                       .and_then(from_bytes<StoredBreakpoints>)
                                       .value_or(StoredBreakpoints());
  for (const StoredBreakpoint& each : stored.all) {
    const Document* file = project.document(each.file);
    const std::vector<Handle> parts =
        file != nullptr && !file->error ? parts_called(project, *file, each.caption) : std::vector<Handle>();
    if (each.number < parts.size())
      std::ignore = breakpoints.set_condition(parts[each.number], each.condition);
  }
}

void store_breakpoints(const Project& project, const Breakpoints& breakpoints) {
  StoredBreakpoints stored;
  for (const auto& [part, condition] : breakpoints.all()) {
    if (project.elements().find(part) == nullptr) continue;
    const Document& file = project.document_of(part);
    const std::string caption = caption_of_part(project, part);
    const std::vector<Handle> alike = parts_called(project, file, caption);
    stored.all.push_back(
        {file.path, caption, static_cast<Index>(std::ranges::find(alike, part) - alike.begin()), condition});
  }
  const Path path = breakpoint_file(project);
  std::error_code error;
  if ((!stored.all.empty() || exists(path, error)) && check_local_path(path))
    std::ignore = write_file(path, to_bytes(stored));
}

}  // namespace skulk
