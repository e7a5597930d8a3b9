// Recordings that another build made, or that are older than the project's trees.

#include "editors/analysis/recording/stored_recording.h"
#include "editors/analysis/why/explainer.h"
#include "editors/model/commands/analysis_commands.h"
#include "runtime/pack/game_recording.h"
#include "tests/support/forgery.h"
#include "tests/support/game_fixture.h"

namespace skulk {
namespace {

class OldRecordings : public GameFixture {
 protected:
  /// Stands for a build whose steps differ.
  static void slow_down(Definitions& level) {
    for (ArchetypeDef& archetype : level.archetypes) archetype.speed /= 2;
  }

  Result<> open_bytes(std::string_view bytes) {
    files.write("run.recording", bytes);
    return open_recording(*bench, files.path / "run.recording");
  }

  StoredRecording record_in_the_editor(double seconds) {
    open();
    play_for(seconds);
    EXPECT_TRUE(save_recording(*bench, files.path / "run.recording"));
    return editor_recording_format.read<StoredRecording>(files.read("run.recording")).value();
  }

  [[nodiscard]] std::uint64_t shown_hash() const { return play().session()->world().hash(); }
  [[nodiscard]] Fidelity fidelity_at(Step step) const {
    return play().session()->recording().fidelity_at(step);
  }
};

TEST_F(OldRecordings, OfAGameShowTheirKeyframesAndTheirEndExactly) {
  load();
  ASSERT_OK(skulk_create_world(pack, &def, &world));
  ASSERT_OK(skulk_start_recording(world));
  run(10);
  const std::uint64_t at_keyframe = hash(world);
  run(2.5);
  ASSERT_OK(skulk_spawn(world, "guard", {}, 0, nullptr));
  auto recording = game_recording_format.read<GameRecording>(bytes_from(skulk_get_recording)).value();
  recording.build = "another";
  slow_down(recording.level.definitions);

  open();
  const Result<> opened = open_bytes(game_recording_format.write(recording));
  ASSERT_TRUE(opened) << opened.error();
  play().skip(600);
  EXPECT_EQ(shown_hash(), at_keyframe);
  play().seek(750);
  EXPECT_EQ(shown_hash(), hash(world));
  for (const Step step : {0, 600, 750}) EXPECT_EQ(fidelity_at(step), Fidelity::stored) << step;
  for (const Step step : {1, 540, 601, 749}) EXPECT_EQ(fidelity_at(step), Fidelity::approximate) << step;
}

TEST_F(OldRecordings, OfTheEditorShowEachSecondExactlyAndCanBeTakenOver) {
  StoredRecording recording = record_in_the_editor(4);
  const std::uint64_t at_the_end = shown_hash();
  ASSERT_TRUE(open_bytes(editor_recording_format.write(recording)));
  EXPECT_EQ(fidelity_at(100), Fidelity::exact);

  recording.build = "another";
  slow_down(recording.segments[0].definitions);
  ASSERT_TRUE(open_bytes(editor_recording_format.write(recording)));
  play().skip(240);
  EXPECT_EQ(shown_hash(), at_the_end);
  EXPECT_EQ(fidelity_at(100), Fidelity::approximate);

  play().seek(100);
  play().apply({.kind = WorldCommand::Kind::noise, .name = "noise", .amount = 1});
  play().skip(100);
  EXPECT_EQ(fidelity_at(190), Fidelity::exact);
}

TEST_F(OldRecordings, NameTheNodesThatReallyRanAfterTheTreeIsEdited) {
  files.write("tables/archetypes.csv", "id,tree\nguard,behaviours/guard.xml\n");
  files.write_tree(
      R"(<Sequence><Sleep name="Doze" msec="1000"/><Sleep name="Snore" msec="9000"/></Sequence>)");
  start(R"(<agent id="tom" archetype="guard"/>)");
  ASSERT_OK(skulk_start_recording(world));
  run(3);
  files.write("game.recording", bytes_from(skulk_get_recording));
  record_in_the_editor(3);

  files.write_tree(
      "<Sequence>\n<Sleep name=\"Yawn\" msec=\"5\"/>\n<Sleep name=\"Stretch\" msec=\"7\"/>\n"
      "<Sleep name=\"Snore\" msec=\"9000\"/>\n</Sequence>");
  for (const char* file : {"game.recording", "run.recording"}) {
    const auto why = [&](double seconds) {
      return run_shell(files.path,
                       fmt::format("skulk why . --agent tom --at {} --recording {}", seconds, file))
          .out;
    };
    EXPECT_THAT(why(0.5), AllOf(HasSubstr("“Doze”"), Not(HasSubstr("Yawn")), Not(HasSubstr("guard.xml:4"))));
    EXPECT_THAT(why(2), AllOf(HasSubstr("“Snore”"), HasSubstr("guard.xml:6"), Not(HasSubstr("Stretch"))));
    EXPECT_THAT(
        run_shell(files.path, fmt::format("skulk why . --agent tom --at 2 --not Doze --recording {}", file))
            .out,
        HasSubstr("“Doze”"));
  }
}

TEST_F(OldRecordings, ThatAreForgedAreRefusedOrPlaySafely) {
  const StoredRecording honest = record_in_the_editor(2.5);
  Random random{1};
  Forger forger([&](std::size_t count) { return random.below(count); });
  int allowed = 0;
  for (int round = 0; round < 200; ++round) {
    StoredRecording forged = honest;
    if (round % 3 == 0) {
      Snapshot& snapshot = forged.segments[0].snapshots[1];
      SnapshotContents contents = snapshot.unpack();
      forger.change_a_few(contents);
      snapshot.bytes = Snapshot::of(contents.state, contents.debug_history, {}).bytes;
    } else {
      round % 3 == 1 ? forger.change_a_few(forged) : forger.change_a_few(forged.segments[0]);
    }
    if (!open_bytes(editor_recording_format.write(forged))) continue;
    ++allowed;
    play().seek(70);
    play().skip(60);
    std::ignore = tools().overlay();
    bench->level()->why.ask_why();
  }
  EXPECT_GT(allowed, 30);
  EXPECT_LT(allowed, 170);
}

}  // namespace
}  // namespace skulk
