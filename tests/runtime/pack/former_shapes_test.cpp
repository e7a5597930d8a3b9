// Structs that files of the first release hold in another shape.

#include "core/storage/storage.h"
#include "runtime/data/definitions/rules.h"
#include "runtime/data/state/world_command.h"
#include "tests/support/testing.h"

namespace skulk {
namespace {

struct FirstInput {
  enum class Kind : std::uint8_t { move, noise, place };
  Kind kind = Kind::move;
  std::string subject;
  std::string name;
  float amount = 0;
  SKULK_FIELDS(kind, subject, name, amount)
};

struct FirstGameCall {
  enum class Kind : std::uint8_t { input, sound, event, set_key, place };
  Kind kind = Kind::input;
  Index agent = no_index;
  Index row = no_index;
  FirstInput input;
  Datum datum;
  Step step = 0;
  SKULK_FIELDS(kind, agent, row, input, datum, step)
};

struct FirstIntervention {
  enum class Kind : std::uint8_t { send_event, set_key, force };
  Kind kind = Kind::send_event;
  FirstInput input;
  std::string value;
  Index node = no_index;
  Status result = Status::idle;
  SKULK_FIELDS(kind, input, value, node, result)
};

template <class Old>
void expect_command(const Old& old, const WorldCommand& now) {
  EXPECT_EQ(first_difference(from_bytes<WorldCommand>(to_bytes(old)).value(), now), std::nullopt);
}

TEST(FormerShapes, AGamesCallBecomesACommand) {
  using enum WorldCommand::Kind;
  using Old = FirstGameCall::Kind;
  expect_command(FirstGameCall{.input = {FirstInput::Kind::place, "cole", "", 90}, .step = 7},
                 {.kind = teleport, .subject = "cole", .amount = 90, .step = 7});
  expect_command(FirstGameCall{Old::place, 4, no_index, {.amount = 90}},
                 {.kind = puppet, .amount = 90, .agent = 4});
  expect_command(FirstGameCall{Old::sound, 4, 12, {.amount = 6}},
                 {.kind = noise, .amount = 6, .agent = 4, .row = 12});
  expect_command(FirstGameCall{Old::event, 4, no_index, {.name = "ring"}},
                 {.kind = queue_event, .name = "ring", .agent = 4});
  const Datum three{ValueKind::number, 3};
  expect_command(FirstGameCall{Old::set_key, 4, 2, {}, three},
                 {.kind = set_key, .agent = 4, .row = 2, .datum = three});
}

TEST(FormerShapes, ADebuggersInterventionBecomesACommand) {
  using enum WorldCommand::Kind;
  using Old = FirstIntervention::Kind;
  const FirstInput named{.subject = "cole", .name = "fear"};
  expect_command(FirstIntervention{Old::send_event, named}, {handle_event, "cole", "fear"});
  expect_command(FirstIntervention{Old::set_key, named, "3", 2},
                 {.kind = type_key,
                  .subject = "cole",
                  .name = "fear",
                  .row = 2,
                  .datum = {.kind = ValueKind::text, .text = "3"}});
  expect_command(FirstIntervention{Old::force, {.subject = "cole"}, "", 5, Status::failure},
                 {.kind = force, .subject = "cole", .row = 5, .result = Status::failure});
}

struct FirstProp {
  PropKind kind = PropKind::door;
  std::uint8_t expected = 0;
  SKULK_FIELDS(kind, expected)
};

TEST(FormerShapes, WhatAPropExpectedIsALinksDirectionOrAnothersUsualState) {
  const PropDef link = from_bytes<PropDef>(to_bytes(FirstProp{PropKind::link, 1})).value();
  EXPECT_EQ(std::pair(link.is_two_way + 0, link.usual_state + 0), std::pair(1, 0));
  const PropDef door = from_bytes<PropDef>(to_bytes(FirstProp{PropKind::door, 1})).value();
  EXPECT_EQ(std::pair(door.is_two_way + 0, door.usual_state + 0), std::pair(0, 1));
}

}  // namespace
}  // namespace skulk
