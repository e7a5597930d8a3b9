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
  put(navmesh.origin, navmesh.tile_size, navmesh.tile_size, tile_slots, polygon_slots);  // A dtNavMeshParams.
  for (std::uint32_t index = 0; index < tiles; ++index) {
    // A tile's reference is its salt, which starts at 1, then its index, then polygon 0.
    const std::uint32_t reference = (tile_slots + index) * polygon_slots;
    put(reference, static_cast<std::int32_t>(navmesh.tiles[index].bytes.size()));
    bytes += navmesh.tiles[index].bytes;
  }
  return bytes;
}

Result<NavData> read_tile_set(std::string_view bytes) {
  const auto take = [&](auto&... values) { return (archive::read(bytes, values) && ...); };
  std::int32_t magic = 0;
  std::int32_t version = 0;
  std::uint32_t tiles = 0;
  if (!take(magic, version, tiles) || magic != tile_set_magic)
    return failure("this is not a tile set; save it from RecastDemo's Solo Mesh or Tile Mesh sample");
  if (version != tile_set_version)
    return failure("the tile set has version {}, and Skulk reads {}; save it again", version,
                   tile_set_version);

  NavData navmesh;
  Vec2 tile_size{};
  std::array<std::int32_t, 2> slots{};
  const auto is_length = [](float length) { return length >= 0.01F && length <= 2 * max_coordinate; };
  if (!take(navmesh.origin, tile_size, slots) || !is_length(tile_size.x) || !is_length(tile_size.y) ||
      !is_length(glm::length(navmesh.origin) + 1))
    return failure("the tile set's header is damaged; save it again");
  // A solo mesh is one oblong tile.
  navmesh.tile_size = std::max(tile_size.x, tile_size.y);
  if (tiles > 1 && tile_size.x != tile_size.y) return failure("the tiles are not square; bake them square");

  for (std::uint32_t index = 0; index < tiles; ++index) {
    std::uint32_t reference = 0;
    std::uint32_t size = 0;

    if (!take(reference, size) || size > bytes.size())
      return failure("the file ends in tile {} of {}; save it again, with 32-bit references", index + 1,
                     tiles);
    if (!add_foreign_tile(navmesh, bytes.substr(0, size)))
      return failure("tile {} of {} is damaged; save it again", index + 1, tiles);
    bytes.remove_prefix(size);
  }
  return navmesh;
}

}  // namespace skulk
