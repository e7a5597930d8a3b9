#include <fmt/format.h>
#include <gtest/gtest.h>

#include "core/import/bone_map.h"
#include "core/import/facing.h"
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

TEST_F(Retargeting, ATurnOfTheRestPoseCarriesTheJointsBelowIt) {
  other = StickFigure::person();
  other.turn("still", "spine", 1, {{}}).write(files, "models/other.gltf");
  figure = StickFigure::person();
  load(R"(<source id="s" model="models/other.gltf"><rest joint="upperarm.L" rotation="0 0 -90"/></source>
          <clip id="still" source="s"/>)",
       R"(play="still")");
  EXPECT_THAT(joint("hand.L"), IsNear(Vec3(0.2F, 0.9F, 0), 1e-4F));
  EXPECT_THAT(joint("hand.R"), IsNear(Vec3(-0.8F, 1.5F, 0), 1e-4F));
}

TEST_F(Retargeting, ARigWithLeftAndRightSwappedFacesForwardsAndLendsItsKneesTheRightWay) {
  other = StickFigure::person("R", "L");
  other.turn("kneel", "thigh.R", 1, {{-90, 0, 0}})
      .turn("kneel", "shin.R", 1, {{90, 0, 0}})
      .write(files, "models/other.gltf");
  EXPECT_EQ(turn_to_face_forward(import_model(files.path / "models/other.gltf", Purpose::character).value(),
                                 UpAxis::y),
            0);
  figure = StickFigure::person();
  load(R"(<source id="s" model="models/other.gltf"/><clip id="kneel" source="s"/>)", R"(play="kneel")");
  EXPECT_THAT(joint("foot.L"), IsNear(Vec3(0.1F, 0.5F, 0.5F), 1e-4F));
  load(R"(<source id="s" model="models/other.gltf" sides="as-named"/><clip id="kneel" source="s"/>)",
       R"(play="kneel")");
  EXPECT_THAT(joint("foot.R"), IsNear(Vec3(-0.1F, 0.5F, 0.5F), 1e-4F));
}

TEST_F(Retargeting, GoalsPutFeetAndHandsWhereTheSourceHasThem) {
  other = StickFigure::person();
  // It squats with its feet where they were, and its hands meet 0.3 m before its chest.
  const float swing = 90 + glm::degrees(std::atan2(0.2F, 0.3F));
  const float bend = glm::degrees(std::acos(std::hypot(0.2F, 0.3F) / 0.6F));
  other.move("squat", "hips", 1, {{0, -0.5F, 0}});
  for (const auto& [side, sign] : {std::pair{std::string("L"), -1.0F}, {"R", 1}})
    other.turn("squat", "thigh." + side, 1, {{-60, 0, 0}})
        .turn("squat", "shin." + side, 1, {{120, 0, 0}})
        .turn("squat", "upperarm." + side, 1, {{0, sign * (swing - bend), 0}})
        .turn("squat", "forearm." + side, 1, {{0, sign * 2 * bend, 0}});
  other.write(files, "models/other.gltf");
  figure = StickFigure::person();
  for (StickFigure::Bone& bone : figure.bones) {
    if (bone.name.starts_with("shin")) bone.offset.y = -0.7F;
    if (bone.name.starts_with("foot")) bone.offset.y = -0.3F;
    if (bone.name.starts_with("upperarm")) bone.offset.x *= 2;
  }
  const auto load_with = [&](std::string_view goals) {
    load(fmt::format(R"(<source id="s" model="models/other.gltf" {}/><clip id="squat" source="s"/>)", goals),
         R"(play="squat")");
  };
  load_with("");
  EXPECT_GT(joint("foot.L").z, 0.3);
  EXPECT_NEAR(glm::distance(joint("hand.L"), joint("hand.R")), 0.4, 1e-3);
  load_with(R"(foot_goals="true" hand_goals="true")");
  EXPECT_THAT(joint("foot.L"), IsNear(Vec3(0.1F, 0, 0), 1e-3F));
  for (const char* hand : {"hand.L", "hand.R"}) EXPECT_THAT(joint(hand), IsNear(Vec3(0, 1, 0.3F), 1e-3F));
}

TEST(Facing, IsFoundHoweverTheFileIsTurnedAndWhateverItsBonesAreCalled) {
  std::vector<Path> files{Path(SKULK_SOURCE_DIR) / "samples/starter/models/biped.glb",
                          Path(SKULK_SOURCE_DIR) / "samples/starter/models/quadruped.glb"};
  if (const char* data = std::getenv("SKULK_TEST_DATA")) {
    for (const char* name : {"fox/Fox.glb", "kaykit/Knight.glb", "quaternius-fbx/Male_Casual.fbx",
                             "robot-expressive/RobotExpressive.glb"})
      files.push_back(Path(data) / "characters" / name);
  }
  for (const Path& file : files) {
    const Model whole = import_model(file, Purpose::character).value();
    for (const std::string_view names : {"kept", "swapped", "lost"}) {
      for (const float turn : {0.0F, 90.0F, 180.0F, -90.0F}) {
        Model model = whole;
        Skeleton& skeleton = model.skeleton;
        const std::vector<Joint> twins = twins_in(skeleton, skeleton.model_of(skeleton.rest));
        for (Joint joint = 0; joint < skeleton.size() && names != "kept"; ++joint)
          skeleton.names[joint] = names == "lost" ? "Bone" : whole.skeleton.names[twins[joint]];
        const Quat spin = angle_axis(glm::radians(-turn), up);
        const auto spun = [&](Transform local) {
          return Transform{spin * local.rotation, spin * local.translation, local.scale};
        };
        for (Joint joint = 0; joint < skeleton.size(); ++joint) {
          if (skeleton.parents[joint] == no_joint) skeleton.rest[joint] = spun(skeleton.rest[joint]);
        }
        for (Take& take : model.takes) {
          for (Track& track : take.tracks) {
            if (skeleton.parents[track.joint] != no_joint || track.channel == Track::Channel::scale) continue;
            for (Vec4& value : track.values)
              value = Track::value_in(spun({Quat(value.w, Vec3(value)), value}), track.channel);
          }
        }
        EXPECT_EQ(turn_to_face_forward(model, UpAxis::y), turn) << file << ", with its names " << names;
      }
    }
  }
}

}  // namespace
}  // namespace skulk
