#include "editors/compiler/project/model_source.h"

#include <algorithm>

#include <nlohmann/json.hpp>

#include "core/base/hash.h"
#include "core/base/text.h"
#include "core/import/model_import.h"

namespace skulk {
namespace {

std::string hash_text(std::string_view bytes) {
  return fmt::format("{:016x}", hash_bytes(bytes));
}

std::string hash_of_file(const Path& file) {
  return read_file(file, max_model_bytes).map(hash_text).value_or("");
}

Result<> put_file(const Path& path, const std::optional<std::string>& bytes) {
  if (bytes) return write_file(path, *bytes);
  std::error_code error;
  if (remove(path, error); error) return failure("it cannot be removed: {}", error.message());
  // This stops at the first folder that is not empty.
  for (Path folder = path.parent_path(); !is_link(folder) && remove(folder, error);)
    folder = folder.parent_path();
  return {};
}

/// Where a companion's copy goes, relative to the model's copy, so that the importer finds it there.
std::optional<Path> place_of(const Path& file, const Path& companion) {
  if (!companion.has_root_path() && *companion.begin() != "..") return companion;
  // A model must not be able to pull any file of this computer into a project that is then shared.
  const auto kinds = split(".png .jpg .jpeg .webp .tga .bmp .tif .tiff .gif .dds .mtl .bin", " ");
  if (std::ranges::count(kinds, lower_case(companion.extension().string())) == 0) return std::nullopt;
  const Path full = (file.parent_path() / companion).lexically_normal();
  return full.parent_path().filename() / full.filename();
}

/// Names are relative to the copy's folder.
Result<FileContents> read_source(const Path& project_folder, const Path& given, const Path& name,
                                 std::span<const Path> companions) {
  const Path file = absolute_path(given);
  FileContents files;
  nlohmann::ordered_json hashes;
  const auto add = [&](const Path& from, const Path& to) {
    return read_file(file.parent_path() / from, max_model_bytes).map([&](std::string bytes) {
      hashes[from.generic_string()] = hash_text(bytes);
      files.emplace(to, std::move(bytes));
    });
  };
  if (const Result<> added = add(file.filename(), name); !added) return tl::unexpected(added.error());
  for (const Path& companion : companions) {
    const std::optional<Path> place = place_of(file, companion);
    if (const Result<> added = place ? add(companion, *place) : Result<>(); !added)
      return failure("{}: {}", in_quotes(companion.generic_string()), added.error());
  }
  if (is_model_file(file)) {
    const Path folder = relative_to(project_folder, file.parent_path());  // empty if it is on another drive
    const nlohmann::ordered_json note{
        {"source", (folder.empty() ? file : folder / file.filename()).generic_string()}, {"hashes", hashes}};
    files[source_note_of(name)] = note.dump(2, ' ', false, nlohmann::json::error_handler_t::replace) + '\n';
  }
  return files;
}

ModelCopy placed_at(const Path& project_folder, const Path& path, FileContents files) {
  ModelCopy copy{path.generic_string()};
  for (auto& [name, bytes] : files) copy.files[project_folder / path.parent_path() / name] = std::move(bytes);
  return copy;
}

}  // namespace

Path source_note_of(const Path& model) {
  return model.string() + ".import";
}

Result<FileContents> swap_files(FileContents files) {
  FileContents before;
  for (auto& [path, bytes] : files) {
    std::error_code error;
    std::optional<std::string> old;
    Result<> done;
    if (exists(path, error))
      done = read_file(path, max_model_bytes).map([&](std::string read) { old = std::move(read); });
    if (done && old != bytes) done = put_file(path, bytes);
    if (!done) {
      for (const auto& [written, held] : before) std::ignore = put_file(written, held);
      return failure("{}: {}", in_quotes(path.filename().string()), done.error());
    }
    before[path] = std::move(old);
  }
  return before;
}

Result<ModelCopy> plan_model_copy(const Path& project_folder, const Path& file,
                                  std::span<const Path> companions, std::string_view subfolder) {
  std::error_code error;
  if (lies_in(project_folder, file)) return ModelCopy{relative_to(project_folder, file).generic_string()};
  return read_source(project_folder, file, file.filename(), companions).map([&](FileContents files) {
    // If another file has one of the names, they all go into a folder of their own.
    Path folder = subfolder;
    const auto clashes = [&](const FileContents::value_type& each) {
      const Path target = project_folder / folder / each.first;
      return each.first != source_note_of(file.filename()) && exists(target, error) &&
             read_file(target, max_model_bytes) != *each.second;
    };
    for (int attempt = 2; std::ranges::any_of(files, clashes); ++attempt)
      folder = Path(subfolder) / fmt::format("{}-{}", file.stem().string(), attempt);
    return placed_at(project_folder, folder / file.filename(), std::move(files));
  });
}

Result<ModelCopy> plan_model_update(const Path& project_folder, const std::string& path, const Path& file,
                                    std::span<const Path> companions) {
  if (!lies_in(project_folder, project_folder / path))
    return failure("{} is outside the project, and so is not replaced", in_quotes(path));
  if (lower_case(file.extension().string()) != lower_case(Path(path).extension().string()))
    return failure("{} is of another format; export it in the same one", in_quotes(path));
  return read_source(project_folder, file, Path(path).filename(), companions).map([&](FileContents files) {
    return placed_at(project_folder, path, std::move(files));
  });
}

bool ModelSource::exists() const {
  std::error_code error;
  return is_regular_file(file, error);
}

bool ModelSource::has_changed() const {
  return exists() && std::ranges::any_of(
                         hashes, [](const auto& each) { return hash_of_file(each.first) != each.second; });
}

bool ModelSource::matches(const Path& copy) const {
  const auto found = hashes.find(file);
  return found != hashes.end() && hash_of_file(copy) == found->second;
}

std::optional<ModelSource> source_of(const Path& project_folder, const std::string& path) {
  try {
    const auto note =
        nlohmann::json::parse(read_file(source_note_of(project_folder / path), mebibyte).value_or(""));
    // Never a \\server that the note names, since Windows would send it the user's login.
    const auto below = [](const Path& folder, const Path& name) {
      return normal_path(folder / name.lexically_normal());
    };
    ModelSource source{below(resolved(project_folder), note.at("source").get<std::string>())};
    for (const auto& [name, hash] : note.at("hashes").get<std::map<std::string, std::string>>())
      source.hashes[below(source.file.parent_path(), name)] = hash;
    return source;
  } catch (const nlohmann::json::exception&) {
    return std::nullopt;
  }
}

}  // namespace skulk
