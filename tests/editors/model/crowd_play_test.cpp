#include <numeric>
#include <set>

#include "core/import/simplify.h"
#include "editors/model/level/crowd_view.h"
#include "editors/model/level/level_picture.h"
#include "editors/model/level/picking.h"
#include "runtime/world/commit.h"
#include "tests/support/level_fixture.h"
#include "tests/support/state_check.h"

namespace skulk {

namespace {

class CrowdInPlay : public LevelFixture {
 protected:
  void open_rats(int count, std::string_view more = {}) {
    open(fmt::format(R"(<player id="hero" position="0 0 18" invulnerable="true"/>
        <spawner id="nest" radius="16"><wave archetype="rat" count="{}"/></spawner>{})",
                     count, more));
  }
  void set_count(int count) const {
    bench->history.apply(
        "", [&](Transaction& edit) { edit.set(object("nest").children[0], wave_type.count, count); });
    settle();
  }
  [[nodiscard]] const World& world() const { return play().session()->world(); }
  [[nodiscard]] Index named(std::string_view name) const {
    return agent_named(world().definitions(), world().state(), name);
  }

  struct Drawn {
    Overlay overlay;
    std::size_t in_throngs = 0;
    std::size_t triangles = 0;
    std::set<const Geometry*> pages;
  };
  [[nodiscard]] Drawn drawn_from(Vec3 eye, Vec3 target) const {
    level().camera.look_from(eye, target);
    Drawn drawn;
    draw_inhabitants(drawn.overlay, level(), level().camera);
    for (const Overlay::Throng& throng : drawn.overlay.throngs) {
      drawn.in_throngs += throng.places.size();
      drawn.pages.insert(throng.geometry.get());
      for (const Surface& surface : throng.geometry->surfaces)
        drawn.triangles += surface.mesh->triangles.size() * throng.places.size();
    }
    return drawn;
  }
  [[nodiscard]] Breakdown costs(Grouping grouping) const {
    return play().profile().breakdown(grouping, bench->project);
  }
};

TEST_F(CrowdInPlay, IsDrawnAsCopiesOfAFewMeshesThatAreCoarserFurtherOff) {
  open_rats(1000);
  play_for(1);
  const Drawn far = drawn_from({0, 110, -60}, {});
  EXPECT_EQ(far.in_throngs + far.overlay.figures.size(), 1001);
  EXPECT_LE(far.overlay.figures.size(), 2);
  EXPECT_LE(far.pages.size(), 6);
  EXPECT_LE(far.triangles, 1000 * crowd_details.back().triangles);
  for (const Mat4& place : far.overlay.throngs[0].places) EXPECT_NEAR(origin_of(place).y, 0, 0.01);

  const Drawn near = drawn_from({0, 2, 0}, {0, 0, 8});
  EXPECT_THAT(near.in_throngs, AllOf(testing::Gt(100), testing::Lt(600)));
  EXPECT_GT(near.triangles / near.in_throngs, 3 * far.triangles / far.in_throngs);
  EXPECT_EQ(std::ranges::count(near.overlay.figures, true, &Figure::is_posed), foreground_size + 1);
  EXPECT_EQ(drawn_from({0, 30, 0}, {0, 60, 9}).in_throngs, 0);
}

TEST_F(CrowdInPlay, AFlipbooksLegsMoveAndItsPagesAreMadeOnce) {
  open_rats(101);
  play_for(0.1);
  const auto& [character, wears] =
      play().session()->sources().costumes.at(world().state().identities[1].archetype);
  BakedCrowdMeshes& book = character->crowd_meshes(wears, {});
  const auto page = [&, run = index_by_id(character->def.motions, "move")](float phase) {
    return book.page({.motion = run, .phase = phase, .cursor = {0, 4}}, 0);
  };
  EXPECT_EQ(page(0.21F), page(0.29F));
  EXPECT_NE(page(0.21F)->surfaces[0].mesh->positions, page(0.71F)->surfaces[0].mesh->positions);
  EXPECT_NEAR(page(1)->bounds.size().y, character->still(wears, {})->bounds.size().y, 0.15);
}

TEST(Simplifying, KeepsTheShapeAndNeverAllOfItGoes) {
  const Geometry ball = Geometry::of(unit_sphere(32));
  const Mesh& coarse = *simplified(ball.surfaces, 2000).at(0).mesh;
  EXPECT_EQ(&coarse, ball.surfaces[0].mesh.get());
  for (const std::size_t most : {1, 100}) {
    const std::vector<Surface> fewer = simplified(ball.surfaces, most);
    EXPECT_THAT(fewer.at(0).mesh->triangles.size(), AllOf(testing::Gt(0), testing::Le(100)));
    if (most > 1) {
      EXPECT_GT(fewer[0].mesh->bounds.size().y, 1.5);
    }
  }
}

TEST_F(CrowdInPlay, AnyOfItCanBePicked) {
  open_rats(300);
  play_for(0.1);
  level().camera.look_from({0, 45, -10}, {});
  for (const Index agent : {1, 150, 300})
    EXPECT_EQ(pick_agent(level(), at(world().state().bodies[agent].position + up * 0.1F)), agent);
}

TEST_F(CrowdInPlay, FollowsItsWavesCountBothWays) {
  open_rats(300);
  play_for(1);
  const Vec3 place = world().state().bodies[named("nest#120")].position;
  set_count(120);
  EXPECT_EQ(world().state().spawners[0].living, 120);
  EXPECT_EQ(world().state().bodies[named("nest#120")].position, place);
  EXPECT_EQ(named("nest#121"), no_index);
  EXPECT_THAT(stale_references(world()), testing::IsEmpty());
  bench->history.undo();
  settle();
  EXPECT_EQ(world().state().spawners[0].living, 300);
  set_count(500);
  play_for(0.1);
  EXPECT_EQ(world().state().spawners[0].living, 500);
}

TEST_F(CrowdInPlay, RewindsThoughItsSnapshotsArePackedAside) {
  open_rats(1500);
  play_for(2.1);
  const std::uint64_t hash = world().hash();
  play_for(0.9);
  EXPECT_EQ(play().session()->seek(steps_in(2.1)), 6);
  EXPECT_EQ(world().hash(), hash);
  EXPECT_EQ(play().session()->recording().segments[0].snapshots.size(), 4);
}

TEST_F(CrowdInPlay, SlowFramesChangeNothing) {
  open_rats(300);
  play_for(3);
  const std::uint64_t hash = world().hash();
  play().stop();
  play().play();
  for (int frame = 0; world().state().step < steps_in(2.4); ++frame)
    play().advance(frame % 3 == 0 ? 7 : 0.013);
  play().skip(steps_in(3) - world().state().step);
  EXPECT_EQ(world().hash(), hash);
}

TEST_F(CrowdInPlay, TheLogCountsWhatItDoesNotList) {
  open_rats(250);
  play_for(0.02);
  EXPECT_EQ(events.at(99), "appeared");
  EXPECT_THAT(events.at(100), IsMatch("and 15. more events"));
}

TEST_F(CrowdInPlay, TheProfileSharesTheWholeStepOutEachWay) {
  open_rats(400, R"(<agent id="idler" archetype="villager" position="19 0 -19"/>)");
  EXPECT_THAT(costs(Grouping::system).series, testing::IsEmpty());
  play_for(2);
  const auto sum = [](const Breakdown& all) {
    return std::accumulate(all.series.begin(), all.series.end(), 0.0,
                           [](double so_far, const Breakdown::Series& each) { return so_far + each.mean; });
  };
  const auto names = [](const Breakdown& all) {
    std::vector<std::string> found;
    std::ranges::transform(all.series, std::back_inserter(found), &Breakdown::Series::name);
    return found;
  };
  const Breakdown systems = costs(Grouping::system);
  EXPECT_EQ(systems.agents, 401);
  EXPECT_EQ(systems.steps.size(), 20);
  EXPECT_THAT(names(systems), testing::ElementsAreArray(system_names));
  EXPECT_THAT(systems.series, testing::Each(testing::Field(&Breakdown::Series::mean, testing::Gt(0))));
  EXPECT_NEAR(sum(systems), systems.mean, 1e-6);
  EXPECT_THAT(names(costs(Grouping::archetype)),
              testing::UnorderedElementsAre("rat", "villager", "player", "The level itself"));
  EXPECT_NEAR(sum(costs(Grouping::archetype)), systems.mean, 1e-6);
  const Breakdown nodes = costs(Grouping::node);
  EXPECT_THAT(sum(nodes), AllOf(testing::Gt(0), testing::Lt(systems.series[1].mean)));
  EXPECT_THAT(nodes.series,
              testing::Contains(testing::ResultOf(
                  [&](const Breakdown::Series& each) {
                    return each.source == Handle::none ? "" : bench->project.document_of(each.source).path;
                  },
                  "behaviours/rat.xml")));

  // It outlasts an edit, follows a rewind, and stays after Stop.
  set_count(100);
  play_for(1);
  EXPECT_EQ(costs(Grouping::system).steps.size(), 30);
  play().seek(steps_in(1));
  play_for(0.5);
  play().stop();
  EXPECT_EQ(costs(Grouping::system).steps.back(), steps_in(1.5));
  EXPECT_EQ(costs(Grouping::system).steps.size(), 15);
}

}  // namespace

}  // namespace skulk
