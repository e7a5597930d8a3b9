#include <cstring>

#include <recastnavigation/RecastAlloc.h>

#include "core/bake/baker.h"
#include "core/threads/thread_pool.h"
#include "runtime/systems/navmesh/nav_query.h"
#include "tests/support/testing.h"

namespace skulk {
namespace {

/// Follows each of Recast's buffers with spare bytes, and counts those that were written to. Sanitizers do
/// not see into the library.
class TallBake : public testing::Test {
 protected:
  void SetUp() override {
    overruns = 0;
    rcAllocSetCustom(allocate, release);
  }
  void TearDown() override {
    rcAllocSetCustom(nullptr, nullptr);
    EXPECT_EQ(overruns, 0);
  }

  /// Storeys 3 m apart, each of `galleries` strips that are 2.2 m wide and 12 m long, all in one tile.
  static Result<Bake> bake_tower(int storeys, int galleries) {
    const auto cube = std::make_shared<Mesh>(unit_cube());
    std::vector<Solid> solids;
    for (int storey = 0; storey < storeys; ++storey) {
      for (int gallery = 0; gallery < galleries; ++gallery)
        solids.push_back({cube, compose(middle_of(storey, gallery) - up * 0.1F, {}, {2.2F, 0.2F, 12})});
    }
    ThreadPool pool(1);
    return bake_navmesh({solids}, bake_settings({}), pool);
  }
  static Vec3 middle_of(int storey, int gallery) { return {1.5 + 3 * gallery, 3 * storey, 6.4}; }

  static void expect_every_gallery(int storeys, int galleries) {
    NavQuery query(NavMesh::create(bake_tower(storeys, galleries).value().navmesh).value());
    EXPECT_EQ(query.mesh().islands(), storeys * galleries) << storeys << " storeys";
    const Vec3 top = middle_of(storeys - 1, galleries - 1);
    EXPECT_NE(query.find_path(top - Vec3(0, 0, 5), top + Vec3(0, 0, 5)), nullptr) << storeys << " storeys";
  }

 private:
  static constexpr std::size_t header = alignof(std::max_align_t);
  static constexpr std::size_t spare = 4096;
  static constexpr char untouched = 0x5A;
  static inline int overruns = 0;

  static void* allocate(std::size_t size, rcAllocHint /*hint*/) {
    char* block = new char[header + size + spare];
    std::memcpy(block, &size, sizeof size);
    std::memset(block + header + size, untouched, spare);
    return block + header;
  }
  static void release(void* buffer) {
    const char* block = static_cast<char*>(buffer) - header;
    std::size_t size = 0;
    std::memcpy(&size, block, sizeof size);
    if (std::string_view(block + header + size, spare).find_first_not_of(untouched) != std::string_view::npos)
      ++overruns;
    delete[] block;
  }
};

TEST_F(TallBake, EveryGalleryIsWalkableOnBothSidesOfTheLimitOfARow) {
  // A row of this tile has room for 73 runs.
  for (const int storeys : {17, 18, 19, 20, 40}) expect_every_gallery(storeys, 4);
  for (const int storeys : {24, 25}) expect_every_gallery(storeys, 3);
  for (const int storeys : {36, 37}) expect_every_gallery(storeys, 2);
}

TEST_F(TallBake, OneFloorMoreThanRecastCanJoinIsRefused) {
  expect_every_gallery(63, 4);
  for (const int storeys : {64, 300}) {
    EXPECT_THAT(bake_tower(storeys, 1).error(),
                HasSubstr(fmt::format("near x 6, z 6 has {} floors above one another, over the limit of 63",
                                      storeys)));
  }
}

}  // namespace
}  // namespace skulk
