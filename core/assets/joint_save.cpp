#include "core/assets/joint_save.h"

#include <algorithm>
#include <set>

#include "core/assets/document.h"
#include "core/storage/storage.h"

namespace skulk {
namespace {

/// Not in the local folder, which may be deleted at any time.
constexpr std::string_view save_list_name = ".saving";

struct SaveList {
  struct Entry {
    std::string path;
    std::uint64_t old_hash = 0;
    std::uint64_t new_hash = 0;
    SKULK_FIELDS(path, old_hash, new_hash)
  };
  std::vector<Entry> entries;
  SKULK_FIELDS(entries)
};

Path staged_beside(const Path& target) {
  return target.parent_path() / fmt::format(".{}{}", target.filename().string(), save_list_name);
}

}  // namespace

Diagnostics save_jointly(const Path& project_folder, std::span<const FileToSave> files) {
  // Keeps other Skulks from saving, or from taking this save for an interrupted one.
  const FolderLock lock = lock_folder(project_folder);
  const Path list_file = project_folder / save_list_name;
  Diagnostics failures;
  SaveList list;
  std::vector<Path> targets;
  std::vector<Result<std::string>> olds;
  for (const auto& [path, bytes] : files) {
    const Path& target = targets.emplace_back(resolved(project_folder / path));
    list.entries.push_back(
        {path, hash_bytes(olds.emplace_back(read_file(target)).value_or("")), hash_bytes(bytes)});
    if (const Result<> staged = stage_file(target, staged_beside(target), bytes); !staged)
      failures.push_back({.file = path, .message = staged.error()});
  }
  std::error_code error;
  const auto flush_folders = [&] {
    std::set<Path> folders;
    for (const Path& target : targets) folders.insert(target.parent_path());
    std::ranges::for_each(folders, flush_folder);
  };
  if (failures.empty() && files.size() > 1) {
    flush_folders();
    remove(list_file, error);  // It could be a link.
    if (const Result<> listed = write_file(list_file, to_bytes(list)); !listed)
      failures.push_back({.file = std::string(save_list_name), .message = listed.error()});
  }
  for (std::size_t done = 0; failures.empty() && done < files.size(); ++done) {
    const std::error_code refusal = replace_file(staged_beside(targets[done]), targets[done]);
    if (!refusal) continue;
    failures.push_back({.file = files[done].path, .message = write_failure(refusal).value()});
    for (std::size_t i = 0; i < done; ++i) {
      if (!olds[i]) {
        remove(targets[i], error);
      } else if (!write_file(targets[i], *olds[i])) {
        failures.push_back(
            {.file = files[i].path, .message = "the file is saved, and could not be put back as it was"});
      }
    }
  }
  flush_folders();
  if (files.size() > 1) remove(list_file, error);
  for (const Path& target : targets) remove(staged_beside(target), error);
  return failures;
}

void finish_interrupted_save(const Path& project_folder) {
  const Path list_file = project_folder / save_list_name;
  std::error_code error;
  if (!exists(list_file, error)) return;
  const FolderLock lock = lock_folder(project_folder);
  const auto holds = [](const Path& file, std::uint64_t hash) {
    return hash_bytes(read_file(file).value_or("")) == hash;
  };
  const SaveList list = read_file(list_file).and_then(from_bytes<SaveList>).value_or(SaveList());
  for (const auto& [path, old_hash, new_hash] : list.entries) {
    const Path target = resolved(project_folder / path);
    const Path staged = staged_beside(target);
    if (!document_kind(target.string()) || !lies_in(project_folder, target)) continue;
    // A file that has been changed since is left alone. The journal still has the edits.
    // If the rename is refused, the list stays, and the next opening tries again.
    if (holds(target, old_hash) && holds(staged, new_hash) && replace_file(staged, target)) return;
    remove(staged, error);
    flush_folder(target.parent_path());
  }
  if (!list.entries.empty()) remove(list_file, error);
}

}  // namespace skulk
