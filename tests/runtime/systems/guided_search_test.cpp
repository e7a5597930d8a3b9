// The quick answers of landmarks, rooms and floods, beside those of plain searches.

#include "runtime/systems/context/agent_context.h"
#include "runtime/systems/gameplay/spatial_query.h"
#include "runtime/systems/navmesh/nav_region.h"
#include "tests/support/played_level.h"

namespace skulk {
namespace {

/// Rooms of 4 m, whose walls are whole, open or have a door, and some one-way links over them.
class GuidedSearch : public PlayedLevel, public testing::WithParamInterface<std::uint64_t> {
 protected:
  GuidedSearch() {
    std::string objects = R"(<agent id="a" archetype="guard" position="2 0 2"/>)";
    int count = 0;
    const auto add = [&](std::string_view tag, Vec3 place, Vec3 size, int yaw, std::string_view more = "") {
      objects += fmt::format(R"(<{} id="o{}" position="{}" size="{}" rotation="0 {} 0" {}/>)", tag, ++count,
                             format_vector(place), format_vector(size), yaw, more);
    };
    for (int cell = 0; cell < 2 * 81; ++cell) {
      const int yaw = cell % 2 * 90;
      const int row = cell / 18;
      const Vec3 across = direction_of(static_cast<float>(yaw));
      const Vec3 middle = Vec3(cell / 2 % 9, 0, row) * 4.0F - Vec3(18, 0, 18) + across * 2.0F;
      const float choice = random.unit();
      if (choice < 0.4F) add("box", middle + up * 1.5F, {4.2F, 3, 0.2F}, yaw);
      if (choice < 0.03F)
        objects += fmt::format(
            R"(<link id="o{}" two_way="false"><point position="{}"/><point position="{}"/></link>)", ++count,
            format_vector(middle - across), format_vector(middle + across));
      if (choice > 0.85F) add("door", middle, {4, 2.2F, 0.1F}, yaw, choice > 0.9F ? R"(bolted="true")" : "");
      if (cell % 5 == 0)
        objects += fmt::format(R"(<marker id="o{}" tags="safe" position="{}"/>)", ++count,
                               format_vector(middle - across * 1.7F));
    }
    start(objects);
    queries = world->loaded_level().nav_queries();
    rules.traffic =
        world->spatial_index().traffic_for(world->definitions().archetypes[state().identities[0].archetype]);
  }

  NavPoint anywhere() {
    while (true) {
      const Vec3 place(random.between(-19, 19), 0, random.between(-19, 19));
      if (const auto ground = queries[0].nearest(place, rules, {1, 1})) return *ground;
    }
  }

  Random random{GetParam()};
  std::vector<NavQuery> queries;
  NavRules rules;
};

TEST_P(GuidedSearch, FindsAPathWhereAPlainSearchDoesAndAboutAsShort) {
  NavQuery& guided = queries[0];
  NavQuery plain(world->loaded_level().navmeshes[0]);
  ASSERT_TRUE(guided.guide()->landmarks.covers(guided.mesh()[anywhere().polygon].island));
  Vec2 lengths{};
  int shut_out = 0;
  for (int trial = 0; trial < 400; ++trial) {
    const NavPoint from = anywhere();
    const NavPoint to = anywhere();
    const NavPath* expected = plain.find_path(from, to, rules);
    ASSERT_EQ(guided.can_reach(from, to, rules), expected != nullptr);
    const NavPath* found = guided.find_path(from, to, rules);
    ASSERT_EQ(found != nullptr, expected != nullptr);
    shut_out += expected == nullptr ? 1 : 0;
    if (expected != nullptr) lengths += Vec2(found->length(), expected->length());
  }
  EXPECT_GT(shut_out, 0);
  EXPECT_LT(lengths.x, 1.015F * lengths.y);
}

TEST_P(GuidedSearch, AFloodMeasuresAsASearchDoesInBothDirections) {
  NavQuery plain(world->loaded_level().navmeshes[0]);
  Vec2 sums{};
  for (int trial = 0; trial < 12; ++trial) {
    const bool is_outward = trial % 2 == 0;
    const NavPoint root = anywhere();
    Flood flood;
    flood.start(plain.mesh(), root, rules, is_outward ? Flood::Flow::from_root : Flood::Flow::to_root);
    for (int place = 0; place < 40; ++place) {
      const NavPoint other = anywhere();
      const NavPath* path =
          is_outward ? plain.find_path(root, other, rules) : plain.find_path(other, root, rules);
      ASSERT_EQ(flood.reach(other) == Flood::Reach::reached, path != nullptr);
      if (path != nullptr)
        sums += Vec2(std::abs(flood.way_for(other).length - path->length()), path->length());
    }
  }
  EXPECT_LT(sums.x, 0.015F * sums.y);
}

TEST_P(GuidedSearch, AFloodAnswersAlikeHoweverFarItHasSpread) {
  const NavPoint root = anywhere();
  Flood used;
  used.start(queries[0].mesh(), root, rules);
  used.spread(infinity);
  std::set<Flood::Reach> answers;
  for (int trial = 0; trial < 300; ++trial) {
    const NavPoint place = anywhere();
    const float most_cost = random.between(0, 80);
    const auto most_passages = static_cast<Index>(random.below(used.settled() + 10));
    Flood fresh;
    fresh.start(queries[0].mesh(), root, rules);
    const Flood::Reach answer = fresh.reach(place, most_cost, most_passages);
    answers.insert(answer);
    ASSERT_EQ(used.reach(place, most_cost, most_passages), answer);
    if (answer != Flood::Reach::reached) continue;
    ASSERT_EQ(used.way_for(place).cost, fresh.way_for(place).cost);
  }
  EXPECT_EQ(answers.size(), 3);
}

TEST_P(GuidedSearch, TheNearestGroundAndRandomPointsAreAmongWhatCanBeReached) {
  NavQuery& query = queries[0];
  const auto weighted = [](Vec3 offset) { return glm::length(offset * Vec3(1, 3, 1)); };
  for (int trial = 0; trial < 60; ++trial) {
    const NavPoint from = anywhere();
    const Vec3 place(random.between(-40, 40), random.between(-2, 4), random.between(-40, 40));
    const std::vector<Index> reachable = reachable_polygons(query.mesh(), from, rules);
    float least = infinity;
    for (const Index polygon : reachable)
      least =
          std::min(least, weighted(query.on_polygon(query.mesh().polygons()[polygon].ref, place) - place));
    EXPECT_NEAR(weighted(query.closest_reachable(from, place, rules).position - place), least, 1e-3);
    EXPECT_THAT(
        reachable,
        testing::Contains(query.mesh().index_of(query.random_point(from, rules, random).value().polygon)));
  }
}

TEST_P(GuidedSearch, AQueryThatStopsEarlyPicksAsWellAsOneThatScoresAll) {
  int answered = 0;
  for (int trial = 0; trial < 80; ++trial) {
    put("a", anywhere().position);
    const bool is_by_path = trial % 2 == 0;
    const QueryDef query{.steps = {{.kind = trial % 4 < 2 ? QueryStepKind::markers : QueryStepKind::ring,
                                    .most = random.between(4, 14),
                                    .amount = 11,
                                    .name = "safe"},
                                   {.kind = QueryStepKind::reachable, .most = random.between(5, 40)},
                                   {.kind = QueryStepKind::score,
                                    .origin = is_by_path ? QueryOrigin::self : QueryOrigin::target,
                                    .measure = is_by_path ? QueryMeasure::path : QueryMeasure::distance,
                                    .amount = is_by_path ? -1.0F : 1.0F}}};
    const Vec3 target = anywhere().position;
    world->act(0, [&](const AgentContext& context) {
      const std::vector<QueryPoint> all = run_query(context, query, target);
      const auto picked = answer_query(context, query, target).picked;
      ASSERT_EQ(picked.has_value(), pick_point(all, QueryPick::best, random) != nullptr);
      if (!picked) return;
      ++answered;
      EXPECT_GT(std::ranges::find(all, picked->position, &QueryPoint::position)->score, 0.97F);
    });
  }
  EXPECT_GT(answered, 40);
}

INSTANTIATE_TEST_SUITE_P(Seeds, GuidedSearch, testing::Values(1, 2, 3));

}  // namespace
}  // namespace skulk
