#pragma once

#include "core/base/files.h"
#include "editors/model/base/camera.h"

namespace skulk {

/// A level's saved points of view. They are the designer's own, so they are kept in the project's .skulk
/// folder.
class Bookmarks {
 public:
  static constexpr std::size_t slots = 9;

  Bookmarks(const Path& project_folder, std::string_view level_path);

  [[nodiscard]] bool has(std::size_t slot) const { return stored_.views.at(slot).distance > 0; }
  Result<> save(std::size_t slot, const Camera& camera);
  /// The slot must be filled.
  void restore(std::size_t slot, Camera& camera) const;

 private:
  struct View {
    Vec3 pivot{};
    float yaw = 0;
    float pitch = 0;
    float distance = 0;
    std::uint8_t orthographic = 0;
    SKULK_FIELDS(pivot, yaw, pitch, distance, orthographic)
  };

  struct Stored {
    std::array<View, slots> views;
    SKULK_FIELDS(views)
  };

  Path file_;
  Stored stored_;
};

}  // namespace skulk
