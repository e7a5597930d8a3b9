#include "editors/model/animation/locomotion_setup.h"

#include "core/assets/animation_lookup.h"
#include "core/assets/archetype_rows.h"
#include "core/import/model_import.h"
#include "editors/compiler/level/animation_check.h"
#include "editors/model/animation/animation_edits.h"
#include "editors/model/animation/character_import.h"
#include "editors/model/animation/walk_course.h"
#include "tests/support/level_fixture.h"
#include "tests/support/stair_walk.h"

namespace skulk {
namespace {

class LocomotionSetup : public LevelFixture {
 protected:
  [[nodiscard]] std::shared_ptr<const Character> character() const {
    return bench->models.characters.get(bench->project, root);
  }

  /// With SKULK_CHARACTER set to a model's file, that takes the biped's place.
  void import_and_set_up(const char* model_file = "models/biped.glb") {
    const ScratchFolder downloads;
    downloads.write("Hero.glb", files.read(model_file));
    const char* asked = std::getenv("SKULK_CHARACTER");
    const Path file = asked != nullptr ? Path(asked) : downloads.path / "Hero.glb";
    const auto model = std::make_shared<const Model>(import_model(file, Purpose::character).value());
    root = import_character(*bench, CharacterImport::suggested(file, *model), model).value()->root();
    settle();
    before = text_of(bench->project.document_of(root).path);
    summary = set_up_locomotion(*bench, *character()).value();
    settle();
  }

  StairWalk patrol(const char* course, bool locks_feet = true) {
    files.write_tree("<FollowRoute/>");
    open(course);
    import_and_set_up();
    give_animation(*bench, root, "guard", [&](Transaction& edit) {
      edit.set(member_named(bench->project, root, "motion", "move"), blend_type.lock_feet, locks_feet);
    });
    settle();
    play_for(0);
    const StairWalk walk = StairWalk::of(play().session()->world(), steps_in(30));
    std::cout << fmt::format(
        "{} The head moves {:.3f} m at step {}. {} footfalls slide {:.4f} m each, and {:.3f} m at step {}.\n",
        summary, walk.pop, walk.pop_step, walk.footfalls, walk.mean_slide, walk.worst_slide,
        walk.worst_slide_step);
    return walk;
  }

  Handle root = Handle::none;
  std::string before;
  std::string summary;
};

TEST_F(LocomotionSetup, BuildsTheBlendAndTheChartInOneUndoStep) {
  open();
  import_and_set_up();
  EXPECT_THAT(summary,
              HasSubstr("The blend move has idle, walk, run, walk-back, strafe-left, strafe-right."));
  EXPECT_EQ(problems(), "");
  const MotionDef move = character()->def.motions.at(character()->def.layers[0].usual);
  const std::array<Vec2, 6> speeds{{{0, 0}, {0, 1.5F}, {0, 4}, {0, -1.1F}, {-1, 0}, {1, 0}}};
  for (std::size_t index = 0; index < speeds.size(); ++index)
    EXPECT_LT(glm::distance(move.space.points.at(index), speeds.at(index)), 0.06) << index;
  EXPECT_EQ(move.stretches, 2);
  EXPECT_THAT(text_of("animations/hero.scxml"),
              AllOf(HasSubstr(R"(skulk:play="jump")"), HasSubstr(R"(skulk:play="crouch-move")")));
  bench->history.undo();
  EXPECT_EQ(text_of("animations/hero.anim"), before);
}

TEST_F(LocomotionSetup, AnImportedCharacterClimbsStairsWithoutAJolt) {
  const StairWalk walk = patrol(stair_course);
  EXPECT_GT(walk.climbed, 2.3);
  EXPECT_LT(walk.pop, 0.04);
  EXPECT_LT(walk.mean_slide, 0.02);
}

TEST_F(LocomotionSetup, AnAnimalTiltsItsBackToStairsAndSlopes) {
  open();
  import_and_set_up("models/quadruped.glb");
  const auto animal = character();
  Report report(bench->project);
  const auto lap = Lap::walk(report, *animal, bench->library, 0);
  const auto [hind, fore] =
      std::ranges::minmax(animal->def.legs, {}, [](const LegDef& leg) { return leg.hip_place.y; });
  Poser poser;
  std::vector<float> pitches;
  for (const Frame& frame : lap->frames) {
    const CourseGround ground(animal->def, frame);
    const auto pose = poser.pose(animal->def, frame.animator, &ground, frame.moved);
    pitches.push_back(
        glm::degrees(std::asin(glm::normalize(origin_of(pose[fore.hip]) - origin_of(pose[hind.hip])).y)));
  }
  // The stairs rise at 34°, and the slope falls at 15°.
  EXPECT_NEAR(std::ranges::max(pitches) - pitches.front(), 32, 6);
  EXPECT_NEAR(std::ranges::min(pitches) - pitches.front(), -15, 6);
  EXPECT_LT(lap->reading.pop, 0.04) << "at step " << lap->reading.pop_step;
}

TEST_F(LocomotionSetup, AnImportedCharactersFeetHoldThroughCornersAndStops) {
  const StairWalk walk = patrol(corner_course);
  EXPECT_GT(walk.footfalls, 40);
  EXPECT_LT(walk.mean_slide, 0.02);
}

TEST_F(LocomotionSetup, WithoutLockingTheSameFeetSlide) {
  EXPECT_GT(patrol(corner_course, false).mean_slide, 0.03);
}

TEST_F(LocomotionSetup, ListsTheClipsThatAnArchetypeNeedsAndSaysWhenItsSpeedSuitsNone) {
  files.write("tables/archetypes.csv",
              "id,tree,dying,speed\nguard,behaviours/guard.xml,death,20\nplayer,,,\n");
  files.write_tree(R"(<Sequence><PlayClip clip="punch" until="impact"/><PlayClip clip="walk"/></Sequence>)");
  open(
      R"(<route id="r"><point action="salute"/><point position="3 0 0"/></route><agent id="a" archetype="guard" route="r"/>)");
  import_and_set_up();
  const Handle guard = archetype_named(bench->project, "guard");
  const std::vector<MissingClip> missing = missing_clips(*bench, root, guard);
  std::vector<std::string> guesses;
  for (const MissingClip& each : missing) guesses.push_back(each.id + "=" + each.guess);
  EXPECT_THAT(guesses, ElementsAre("death=faint", "punch=attack-1", "salute="));
  EXPECT_THAT(speed_warning(bench->project, *character(), guard),
              HasSubstr("Its speed of 20 m/s suits none"));
  const auto kept = character();
  give_animation(*bench, root, "guard", [&](Transaction& edit) {
    for (const MissingClip& each : missing) insert_missing_clip(edit, *kept, each, each.guess);
  });
  settle();
  EXPECT_THAT(problems(), Not(HasSubstr("hero.anim")));
  EXPECT_THAT(missing_clips(*bench, root, guard), SizeIs(1));
}

}  // namespace
}  // namespace skulk
