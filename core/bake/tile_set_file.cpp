#include "core/bake/tile_set_file.h"

#include <algorithm>
#include <bit>

#include "core/base/archive.h"

namespace skulk {
namespace {

constexpr std::int32_t tile_set_magic = 0x4D534554;  // "MSET"
constexpr std::int32_t tile_set_version = 1;

}  // namespace

std::string write_tile_set(const NavData& navmesh) {
  const auto tiles = static_cast<std::uint32_t>(navmesh.tiles.size());
  std::uint32_t most_polygons = 4;
  for (const NavTile& tile : navmesh.tiles) most_polygons = std::max(most_polygons, tile.polygons);
  const std::uint32_t tile_slots = std::bit_ceil(tiles);
  const std::uint32_t polygon_slots = std::bit_ceil(most_polygons);

  std::string bytes;
  const auto put = [&](const auto&... values) { (archive::write(bytes, values), ...); };
  put(tile_set_magic, tile_set_version, tiles);
  put(Vec3(0), navmesh.tile_size, navmesh.tile_size, tile_slots, polygon_slots);  // A dtNavMeshParams.
  for (std::uint32_t index = 0; index < tiles; ++index) {
    // A tile's reference is its salt, which starts at 1, then its index, then polygon 0.
    const std::uint32_t reference = (tile_slots + index) * polygon_slots;
    put(reference, static_cast<std::int32_t>(navmesh.tiles[index].bytes.size()));
    bytes += navmesh.tiles[index].bytes;
  }
  return bytes;
}

}  // namespace skulk
