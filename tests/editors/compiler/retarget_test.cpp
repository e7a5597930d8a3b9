#include <fmt/format.h>
#include <gtest/gtest.h>

#include "core/import/bone_map.h"
#include "core/import/model_import.h"
#include "tests/support/animation_fixture.h"

namespace skulk {
namespace {

TEST(BoneNames, TellTheirRoleInEachRigsWords) {
  for (const auto* name :
       {"mixamorig:LeftForeArm", "lowerarm_l", "Bip01 L UpperArm", "b_LeftUpperArm_09", "LowerArm.L"})
    EXPECT_EQ(role_of(name), (JointRole{"arm", Side::left})) << name;
  EXPECT_EQ(role_of("RightHandThumb1"), (JointRole{"thumb", Side::right}));
  EXPECT_EQ(role_of("pelvis"), JointRole{"hips"});
  for (const auto* name : {"kneeIK.l", "IK-foot.l", "HeadTop_End", "PoleTarget.L", "Armature"})
    EXPECT_EQ(role_of(name).part, "") << name;
}

/// The other figure is twice the size, has other names, rests with its arm hanging, and its leg's axes are
/// upside down.
class Retargeting : public AnimationFixture {
 protected:
  Retargeting() {
    other.has_skin = false;
    other.turn("kick", "LeftUpLeg", 1, {{90, 0, 0}})
        .move("kick", "Hips", 1, {{0, -0.4F, 1}})
        .turn("kick", "LeftForeArm", 1, {{-90, 0, 0}})
        .turn("kick", "Spine", 1, {{}});
    other.write(files, "models/other.gltf");
  }

  StickFigure other{{{"Hips", -1, {0, 2, 0}},
                     {"LeftUpLeg", 0, {}, Quat(0, 0, 0, 1)},
                     {"LeftLeg", 1, {0, 1, 0}},
                     {"LeftFoot", 2, {0, 1, 0}},
                     {"Spine", 0, {0, 1, 0}},
                     {"LeftArm", 4, {}},
                     {"LeftForeArm", 5, {0, -1, 0}},
                     {"LeftHand", 6, {0, -1, 0}}}};
};

TEST_F(Retargeting, KeepsItsOwnLengthsAndTakesTheOthersDirections) {
  load(R"(<source id="s" model="models/other.gltf"/><clip id="kick" source="s"/>)", R"(play="kick")");
  const Vec3 hips(0, 0.8F, 0.5F);
  EXPECT_THAT(joint("hips"), IsNear(hips, 1e-4F));
  EXPECT_THAT(joint("foot.L"), IsNear(hips + Vec3(0, 0, 1), 1e-4F));
  EXPECT_THAT(joint("forearm.L"), IsNear(hips, 1e-4F));
  EXPECT_THAT(joint("hand.L"), IsNear(hips + Vec3(0, 0, 0.5F), 1e-4F));
}

TEST_F(Retargeting, APairCorrectsTheGuess) {
  load(
      R"(<source id="s" model="models/other.gltf"><bone joint="thigh.L"/><bone joint="shin.L"/><bone joint="head" from="LeftUpLeg"/></source>
          <clip id="kick" source="s"/><socket id="top" joint="head" offset="0 1 0"/>)",
      R"(play="kick")");
  EXPECT_THAT(joint("foot.L") - joint("hips"), IsNear(-up, 1e-4F));
  EXPECT_THAT(origin_of(socket_in(def().sockets[0], poser.pose(def(), animator))) - joint("head"),
              IsNear(Vec3(0, 0, -1), 1e-4F));
}

TEST_F(Retargeting, AFileWithTheSameSkeletonIsCopiedEvenIfItRestsInAnotherPose) {
  StickFigure same;
  same.has_skin = false;
  same.bones[4].rotation = glm::angleAxis(glm::radians(90.0F), up);
  same.turn("wave", "spine", 1, {{}}).turn("wave", "hand.L", 1, {{}}).write(files, "models/wave.gltf");
  load(R"(<source id="s" model="models/wave.gltf"/><clip id="wave" source="s"/>)", R"(play="wave")");
  EXPECT_THAT(joint("hand.L"), IsNear(Vec3(0, 1.5F, -1), 1e-4F));
}

TEST(BoneMap, PairsTheLimbsOfOtherPeoplesCharacters) {
  SKIP_WITHOUT_TEST_DATA();
  const Model biped =
      import_model(Path(SKULK_SOURCE_DIR) / "samples/starter/models/biped.glb", Purpose::character).value();
  for (const auto& [file, expected] :
       {std::pair{"kaykit/Knight.glb", "hips chest lowerarm.r lowerleg.l"},
        {"robot-expressive/RobotExpressive.glb", "Hips Torso LowerArm.R LowerLeg.L"},
        {"quaternius-fbx/Male_Casual.fbx", "Hips Torso LowerArm.R LowerLeg.L"},
        {"fox/Fox.glb", "b_Hip_01 b_Spine02_03 b_RightForeArm_07 b_LeftLeg02_016"}}) {
    const Model other = import_model(test_data("characters") / file, Purpose::character).value();
    const BoneMap map = guess_bone_map(biped, other);
    std::vector<std::string> names;
    for (const auto* name : {"hips", "chest", "forearm.R", "shin.L"})
      names.push_back(other.skeleton.names.at(map[biped.skeleton.find(name)]));
    EXPECT_EQ(fmt::format("{}", fmt::join(names, " ")), expected);
  }
}

TEST_F(Retargeting, AFootThatHangsFromTheRootStaysOnItsLeg) {
  figure.bones[3] = {"foot.L", -1, {}};
  other.turn("kick", "LeftFoot", 1, {{}}).write(files, "models/other.gltf");
  load(R"(<source id="s" model="models/other.gltf"/><clip id="kick" source="s"/>)", R"(play="kick")");
  EXPECT_THAT(joint("foot.L"), IsNear(Vec3(0, 0.8F, 1.5F), 1e-4F));
}

}  // namespace
}  // namespace skulk
