#include <gtest/gtest.h>
#include <nlohmann/json.hpp>

#include "core/import/model_import.h"
#include "tests/support/scratch_folder.h"
#include "tests/support/stick_figure.h"
#include "tests/support/testing.h"

namespace skulk {
namespace {

Vec3 point_in(const nlohmann::json& numbers) {
  return {numbers.at(0).get<float>(), numbers.at(1).get<float>(), numbers.at(2).get<float>()};
}

TEST(PoseCommand, AgreesWithThreeJsWithinHalfAPercent) {
  SKIP_WITHOUT_TEST_DATA();
  const std::string rows = read_file(test_data("characters/poses.jsonl")).value();
  float worst = 0;
  for (const std::string_view line : split(rows, "\n")) {
    const auto row = nlohmann::json::parse(line);
    std::vector<Word> arguments{"pose", test_data("characters") / row["file"].get<std::string>(), "--phase",
                                row["phase"].dump(), "--json"};
    for (const auto& [name, weight] : row["clips"].items())
      arguments.insert(arguments.end(), {"--clip", name + '=' + weight.dump()});
    const auto joints = nlohmann::json::parse(run_program("skulk", arguments).out)["joints"];
    Bounds skeleton;
    for (const auto& place : row["joints"]) skeleton.add(point_in(place));
    const float size = std::max({skeleton.size().x, skeleton.size().y, skeleton.size().z});
    for (const auto& [name, place] : row["joints"].items()) {
      const float error = glm::distance(point_in(joints.at(name)), point_in(place)) / size;
      worst = std::max(worst, error);
      EXPECT_LT(error, 0.005F) << name << " in " << row["file"] << row["clips"];
    }
  }
  RecordProperty("worst", fmt::format("{}", worst));
}

TEST(PoseCommand, SamplesEachClipAtThePhaseAndNormalisesTheWeights) {
  const ScratchFolder files;
  StickFigure()
      .move("Rig|a=b", "hips", 2, {{}, {4, 0, 0}})
      .move("c d", "hips", 1, {{}, {0, 0, 8}})
      .write(files, "m.gltf");
  const ProgramResult result = run_program("skulk", {"pose", files.path / "m.gltf", "--clip", "a=b=3",
                                                     "--clip", "c d", "--phase", "0.5", "--json"});
  EXPECT_THAT(point_in(nlohmann::json::parse(result.out)["joints"]["head"]), IsNear(Vec3(1.5F, 2, 1), 1e-5F));
}

TEST(PoseCommand, SaysWhatIsWrong) {
  const ScratchFolder files;
  StickFigure().move("walk", "hips", 1, {{}, {}}).write(files, "m.gltf");
  StickFigure().key("walk", "hips", Track::Channel::scale, {1, 0}, {{}, {}}).write(files, "backwards.gltf");
  files.write("floor.obj", "v 0 0 0\nv 0 0 1\nv 1 0 0\nf 1 2 3\n");
  for (const auto& [file, clip, phase, status, words] :
       {std::tuple{"m.gltf", "wolk", "0", 1, "no clip 'wolk'; did you mean 'walk'?"},
        {"floor.obj", "walk", "0", 1, "no skeleton"},
        {"backwards.gltf", "walk", "0", 1, "'walk' has keys that are missing, out of order"},
        {"m.gltf", "walk=x", "0", 2, "weight"},
        {"m.gltf", "walk=0", "0", 2, "weight"},
        {"m.gltf", "walk", "1.5", 2, "phase"}}) {
    const ProgramResult result =
        run_program("skulk", {"pose", files.path / file, "--clip", clip, "--phase", phase});
    EXPECT_EQ(result.status, status) << clip;
    EXPECT_THAT(result.errors, HasSubstr(words));
  }
}

TEST(StarterCharacters, AreWhatTheGeneratorMakes) {
  const ScratchFolder fresh;
  constexpr std::array models{"biped.glb", "quadruped.glb", "soldier.glb"};
  for (const auto* file : models) fresh.write(fmt::format("models/{}", file), "");
  ASSERT_EQ(run_program("skulk-generator", {fresh.path}).status, 0);
  for (const auto& sample : std::filesystem::directory_iterator(Path(SKULK_SOURCE_DIR) / "samples")) {
    for (const auto* file : models) {
      if (!exists(sample.path() / "models" / file)) continue;
      // Not byte for byte, since a sine's last digit depends on the processor.
      const Model kept = import_model(sample.path() / "models" / file, Purpose::character).value();
      const Model made = import_model(fresh.path / "models" / file, Purpose::character).value();
      EXPECT_EQ(kept.triangles(), made.triangles());
      ASSERT_EQ(kept.takes.size(), made.takes.size());
      for (std::size_t take = 0; take < kept.takes.size(); ++take) {
        const auto pose_of = [&](const Model& model) {
          std::vector<Transform> pose = model.skeleton.rest;
          model.takes[take].apply(0.3F, pose);
          return model.skeleton.model_of(pose);
        };
        EXPECT_TRUE(std::ranges::equal(
            pose_of(kept), pose_of(made),
            [](const Mat4& a, const Mat4& b) { return glm::distance(a[3], b[3]) < 1e-3F; }))
            << sample << kept.takes[take].name;
      }
    }
  }
}

}  // namespace
}  // namespace skulk
