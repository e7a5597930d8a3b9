#include "editors/workbench/level/model_library.h"

#include <algorithm>

namespace skulk {

std::filesystem::file_time_type ModelLibrary::time_of(const std::string& file) const {
  std::error_code missing;
  return last_write_time(folder_ / file, missing);
}

void ModelLibrary::take_result(Entry& entry) {
  ImportResult result = std::exchange(entry.job, nullptr)->take();
  if (result) {
    entry.mesh = std::make_shared<Mesh>(std::move(*result));
  } else {
    entry.error = std::move(result.error());
  }
}

std::shared_ptr<const Mesh> ModelLibrary::model(const std::string& file) {
  if (file.empty()) return nullptr;
  const auto [place, is_new] = models_.try_emplace(file);
  Entry& entry = place->second;
  if (is_new) {
    entry.written = time_of(file);
    entry.job = std::make_unique<Job<ImportResult>>(
        [path = folder_ / file](const Progress& progress) { return import_model(path, &progress); });
    if (loading_ == Loading::at_once) take_result(entry);
  }
  return entry.mesh;
}

std::shared_ptr<const Mesh> ModelLibrary::generated(const std::string& key,
                                                    const std::function<Mesh()>& make) {
  std::shared_ptr<const Mesh> mesh = generated_[key].lock();
  if (!mesh) generated_[key] = mesh = std::make_shared<Mesh>(make());
  return mesh;
}

const ImportError* ModelLibrary::error(const std::string& file) const {
  const auto found = models_.find(file);
  return found != models_.end() && found->second.error ? &*found->second.error : nullptr;
}

bool ModelLibrary::loading() const {
  return std::ranges::any_of(models_, [](const auto& model) { return model.second.job != nullptr; });
}

bool ModelLibrary::poll() {
  bool any = false;
  for (auto& [file, entry] : models_) {
    if (!entry.job || !entry.job->finished()) continue;
    take_result(entry);
    any = true;
  }
  return any;
}

bool ModelLibrary::forget_changed() {
  return std::erase_if(models_,
                       [&](const auto& model) { return time_of(model.first) != model.second.written; }) > 0;
}

}  // namespace skulk
