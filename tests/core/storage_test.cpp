#include "core/storage/storage.h"

#include "core/storage/compression.h"
#include "tests/support/testing.h"

namespace skulk {
namespace {

namespace earlier {

enum class Mood : std::uint8_t { calm, wary, angry };

struct Pet {
  std::string name;
  float weight = 0;
  SKULK_FIELDS(name, weight)
};

struct Owner {
  std::string name;
  Mood mood = Mood::calm;
  float patience = 0;
  std::uint8_t coins = 0;
  std::vector<Pet> pets;
  std::vector<std::string> rumours;
  std::array<float, 2> skills{};
  SKULK_FIELDS(name, mood, patience, coins, pets, rumours, skills)
};

}  // namespace earlier

namespace later {

enum class Mood : std::uint8_t { furious, bored, calm, wary };
SKULK_ENUM_FORMERLY(Mood, {"furious", "angry"})

struct Pet {
  float weight = 0;
  Index tricks = 7;
  std::string name;
  SKULK_FIELDS(weight, tricks, name)
};

struct Owner {
  std::vector<Pet> animals;
  std::array<float, 3> skills{1, 1, 1};
  std::uint64_t coins = 0;
  std::int32_t patience = 0;
  Mood mood = Mood::bored;
  std::vector<Index> friends{3};
  std::string name;
  SKULK_FIELDS(animals, skills, coins, patience, mood, friends, name)
  SKULK_FORMERLY({"animals", "pets"})
};

}  // namespace later

template <class Field>
struct Holder {
  Field field{};
  SKULK_FIELDS(field)
};

earlier::Owner an_owner() {
  return {"Ada", earlier::Mood::angry, 12, 200, {{"Rex", 31.5F}, {"Tib", 4}}, {"a", "bc"}, {0.25F, 0.5F}};
}

TEST(Storage, ReadsAnOlderFileByName) {
  const Result<later::Owner> read = from_bytes<later::Owner>(to_bytes(an_owner()));
  ASSERT_TRUE(read) << read.error();
  const later::Owner expected{
      {{31.5F, 7, "Rex"}, {4, 7, "Tib"}}, {0.25F, 0.5F, 1}, 200, 12, later::Mood::furious, {3}, "Ada"};
  EXPECT_EQ(first_difference(*read, expected), std::nullopt);
}

TEST(Storage, TellsAReorderedEnumAndAFloatTurnedIntoAnInteger) {
  enum class Before : std::uint8_t { open, shut };
  enum class After : std::uint8_t { shut, open };
  EXPECT_NE(schema_of<Holder<Before>>(), schema_of<Holder<After>>());
  EXPECT_EQ(from_bytes<Holder<After>>(to_bytes(Holder<Before>{Before::shut})).value().field, After::shut);
  EXPECT_NE(schema_of<Holder<float>>(), schema_of<Holder<std::uint32_t>>());
  EXPECT_EQ(from_bytes<Holder<std::uint32_t>>(to_bytes(Holder<float>{3})).value().field, 3);
}

TEST(Storage, RefusesWhatItCannotHoldAndNamesIt) {
  EXPECT_THAT(from_bytes<Holder<earlier::Mood>>(to_bytes(Holder<later::Mood>{later::Mood::bored})).error(),
              HasSubstr("bored"));
  EXPECT_THAT(from_bytes<Holder<float>>(to_bytes(Holder<std::string>{"3"})).error(), HasSubstr("field"));
  EXPECT_THAT(from_bytes<Holder<std::uint8_t>>(to_bytes(Holder<Index>{300})).error(), HasSubstr("field"));
}

TEST(Storage, RefusesEveryTruncationAndEveryFlippedByte) {
  const std::string whole = to_bytes(an_owner());
  for (std::size_t at = 0; at < whole.size(); ++at) {
    std::string flipped = whole;
    flipped[at] ^= 1;
    EXPECT_FALSE(from_bytes<later::Owner>(flipped)) << at;
    EXPECT_FALSE(from_bytes<later::Owner>(whole.substr(0, at))) << at;
  }
}

TEST(Storage, RefusesASchemaThatClaimsMoreThanTheFileHolds) {
  const std::string body = archive::bytes_of(Holder<std::uint64_t>{std::uint64_t{1} << 40U});
  for (const char* schema : {"struct root field:u8[]", "struct none\nstruct root field:none[]",
                             "struct root field:u8[4000000000]", "struct root field:root"})
    EXPECT_FALSE(decode<Holder<std::vector<Holder<float>>>>(body, std::string_view(schema))) << schema;
}

TEST(Compression, RefusesWhatWouldBeLargerThanItsLimit) {
  const std::string plain(1000, 'a');
  EXPECT_EQ(decompress(compress(plain, Compression::small), 1000), plain);
  EXPECT_FALSE(decompress(compress(plain, Compression::small), 999));
  EXPECT_FALSE(decompress(plain, 1000));
}

}  // namespace
}  // namespace skulk
