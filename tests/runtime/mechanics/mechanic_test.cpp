#include "core/assets/level_types.h"
#include "core/storage/storage.h"
#include "runtime/mechanics/lure/lure.h"
#include "runtime/mechanics/trail/trail.h"
#include "runtime/world/mechanic_library.h"
#include "tests/support/testing.h"

namespace skulk {
namespace {

TEST(MechanicTables, AreCopiedComparedAndStoredWithTheirState) {
  State state;
  const std::uint64_t empty = hash_of(state);
  lure_rolls.edit(state);
  EXPECT_EQ(hash_of(state), empty) << "whether a table has been touched is no part of the state";

  trail_marks.edit(state).push_back({.agent = 3, .along = 2});
  State copy = state;
  trail_marks.edit(copy)[0].along = 5;
  EXPECT_EQ(trail_marks.in(state)[0].along, 2);
  EXPECT_EQ(first_difference(state, copy), ".mechanics.trails[0].along");
  EXPECT_EQ(first_difference(from_bytes<State>(to_bytes(copy)).value(), copy), std::nullopt);

  EXPECT_TRUE(has_sound_numbers(copy));
  trail_marks.edit(copy)[0].along = std::nanf("");
  EXPECT_FALSE(has_sound_numbers(copy));
}

struct StateWithRolls {
  std::vector<LureRoll> temptations;
  Step step = 0;
  SKULK_FIELDS(temptations, step)
};

TEST(MechanicTables, AreFilledFromAnOlderFileByTheirFormerNames) {
  const State state = from_bytes<State>(to_bytes(StateWithRolls{{{.source = 1, .agent = 2}}, 9})).value();
  ASSERT_THAT(lure_rolls.in(state), SizeIs(1));
  EXPECT_EQ(lure_rolls.in(state)[0].agent, 2U);
  EXPECT_EQ(state.step, 9U);
}

TEST(Mechanics, HaveEveryTableThatAnObjectTypeNamesAndNoNameTwice) {
  for (const TypeDecl* type : level_type.facts.children) {
    if (type->facts.traits.table.empty()) continue;
    EXPECT_EQ(std::ranges::count(MechanicTablesOf<Definitions>::keys(), type->facts.traits.table,
                                 &MechanicTableKey::name),
              1)
        << type->facts.tag;
  }
  for (const TypeDecl* type : level_type.facts.children) {
    for (const MechanicTableKey* key : MechanicTablesOf<Definitions>::keys()) {
      if (key->name != type->facts.traits.table) continue;
      for (const TypeInfo::Field& field : key->no_rows().type().item->fields) {
        if (type->find(field.name) != nullptr) continue;
        EXPECT_THAT(std::string(field.name), testing::AnyOf("yaw", "from", "to", "points"))
            << "nothing in " << type->facts.tag << " fills it";
      }
    }
  }
  for (const TypeInfo* holder : {&type_info<State>(), &type_info<Definitions>()}) {
    for (const TypeInfo::Field& field : holder->fields)
      EXPECT_EQ(std::ranges::count(holder->fields, field.name, &TypeInfo::Field::name), 1) << field.name;
  }
}

}  // namespace
}  // namespace skulk
