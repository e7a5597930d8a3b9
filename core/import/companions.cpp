#include "core/import/companions.h"

#include <algorithm>

#include <utf8.h>

namespace skulk {
namespace {

/// Relative to `base`, and sorted, so that every machine chooses alike.
std::vector<Path> entries_of(const Path& base, const Path& folder) {
  std::vector<Path> entries;
  std::error_code error;
  for (std::filesystem::directory_iterator entry(base / folder, error), end; entry != end;
       entry.increment(error))
    entries.push_back(folder / entry->path().filename());
  std::ranges::sort(entries);
  return entries;
}

std::multimap<std::string, Path> files_near(const Path& folder) {
  std::vector<Path> folders{Path()};
  std::ranges::copy(entries_of(folder, {}), std::back_inserter(folders));
  std::ranges::copy_if(entries_of(folder, ".."), std::back_inserter(folders), [](const Path& each) {
    return lower_case(each.filename().string()).starts_with("tex");
  });
  std::multimap<std::string, Path> files;
  for (const Path& each : folders) {
    for (const Path& file : entries_of(folder, each))
      files.emplace(lower_case(file.filename().string()), file);
  }
  return files;
}

/// How many of their last parts two paths have in common.
std::size_t common_ending(Path a, Path b) {
  std::size_t count = 0;
  for (; a.has_filename() && lower_case(a.filename().string()) == lower_case(b.filename().string());
       ++count) {
    a = a.parent_path();
    b = b.parent_path();
  }
  return count;
}

}  // namespace

std::optional<Path> Companions::find(const Path& name) {
  std::error_code error;
  if (!name.has_root_path()) {
    if (auto spelt = in_other_case(folder_, name)) return spelt;
    if (is_regular_file(folder_ / name, error)) return name;
  }
  if (!nearby_) nearby_ = files_near(folder_);
  // Of stone/colour.png and wood/colour.png, the one whose folder matches too.
  const auto [first, end] = nearby_->equal_range(lower_case(name.filename().string()));
  const auto best = std::ranges::max_element(
      first, end, {}, [&](const auto& each) { return common_ending(each.second, name); });
  if (best != end) return best->second;
  return name.has_root_path() ? std::optional(name) : std::nullopt;
}

Picture Companions::read(std::string_view name) {
  // Windows has no path for bytes that are not UTF-8.
  const Path given = Path(utf8::replace_invalid(replace_all(trim(name), "\\", "/"))).lexically_normal();
  const auto [entry, is_new] = read_.try_emplace(given);
  if (!is_new) return entry->second;
  const Path file = find(given).value_or(given);
  auto bytes = read_file(folder_ / file, max_model_bytes);
  std::vector<Path>& list = bytes ? model_.companions : model_.missing;
  if (std::ranges::count(list, file) == 0) list.push_back(file);
  return entry->second = bytes ? std::make_shared<const std::string>(std::move(*bytes)) : nullptr;
}

}  // namespace skulk
