#include "editors/compiler/project/project_files.h"

#include <algorithm>

#include <pugixml.hpp>

#include "core/assets/chart_types.h"
#include "core/assets/lookup.h"
#include "core/assets/project_types.h"
#include "core/import/model_import.h"
#include "editors/compiler/project/resources.h"

namespace skulk {
namespace {

namespace fs = std::filesystem;

std::string empty_document(DocumentKind kind) {
  return fmt::format("<{0} version=\"{1}\">\n</{0}>\n", root_type(kind).facts.tag, format_version);
}

std::string new_tree() {
  return R"(<root BTCPP_format="4" main_tree_to_execute="Main">
  <BehaviorTree ID="Main">
  </BehaviorTree>
</root>
)";
}

std::string new_chart() {
  return fmt::format(
      "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<scxml xmlns=\"http://www.w3.org/2005/07/scxml\" "
      "xmlns:qt=\"{}\" version=\"1.0\" datamodel=\"skulk\">\n</scxml>\n",
      ChartType::qt_namespace);
}

Result<> copy_contents(const Path& from, const Path& to) {
  return read_file(from, max_model_bytes).and_then([&](const std::string& bytes) {
    return write_file(to, bytes);
  });
}

bool stays_inside(const Path& relative) {
  const Path normal = relative.lexically_normal();
  return !normal.empty() && !normal.has_root_path() && *normal.begin() != "..";
}

Result<> write_git_files(const Path& folder) {
  std::string attributes =
      fmt::format("# Run this once in each clone, or git merges by lines:\n#   {}\n", merge_driver_setup);
  for (const char* pattern : {"project.skulk", "*.level", "*.prefab", "behaviours/**/*.xml", "*.scxml",
                              "*.anim", "*.query", "*.playtest", "tables/*.csv"})
    attributes += fmt::format("{} merge=skulk\n", pattern);
  for (const char* pattern : {"*.glb", "*.fbx", "*.bin", "*.skulkpack", "*.recording"})
    attributes += fmt::format("{} binary\n", pattern);
  return write_file(folder / ".gitattributes", attributes).and_then([&] {
    return write_file(folder / ".gitignore", ".skulk/\n*.saving\n.*.tmp\n");
  });
}

Result<> copy_project(const Path& folder, std::string_view name) {
  std::error_code error;
  if (fs::exists(folder, error) && !fs::is_directory(folder, error))
    return failure("this is a file; name a new or empty folder");
  for (fs::directory_iterator entry(folder, error), end; entry != end; entry.increment(error)) {
    // A fresh git repository counts as empty.
    if (entry->path().filename() != ".git")
      return failure("the folder is not empty; name a new or empty one");
  }
  const Path source = resource_folder() / name;
  if (!fs::exists(source / project_file, error))
    return failure("the {} content is missing from {}; install Skulk again", name, source.string());
  for (const fs::directory_entry& entry : fs::recursive_directory_iterator(source)) {
    const Path relative = entry.path().lexically_relative(source);
    if (!entry.is_regular_file() || *relative.begin() == local_folder) continue;
    if (auto copied = copy_contents(entry.path(), folder / relative); !copied) return copied;
  }
  return write_git_files(folder);
}

}  // namespace

std::optional<Path> find_project_folder(const Path& path) {
  std::error_code error;
  if (!fs::exists(path, error)) return std::nullopt;
  if (fs::is_directory(path, error))
    return fs::exists(path / project_file, error) ? std::optional(path) : std::nullopt;
  for (Path folder = absolute_path(path).parent_path();; folder = folder.parent_path()) {
    // Spelt as the file was: through the same links, and on the same share, which MinGW takes for relative.
    if (fs::exists(folder / project_file, error))
      return path.has_root_directory() ? folder : folder.lexically_proximate(absolute_path("."));
    if (folder == folder.parent_path()) return std::nullopt;
  }
}

std::vector<Sample> installed_samples() {
  std::vector<Sample> samples;
  std::error_code error;
  for (fs::directory_iterator entry(resource_folder(), error), end; entry != end; entry.increment(error)) {
    const Path picture = entry->path() / "picture.jpg";
    pugi::xml_document settings;
    if (fs::exists(picture, error) && settings.load_file((entry->path() / project_file).c_str()))
      samples.push_back(
          {entry->path().filename().string(),
           settings.document_element().attribute(std::string(project_type.summary.name).c_str()).value(),
           picture});
  }
  std::ranges::sort(samples, {}, &Sample::name);
  return samples;
}

std::optional<std::string> shipped_project_at(const Path& folder) {
  const Path inside = relative_to(resource_folder(), folder);
  return stays_inside(inside) ? std::optional(inside.generic_string()) : std::nullopt;
}

Result<> copy_sample_to(const Path& folder, const Sample& sample) {
  return copy_project(folder, sample.name);
}

Result<> create_project(const Path& folder, StartingLevel level) {
  if (auto copied = copy_project(folder, "starter"); !copied) return copied;
  return level == StartingLevel::empty
             ? write_file(folder / level_path("main"), empty_document(DocumentKind::level))
             : Result<>();
}

Result<> check_output_path(const Path& path) {
  const Path target = resolved(path);
  const std::optional<DocumentKind> kind = document_kind(target.string());
  const std::optional<Path> project = find_project_folder(target);
  const auto lies_under = [&](const char* folder) { return project && lies_in(*project / folder, target); };
  // Reports and traces may be XML or CSV too.
  const bool is_skulks_kind = kind && kind != DocumentKind::tree && kind != DocumentKind::table;
  const auto reads_as_tree = [&] {
    ElementStore store;
    return kind == DocumentKind::tree && read_document(*kind, read_file(target).value_or(""), store);
  };
  if (is_skulks_kind || (kind && (lies_under("behaviours") || lies_under("tables"))) ||
      lies_under("models") || reads_as_tree())
    return failure("that would replace one of a project's own files; choose another name");
  return {};
}

std::string blank_document(DocumentKind kind) {
  return kind == DocumentKind::tree    ? new_tree()
         : kind == DocumentKind::chart ? new_chart()
                                       : empty_document(kind);
}

Result<std::string> path_for_new(const Path& project_folder, DocumentKind kind, std::string_view name) {
  name = trim(name);
  if (const Result<> usable = check_file_name(name); !usable) return tl::unexpected(usable.error());
  std::string path =
      kind == DocumentKind::level      ? level_path(name)
      : kind == DocumentKind::prefab   ? fmt::format("prefabs/{}.prefab", name)
      : kind == DocumentKind::query    ? fmt::format("queries/{}.query", name)
      : kind == DocumentKind::playtest ? fmt::format("playtests/{}.playtest", name)
      : kind == DocumentKind::animation
          ? fmt::format("animations/{}.anim", name)
          : fmt::format("behaviours/{}.{}", name, kind == DocumentKind::chart ? "scxml" : "xml");
  // On Windows the two would be one file.
  if (const std::optional<Path> other = in_other_case(project_folder, path))
    return failure("{} exists already; choose a name that differs in more than its case",
                   other->generic_string());
  if (exists_as_spelt(project_folder / path)) return failure("{} exists already; choose another name", path);
  return path;
}

Result<std::string> create_document(const Path& project_folder, DocumentKind kind, std::string_view name,
                                    std::string_view text) {
  return path_for_new(project_folder, kind, name).and_then([&](const std::string& path) {
    return write_file(project_folder / path, text.empty() ? blank_document(kind) : std::string(text))
        .map([&] { return path; });
  });
}

}  // namespace skulk
