#include "core/bake/stored_tiles.h"

#include "core/storage/storage.h"

namespace skulk {
namespace {

struct StoredTiles {
  std::vector<std::uint64_t> keys;
  std::vector<TilePolygons> tiles;
  SKULK_FIELDS(keys, tiles)
};

}  // namespace

Path stored_tiles_file(const Path& project_folder, std::string_view level_path, std::size_t profile) {
  return project_folder / local_folder / "bakes" /
         fmt::format("{:016x}.tiles", hash_bytes(level_path, profile));
}

TileCache read_stored_tiles(const Path& file) {
  StoredTiles stored =
      read_file(file, 1024 * mebibyte).and_then(from_bytes<StoredTiles>).value_or(StoredTiles());
  TileCache cache;
  for (std::size_t i = 0; i < stored.keys.size(); ++i)
    cache.polygons[stored.keys[i]] = std::make_shared<TilePolygons>(std::move(stored.tiles.at(i)));
  return cache;
}

void write_stored_tiles(const Path& file, const TileCache& tiles) {
  StoredTiles stored;
  for (const auto& [key, polygons] : tiles.polygons) {
    stored.keys.push_back(key);
    stored.tiles.push_back(*polygons);
  }
  if (check_local_path(file)) std::ignore = write_file(file, to_bytes(stored));
}

}  // namespace skulk
