#include "editors/model/animation/aim_offset.h"

#include "core/assets/animation_lookup.h"
#include "editors/model/animation/animation_edits.h"
#include "runtime/systems/animation/attachments.h"
#include "tests/support/animation_fixture.h"

namespace skulk {
namespace {

class AimOffset : public AnimationFixture {
 protected:
  AimOffset() {
    figure = StickFigure::person();
    figure.turn("idle", "hips", 1, {{}, {}})
        .turn("swing", "spine", 1, {{}, {0, 70, 0}, {}})
        .turn("sweep", "spine", 6, {{}, {0, 60, 0}, {}, {0, -60, 0}, {}, {-40, 0, 0}, {40, 0, 0}});
    for (const auto& [name, turn] :
         {std::pair{"left", Vec3(0, 80, 0)}, {"ahead", {}}, {"right", {0, -80, 0}}})
      figure.turn(name, "spine", 1, {turn, turn});
    write_stick(
        R"(<clip id="idle" loop="true"/><clip id="sweep"/><clip id="swing"/><clip id="left"/><clip id="ahead"/><clip id="right"/>)",
        R"(play="idle" height="1.8")");
  }

  Result<std::string> make_from(std::initializer_list<const char*> ids) {
    root = bench->project.document(stick_animation)->root();
    character = bench->models.characters.get(bench->project, root);
    std::vector<Handle> clips;
    for (const char* id : ids) clips.push_back(member_named(bench->project, root, "clip", id));
    const Result<std::string> said = add_aim_offset(*bench, *character, clips);
    settle();
    character = bench->models.characters.get(bench->project, root);
    animator = Animator::at_start(def());
    return said;
  }

  Vec3 chest_ahead() { return poser.pose(def(), animator)[def().skeleton.find("spine")][2]; }

  Handle root = Handle::none;
};

TEST_F(AimOffset, PlacesPosesByWhereTheyPoint) {
  open();
  ASSERT_TRUE(make_from({"left", "right", "ahead"}));
  EXPECT_THAT(text_of(stick_animation),
              AllOf(HasSubstr(R"(<sample clip="left" x="-80"/>)"),
                    HasSubstr(R"(<sample clip="right" x="80"/>)"), HasSubstr(R"(reference="ahead")")));
  animator.parameters[0] = 40;
  pass(0.1F);
  EXPECT_THAT(chest_ahead(), IsNear(direction_of(-40), 1e-4F));
  EXPECT_THAT(joint("foot.L"), IsNear(Vec3(0.1F, 0, 0), 1e-5F));
  EXPECT_EQ(problems(), "");
}

TEST_F(AimOffset, TakesTheExtremesOfASweepAsOneUndoStep) {
  open();
  const std::string before = text_of(stick_animation);
  EXPECT_EQ(make_from({"sweep"}).value(),
            "The aim offset has 5 poses, up to 60° sideways and 40° up or down.");
  animator.parameters[1] = 20;
  pass(0.1F);
  EXPECT_THAT(chest_ahead(),
              IsNear(Vec3(0, std::sin(glm::radians(20.0F)), std::cos(glm::radians(20.0F))), 1e-3F));
  EXPECT_THAT(make_from({"sweep"}).error(), HasSubstr("has an aim offset already"));
  bench->history.undo();
  EXPECT_EQ(text_of(stick_animation), before);
  EXPECT_THAT(make_from({"idle"}).error(), HasSubstr("neither the right hand nor the head turns"));
  EXPECT_THAT(make_from({"swing"}).error(), HasSubstr("one side only"));
}

TEST_F(AimOffset, FollowsWhatTheAgentAimsAt) {
  files.write_tree(R"(<LookAt target="mark"><Sleep msec="100000"/></LookAt>)");
  open(R"(<agent id="g" archetype="guard"/><agent id="mark" archetype="guard" position="-3 0 5.196"/>)");
  ASSERT_TRUE(make_from({"sweep"}));
  give_animation(*bench, root, "guard");
  settle();
  play_for(2);
  const World& world = play().session()->world();
  const AgentPose pose = pose_of(world.loaded_level(), world.state(), 0, poser);
  EXPECT_THAT(Vec3(pose.joints[def().skeleton.find("spine")][2]), IsNear(direction_of(-30), 0.01F));
}

}  // namespace
}  // namespace skulk
