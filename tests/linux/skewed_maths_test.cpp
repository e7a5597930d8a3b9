#include <nlohmann/json.hpp>

#include "core/import/model_transfer.h"
#include "editors/compiler/project/guarded_import.h"
#include "tests/support/sample_copy.h"
#include "tests/support/testing.h"

namespace skulk {
namespace {

class SkewedMaths : public testing::Test {
 protected:
  std::string output_of(const std::string& command) {
    const ProgramResult result = run_shell(files.path, command);
    EXPECT_EQ(result.status, 0) << command << '\n' << result.errors;
    return result.out;
  }
  /// With a maths library that is one bit off, and with no stored tiles.
  std::string skewed_output_of(const std::string& command) {
    return output_of(
        fmt::format("rm -rf .skulk; touch calls; SKULK_LIBM_CALLS=$PWD/calls "
                    "ASAN_OPTIONS=verify_asan_link_order=0 LD_PRELOAD='{}/lib/skulk-skewed-libm.so' {}",
                    SKULK_BUILD_DIR, command));
  }
  std::string functions_called() { return output_of("sort -u calls"); }

  ScratchFolder files;
};

TEST_F(SkewedMaths, ChangesTheResultsOfAProgramThatUsesIt) {
  const std::string command = R"(awk 'BEGIN { printf "%.17g", atan2(1, 2) }')";
  EXPECT_NE(skewed_output_of(command), output_of(command));
  EXPECT_EQ(functions_called(), "atan2\n");
}

TEST_F(SkewedMaths, IsNotCalledToImportAModel) {
  files.write("floor.obj", "v 0 1e-2 0\nv 0 0 9\nv 8 0 9\nv 9 0 0\nf 1 2 3 4\n");
  files.write("floor.fbx", R"(; FBX 7.4.0 project file
FBXHeaderExtension: { FBXVersion: 7400 }
Objects: {
  Geometry: 1, "Geometry::", "Mesh" {
    Vertices: *12 { a: 0,1e-2,0,0,0,900,800,0,900,900,0,0 }
    PolygonVertexIndex: *4 { a: 0,1,2,-4 }
  }
  Model: 2, "Model::floor", "Mesh" {
    Version: 232
    Properties70: { P: "Lcl Rotation", "Lcl Rotation", "", "A",5,33,-7 }
  }
}
Connections: {
  C: "OO",2,0
  C: "OO",1,2
}
)");
  std::vector models{files.path / "floor.obj", files.path / "floor.fbx"};
  if (!test_data("").empty()) {
    models.push_back(test_data("characters/fbx-exports/maya_transform_animation_7500_binary.fbx"));
    models.push_back(test_data("characters/quaternius-fbx/Male_Casual.fbx"));
  }
  for (const Path& model : models) {
    const std::string command = fmt::format("skulk {} '{}' {} 3>&1", importer_argument, model.string(),
                                            model.stem() == "floor" ? "scenery" : "character");
    const std::string imported = output_of(command);
    EXPECT_TRUE(receive_import(imported).value()) << model;
    EXPECT_TRUE(skewed_output_of(command) == imported) << model;
  }
  EXPECT_EQ(functions_called(), "");
}

class SampleWithSkewedMaths : public SkewedMaths, public testing::WithParamInterface<std::string_view> {};

TEST_P(SampleWithSkewedMaths, GivesOnePackAndOneHashAfterTenMinutes) {
  const char* asked = std::getenv("SKULK_HORDE_SECONDS");
  const int seconds = GetParam() != "horde" ? 600 : asked == nullptr ? 60 : std::stoi(asked);
  const std::string play = fmt::format("skulk play . --json --seconds {}", seconds);
  const auto hash_in = [](const std::string& report) {
    return nlohmann::json::parse(report)["hash"].get<std::string>();
  };
  copy_sample(GetParam(), files);
  const std::string hash = hash_in(output_of(play));
  EXPECT_EQ(hash_in(skewed_output_of(play)), hash);

  output_of("skulk pack . --out plain");
  skewed_output_of("skulk pack . --out skewed");
  EXPECT_EQ(output_of("cmp plain skewed"), "");
  // `skulk` answers its libraries' calls itself, so only a game shows whether Bullet and Detour make any.
  EXPECT_EQ(skewed_output_of(fmt::format("skulk-c-player skewed {}", 60 * seconds)), hash);
  EXPECT_EQ(functions_called(), "");
}

INSTANTIATE_TEST_SUITE_P(Every, SampleWithSkewedMaths,
                         testing::Values("starter", "courtyard", "village", "manor", "temple", "tomb",
                                         "banquet", "outpost", "horde", "host/project"),
                         [](const auto& sample) { return replace_all(std::string(sample.param), "/", "_"); });

}  // namespace
}  // namespace skulk
