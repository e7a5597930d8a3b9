#include <gtest/gtest.h>

#include "core/assets/animation_lookup.h"
#include "core/assets/archetype_rows.h"
#include "core/import/model_import.h"
#include "editors/compiler/models/foot_plant.h"
#include "editors/model/animation/animation_edits.h"
#include "editors/model/animation/character_import.h"
#include "editors/model/animation/preview_scene.h"
#include "editors/model/animation/slide_report.h"
#include "editors/model/commands/property_binding.h"
#include "runtime/data/state/animator_pool.h"
#include "tests/support/animation_fixture.h"

namespace skulk {
namespace {

constexpr auto biped_file = "animations/biped.anim";

class AnimationEditing : public AnimationFixture {
 protected:
  [[nodiscard]] Handle root(std::string_view path = biped_file) const {
    return animation_at(bench->project, path);
  }
  [[nodiscard]] Handle member(std::string_view of, std::string_view id) const {
    return member_named(bench->project, root(), of, id);
  }
  [[nodiscard]] std::shared_ptr<const Character> compiled(std::string_view path = biped_file) const {
    return bench->models.characters.get(bench->project, root(path));
  }
  void put(Handle element, const PropertyDecl& property, std::string_view text) const {
    ASSERT_TRUE(PropertyBinding(*bench, {element}, property).set(text));
    settle();
  }
};

TEST_F(AnimationEditing, EachMistakeIsNamedAtItsLine) {
  figure.move("walk", "hips", 1, {{}, {}});
  StickFigure alien({{"zorp"}, {"blat", 0}});
  alien.has_skin = false;
  alien.turn("squirm", "blat", 1, {{}}).write(files, "models/alien.gltf");
  files.write("models/floor.obj", "v 0 0 0\nv 0 0 1\nv 1 0 0\nf 1 2 3\n");
  write_stick(R"(<source id="alien" model="models/alien.gltf"/><clip id="squirm" source="alien"/>
    <source id="floor" model="models/floor.obj"/>
    <socket id="s" joint="hand.R"/>
    <clip id="wolk"/>
    <leg joint="thigh.L"/>
    <clip id="walk" layer="top"><notify name="late" time="3"/></clip>
    <blend id="walk" x="speed"/>)");
  files.write_tree(R"(<Sequence><PlayClip clip="atack-1"/><PlayClip clip="bless" until="hit"/></Sequence>)");
  open(
      R"(<agent id="g" archetype="guard" wears="helmut"/><marker id="m" follows="g" socket="tail"/><marker id="n" follows="ground"/>)");
  for (const auto* words :
       {"stick.anim:2: error: clip 'squirm': it is for another skeleton",
        "stick.anim:3: error: clip source 'floor': models/floor.obj: the model has no skeleton",
        "stick.anim:4: error: socket 's': the skeleton has no joint 'hand.R'; did you mean 'hand.L'?",
        "stick.anim:5: error: clip 'wolk': its file has no clip 'wolk'; did you mean 'walk'?",
        "'thigh.L' has no knee and hip", "there is no layer 'top'", "past the clip's end at 1 s",
        "there is no parameter 'speed'", "stick.anim:8: error: blend 'walk': this id is a duplicate",
        "has no clip or blend 'atack-1'; did you mean 'attack-1'?",
        "'bless' in animations/biped.anim has no notify 'hit'", "no extra 'helmut'; did you mean 'helmet'?",
        "has no socket 'tail'", "box 'ground' has no animation"})
    EXPECT_THAT(problems(), HasSubstr(words));
}

TEST_F(AnimationEditing, ThePreviewHasNoMotionFromTheMomentItsModelIsGone) {
  open();
  AnimationSession session(*bench, root());
  ASSERT_NE(session.routine().motion, no_index);
  std::vector<Index> heard;
  const auto listen = [&] { heard.push_back(session.routine().motion); };
  const std::array subscriptions{session.moved.subscribe(listen), session.changed.subscribe(listen)};
  put(root(), animation_type.model, "models/gone.glb");
  EXPECT_THAT(heard, AllOf(Not(IsEmpty()), testing::Each(no_index)));
}

TEST_F(AnimationEditing, RenamingFollowsIntoBlendsChartsAndTrees) {
  files.write_tree(R"(<PlayClip clip="run"/>)");
  std::filesystem::remove(files.path / "animations/quadruped.anim");
  std::filesystem::remove(files.path / "animations/quadruped.scxml");
  files.write("tables/archetypes.csv",
              "id,tree,animation,tags\nguard,behaviours/guard.xml,animations/biped.anim,guard+foe+folk\n");
  open();
  put(member("clip", "run"), clip_type.id, "sprint");
  put(member("blend", "creep"), blend_type.id, "prowl");
  put(member("parameter", "airborne"), parameter_type.id, "aloft");
  put(member("parameter", "forward"), parameter_type.id, "ahead");
  EXPECT_EQ(problems(), "");
  EXPECT_THAT(text_of(biped_file), AllOf(HasSubstr(R"(<clip id="sprint" loop="true" take="run">)"),
                                         HasSubstr(R"(<sample clip="sprint")"), HasSubstr(R"(y="ahead")")));
  EXPECT_THAT(text_of("animations/biped.scxml"),
              AllOf(HasSubstr(R"(skulk:play="prowl")"), HasSubstr(R"(cond="!aloft")")));
  EXPECT_THAT(text_of(guard_tree), HasSubstr(R"(clip="sprint")"));
  EXPECT_FALSE(PropertyBinding(*bench, {member("clip", "walk")}, clip_type.id).set("move"));
}

TEST_F(AnimationEditing, TheStarterClipsPlantTheirFeetWhereTheirBlendsHaveThem) {
  open();
  for (const auto* file : {biped_file, "animations/quadruped.anim"}) {
    for (const Handle blend : members_of(bench->project, root(file), "blend")) {
      for (const Handle sample : bench->project[blend].children) {
        const Element& element = bench->project[sample];
        const Vec2 planted =
            planted_place(bench->project, *compiled(file), blend,
                          member_named(bench->project, root(file), "clip", element[sample_type.clip]))
                .value();
        EXPECT_THAT(Vec3(planted, 0), IsNear(Vec3(element[sample_type.x], element[sample_type.y], 0), 0.04F))
            << file << element[sample_type.clip];
      }
    }
  }
}

TEST_F(AnimationEditing, TheReadoutSeesFeetSlideAndPlantsThem) {
  open();
  AnimationSession session(*bench, root());
  put(member("clip", "walk"), clip_type.rate, "2");
  bench->selection.set({member("clip", "walk")});
  EXPECT_EQ(slide_report(session).text,
            "walk plants its feet at 3.00 m/s forward. Where it is in move, they slide 1.50 m/s.");
  plant_sample(bench->history, slide_report(session));
  EXPECT_FALSE(slide_report(session).slides);
  EXPECT_THAT(text_of(biped_file), HasSubstr(R"(<sample clip="walk" y="3"/>)"));
}

TEST_F(AnimationEditing, MarkingFeetFindsWhereEachLands) {
  open();
  ASSERT_TRUE(mark_feet(*bench, *compiled(), member("clip", "sneak")));
  const std::vector<Handle>& markers = bench->project[member("clip", "sneak")].children;
  ASSERT_THAT(markers, SizeIs(2));
  EXPECT_NEAR(std::remainder(bench->project[markers[0]][foot_marker_type.time], 1.2F), 0, 0.03F);
  EXPECT_NEAR(bench->project[markers[1]][foot_marker_type.time], 0.6F, 0.03F);
  EXPECT_THAT(mark_feet(*bench, *compiled(), member("clip", "idle")).error(),
              HasSubstr("no foot leaves the ground"));
}

TEST_F(AnimationEditing, ThePreviewShowsThePoseThatPlayShows) {
  files.write_tree(R"(<PlayClip clip="bless"/>)");
  files.write("tables/archetypes.csv",
              "id,tree,animation,tags\nguard,behaviours/guard.xml,animations/biped.anim,guard+foe+folk\n");
  open(R"(<agent id="g" archetype="guard"/>)");
  play_for(0);
  const World& world = play().session()->world();
  while (animator_of(world.definitions(), world.state(), 0).layers[0].action == no_index) play().skip(1);
  play().skip(59);
  AnimationSession session(*bench, root());
  session.show(member("clip", "bless"));
  session.step(60);
  const std::vector<Vec3> shown = preview_scene(session).joints;
  for (std::size_t i = 0; const Mat4& played : poser.pose(world.definitions().animations[0],
                                                          animator_of(world.definitions(), world.state(), 0)))
    EXPECT_THAT(shown[i++], IsNear(origin_of(played), 1e-3F));
}

TEST_F(AnimationEditing, ThePreviewRunsTheChartFromItsSliders) {
  open();
  AnimationSession session(*bench, root());
  ASSERT_TRUE(session.run_chart(true));
  EXPECT_EQ(session.chart()->status(), "Moving");
  session.set_parameter(index_by_id(compiled()->def.parameters, "airborne"), 1);
  session.advance(0.1F);
  EXPECT_EQ(session.chart()->status(), "Airborne");
  EXPECT_EQ(session.chart()->frames().back().animator.layers[0].mix.now.motion,
            index_by_id(compiled()->def.motions, "jump"));
}

TEST_F(AnimationEditing, OtherPeoplesCharactersImportUprightWithoutAProblem) {
  SKIP_WITHOUT_TEST_DATA();
  open();
  for (const auto& [file, clips] : {std::pair{"kaykit/Knight.glb", 76},
                                    {"robot-expressive/RobotExpressive.glb", 14},
                                    {"quaternius-fbx/Male_Casual.fbx", 11},
                                    {"fox/Fox.glb", 3},
                                    {"khronos/RiggedFigure.glb", 1}}) {
    const Path path = test_data("characters") / file;
    const auto model = std::make_shared<const Model>(import_model(path, Purpose::character).value());
    const CharacterImport import = CharacterImport::suggested(path, *model);
    const std::string made = import_character(*bench, import, model).value()->path;
    settle();
    EXPECT_EQ(problems(), "");
    EXPECT_THAT(compiled(made)->def.clips, SizeIs(clips));
    EXPECT_NEAR(compiled(made)->def.height, import.height, 0.01F);
    EXPECT_EQ(import.turn, 0) << file;
    EXPECT_FALSE(bench->has_unsaved_edits());
  }
}

}  // namespace
}  // namespace skulk
