#include "core/base/box_tree.h"

#include <set>

#include "core/base/random.h"
#include "tests/support/testing.h"

namespace skulk {
namespace {

TEST(BoxTree, FindsWhatASearchOfEveryBoxDoes) {
  Random random{1};
  const auto some_point = [&] {
    return Vec3(random.between(-20, 20), random.between(-4, 4), random.between(-20, 20));
  };
  for (const std::uint32_t count : {0U, 1U, 2U, 300U}) {
    std::vector<BoxTree::Item> items;
    for (std::uint32_t id = 0; id < count; ++id) {
      const Vec3 middle = some_point();
      items.push_back({Bounds{middle, middle}.grown(glm::abs(some_point()) / 8.0F), id});
    }
    const BoxTree tree(items);
    for (int round = 0; round < 100; ++round) {
      const Vec3 from = some_point();
      const Vec3 to = round % 4 == 0 ? from + up * 3.0F : some_point();
      const Bounds box{glm::min(from, to), glm::max(from, to)};
      std::multiset<std::uint32_t> overlapping;
      std::multiset<std::uint32_t> along;
      tree.overlapping(box, [&](std::uint32_t id) { overlapping.insert(id); });
      tree.along(from, to, [&](std::uint32_t id) { along.insert(id); });
      const auto distance = [&](std::uint32_t id) {
        return glm::distance(items[id].box.centre(), from * 9.0F);
      };
      const auto nearest =
          std::ranges::min_element(items, {}, [&](const BoxTree::Item& item) { return distance(item.id); });
      ASSERT_EQ(tree.nearest(from * 9.0F, distance), count == 0 ? std::nullopt : std::optional(nearest->id));
      for (const auto& [own, id] : items) {
        ASSERT_EQ(overlapping.count(id), own.overlaps(box) ? 1U : 0U);
        bool is_met = false;
        for (int sample = 0; sample <= 50 && own.overlaps(box); ++sample) {
          const Vec3 point = glm::mix(from, to, static_cast<float>(sample) / 50);
          is_met = is_met || own.overlaps({point, point});
        }
        ASSERT_TRUE(along.contains(id) ? own.overlaps(box) : !is_met);
      }
    }
  }
}

}  // namespace
}  // namespace skulk
