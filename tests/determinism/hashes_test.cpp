#include <nlohmann/json.hpp>

#include "tests/support/sample_copy.h"
#include "tests/support/testing.h"

namespace skulk {
namespace {

/// The village after ten minutes. See docs/determinism.md before changing it.
constexpr std::string_view pinned_hash = "9981c487aee4d6f3";

TEST(Hashes, TheVillageGivesThePinnedOneAfterTenMinutes) {
  const ScratchFolder files;
  copy_sample("village", files);
  const ProgramResult played = run_program("skulk", {"play", files.path, "--json", "--seconds", "600"});
  EXPECT_EQ(nlohmann::json::parse(played.out)["hash"].get<std::string>(), pinned_hash)
      << "If the rules, the state or the village changed on purpose, pin the new hash.";
}

}  // namespace
}  // namespace skulk
