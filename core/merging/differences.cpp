#include "core/merging/differences.h"

#include <algorithm>

#include "core/merging/matching.h"

namespace skulk {

Result<std::vector<std::string>> describe_differences(DocumentKind kind, std::string_view before,
                                                      std::string_view after) {
  constexpr std::size_t most_lines = 500;
  ElementStore store;
  const ReadResult old_file = read_document(kind, before, store);
  const ReadResult new_file = read_document(kind, after, store);
  for (const ReadResult* file : {&old_file, &new_file}) {
    if (!*file) return failure("line {}: {}", file->error().line, file->error().message);
  }
  const Matches matches = match_versions(store, kind, old_file->root, new_file->root);
  std::vector<std::string> lines;
  std::size_t left_out = 0;
  const auto say = [&](std::string_view verb, Handle handle, std::string_view detail = {}) {
    if (lines.size() < most_lines) {
      lines.push_back(fmt::format("{} {}{}", verb, describe_element(store, handle), detail));
    } else {
      ++left_out;
    }
  };
  for (const Handle handle : store.subtree(old_file->root)) {
    if (!matches.has(handle) && matches.has(store[handle].parent)) say("Removed", handle);
  }
  for (const Handle handle : store.subtree(new_file->root)) {
    const Element& now = store[handle];
    if (!matches.has(handle)) {
      if (matches.has(now.parent)) say("Added", handle);
      continue;
    }
    const Element& old = store[matches[handle]];
    if (old.tag != now.tag) say("Replaced", old.handle, " by " + now.tag);
    if (matches[now.parent] != old.parent)
      say("Moved", handle, " into " + describe_element(store, now.parent));
    for (const std::string_view name : attribute_names(now, old)) {
      if (value_in(old, name) == value_in(now, name)) continue;
      say("Changed", handle,
          fmt::format(": {} from {} to {}", name, describe_value(value_in(old, name)),
                      describe_value(value_in(now, name))));
    }
    // Handles are given out in the order of the file.
    std::vector<Handle> stayed;
    for (const Handle child : now.children) {
      if (matches.has(child) && store[matches[child]].parent == old.handle) stayed.push_back(matches[child]);
    }
    if (!std::ranges::is_sorted(stayed)) say("Reordered", handle);
  }
  if (left_out > 0) lines.push_back(fmt::format("And {} more", left_out));
  if (lines.empty() && before != after) lines.emplace_back("Changed only comments or layout");
  return lines;
}

}  // namespace skulk
