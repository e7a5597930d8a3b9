#include "core/base/math.h"
#include "core/storage/storage.h"
#include "tests/support/seeded.h"
#include "tests/support/testing.h"

namespace skulk {
namespace {

TEST(Text, ReadsNumbersAsPeopleTypeThem) {
  EXPECT_EQ(parse_number("+1.5e1"), 15);
  EXPECT_THAT(parse_numbers("1;2;-3").value(), ElementsAre(1, 2, -3));
  EXPECT_THAT(parse_numbers(" 1\t2  3 ").value(), ElementsAre(1, 2, 3));
  for (const char* bad : {"", "1,5", "nan", "inf", "2m", "1e999"}) EXPECT_FALSE(parse_number(bad)) << bad;
}

TEST(Text, WritesNumbersShortly) {
  EXPECT_EQ(format_vector({1.0F, -0.0001F, 0.1F + 0.2F}), "1 0 0.3");
  EXPECT_EQ(format_number(1200), "1200");
}

TEST(Text, SuggestsOnlyNamesThatAreClose) {
  const std::array<std::string_view, 2> names{"position", "rotation"};
  EXPECT_EQ(suggest("postion", names, "no idea"), "did you mean 'position'?");
  EXPECT_EQ(suggest("banana", names, "no idea"), "no idea");
}

TEST(Math, RotationTurnsAboutZThenXThenY) {
  EXPECT_THAT(rotation_matrix({0, 90, 0}) * Vec3(0, 0, 1), IsNear(Vec3(1, 0, 0), 1e-6));
  // +X goes to +Y, then to +Z, then to +X.
  EXPECT_THAT(rotation_matrix({90, 90, 90}) * Vec3(1, 0, 0), IsNear(Vec3(1, 0, 0), 1e-6));
}

TEST(Math, AnglesSurviveAMatrix) {
  check_seeded(300, [] {
    const auto angle = [] { return static_cast<float>(*rc::gen::inRange(-12, 13) * 15); };
    const Mat3 turn = rotation_matrix({angle(), angle(), angle()});
    const Mat3 again = rotation_matrix(rotation_degrees(turn));
    for (int axis = 0; axis < 3; ++axis) RC_ASSERT(glm::distance(turn[axis], again[axis]) < 2e-3F);
  });
}

struct Padded {
  std::uint8_t flag = 0;
  double weight = 0;
  std::vector<Vec3> places;
  SKULK_FIELDS(flag, weight, places)
};

TEST(Archive, ReadsBackWhatItWrote) {
  const Padded value{1, 2.5, {{1, 2, 3}}};
  EXPECT_EQ(first_difference(from_bytes<Padded>(to_bytes(value)).value(), value), std::nullopt);
}

TEST(Archive, NamesTheFieldThatDiffers) {
  EXPECT_EQ(first_difference(Padded{1, 2, {Vec3(0), Vec3(1)}}, Padded{1, 2, {Vec3(0), Vec3(2)}}),
            ".places[1]");
}

TEST(Archive, RefusesEveryDamagedOrShortenedCopy) {
  const std::string bytes = to_bytes(Padded{1, 2.5, {{1, 2, 3}}});
  for (std::size_t i = 0; i < bytes.size(); ++i) {
    std::string damaged = bytes;
    damaged[i] ^= 1;
    EXPECT_FALSE(from_bytes<Padded>(damaged)) << i;
    EXPECT_FALSE(from_bytes<Padded>(bytes.substr(0, i))) << i;
  }
  EXPECT_FALSE(from_bytes<Bounds>(bytes));
}

TEST(Files, AWriteKeepsLinksAndLeavesNoTemporaryFile) {
  SKIP_ON_WINDOWS("Wine makes no links");
  const ScratchFolder folder;
  folder.write("real", "old");
  create_symlink(Path("real"), folder.path / "link");
  folder.write("link", "new");
  EXPECT_EQ(folder.read("real"), "new");
  EXPECT_THAT(contents_of(folder.path), SizeIs(2));
}

TEST(Files, AReadOnlyFileIsLeftAlone) {
  const ScratchFolder folder;
  folder.write("locked", "old");
  permissions(folder.path / "locked", std::filesystem::perms::owner_read);
  EXPECT_THAT(write_file(folder.path / "locked", "new").error(), HasSubstr("read-only"));
  EXPECT_EQ(folder.read("locked"), "old");
}

}  // namespace
}  // namespace skulk
