#pragma once

#include <map>

#include "core/assets/level_types.h"
#include "core/import/model_import.h"

namespace skulk {

enum class Loading : std::uint8_t { at_once, in_background };

/// Loads each of a project's models once.
class ModelLibrary final : public MeshSource {
 public:
  ModelLibrary(Path folder, Loading loading) : folder_(std::move(folder)), loading_(loading) {}

  std::shared_ptr<const Mesh> model(const std::string& file) override;
  std::shared_ptr<const Mesh> generated(const std::string& key, const std::function<Mesh()>& make) override;

  /// Null unless the file has been tried and could not be read.
  [[nodiscard]] const ImportError* error(const std::string& file) const;
  [[nodiscard]] bool loading() const;
  /// Takes in what has finished loading. True if anything has.
  bool poll();
  /// Forgets the files that have changed on disk, so that they load again. True if any has.
  bool forget_changed();

 private:
  struct Entry {
    std::unique_ptr<Job<ImportResult>> job;
    std::shared_ptr<const Mesh> mesh;
    std::optional<ImportError> error;
    std::filesystem::file_time_type written;
  };

  [[nodiscard]] std::filesystem::file_time_type time_of(const std::string& file) const;
  static void take_result(Entry& entry);

  Path folder_;
  Loading loading_;
  std::map<std::string, Entry> models_;
  std::map<std::string, std::weak_ptr<const Mesh>> generated_;
};

}  // namespace skulk
