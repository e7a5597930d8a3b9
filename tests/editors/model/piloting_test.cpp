#include "editors/model/level/piloting.h"

#include "core/assets/lookup.h"
#include "editors/model/level/shot_preview.h"
#include "tests/support/level_fixture.h"

namespace skulk {
namespace {

using Piloting = LevelFixture;

TEST_F(Piloting, AFixedCameraGoesWhereTheViewIsFlown) {
  open(R"(<fixed-camera id="c" position="1 2 3" rotation="20 90 0"/>)");
  select({"c"});
  set_piloting(level(), true);
  EXPECT_THAT(level().camera.eye(), IsNear(Vec3(1, 2, 3), 1e-3F));
  level().camera.look_from({4, 5, 6}, {0, 1, 0});
  settle_piloted(level());
  const Shot shot = previewed_shot(level()).value().shot;
  EXPECT_THAT(shot.eye, IsNear(Vec3(4, 5, 6), 0.01F));
  EXPECT_THAT(glm::normalize(shot.target - shot.eye), IsNear(glm::normalize(Vec3(-4, -4, -6)), 0.005F));
  bench->history.undo();
  follow_piloted(level());
  EXPECT_THAT(level().camera.eye(), IsNear(Vec3(1, 2, 3), 1e-3F));
  select({});
  follow_piloted(level());
  EXPECT_EQ(level().piloted, Handle::none);
}

TEST_F(Piloting, ARailShowsEachViewThatItWasKeyedFrom) {
  open("");
  const std::array<std::pair<Vec3, Vec3>, 4> views{
      {{{0, 2, 0}, {0, 0, 9}}, {{6, 2, 0}, {9, 2, 9}}, {{6, 5, 12}, {0, 0, 0}}, {{-4, 3, 12}, {-9, 0, 2}}}};
  for (const auto& [eye, target] : views) {
    level().camera.look_from(eye, target);
    key_rail_from_view(level());
  }
  settle();
  EXPECT_EQ(problems(), "");
  const std::vector<Handle> keys = children_of(bench->project, selected().handle, rail_key_type);
  ASSERT_THAT(keys, SizeIs(views.size()));
  for (std::size_t index = 0; index < views.size(); ++index) {
    level().playhead = bench->project[keys[index]][rail_key_type.at];
    const Shot shot = previewed_shot(level()).value().shot;
    EXPECT_THAT(shot.eye, IsNear(views[index].first, 0.05F));
    EXPECT_THAT(shot.target, IsNear(views[index].second, 0.1F));
  }
}

}  // namespace
}  // namespace skulk
