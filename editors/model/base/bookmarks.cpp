#include "editors/model/base/bookmarks.h"

#include "core/storage/storage.h"

namespace skulk {

Bookmarks::Bookmarks(const Path& project_folder, std::string_view level_path)
    : file_(project_folder / local_folder / "views" /
            fmt::format("{:016x}.bookmarks", hash_bytes(level_path))),
      stored_(read_file(file_).and_then(from_bytes<Stored>).value_or(Stored())) {}

Result<> Bookmarks::save(std::size_t slot, const Camera& camera) {
  stored_.views.at(slot) = {camera.pivot, camera.yaw, camera.pitch, camera.distance,
                            static_cast<std::uint8_t>(camera.orthographic)};
  return check_local_path(file_).and_then([&] { return write_file(file_, to_bytes(stored_)); });
}

void Bookmarks::restore(std::size_t slot, Camera& camera) const {
  const View& view = stored_.views.at(slot);
  camera = {.pivot = view.pivot,
            .yaw = view.yaw,
            .pitch = view.pitch,
            .distance = view.distance,
            .orthographic = view.orthographic != 0,
            .size = camera.size};
}

}  // namespace skulk
