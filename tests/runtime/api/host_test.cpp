#include <thread>

#include "editors/model/commands/analysis_commands.h"
#include "editors/model/tree/node_choices.h"
#include "editors/model/tree/tree_edits.h"
#include "runtime/pack/game_recording.h"
#include "runtime/pack/pack.h"
#include "tests/support/brains.h"
#include "tests/support/game_fixture.h"

namespace skulk {
namespace {

constexpr auto game_models = R"(<TreeNodesModel>
  <Condition ID="IsRaining"/>
  <Action ID="Forge">
    <input_port name="for" type="Place"/> <input_port name="blows" type="int" default="3"/>
    <output_port name="made" type="std::string" stand_in="a nail"/>
  </Action>
</TreeNodesModel>)";

constexpr auto smith_and_player =
    R"(<agent id="smith" archetype="guard"/><player id="hero" position="0 0 6"/>)";

/// A game with weather, a forge and smoke.
class Hosting : public GameFixture {
 public:
  Hosting() {
    def.user = this;
    def.nodes = nodes.data();
    def.node_count = 2;
    def.sight = [](skulk_vec3 /*from*/, skulk_vec3 /*to*/, void* user) { return self(user).sight; };
    def.log = [](skulk_log_level level, const char* message, void* user) {
      self(user).logged.push_back(fmt::format("{} {}", level, message));
    };
    files.write(guard_tree, tree_file(R"x(<ReactiveFallback><IsRaining/><Sequence>
      <Forge name="Work" for="hero" made="{item}"/><Script code="log('made', item)"/><Sleep msec="60000"/></Sequence></ReactiveFallback>)x",
                                      game_models));
  }

  static Hosting& self(void* user) { return *static_cast<Hosting*>(user); }
  using GameFixture::world;

  static skulk_status forge(skulk_call* call, void* user) {
    self(user).phases.push_back(call->phase);
    skulk_value blows{};
    EXPECT_OK(skulk_read_port(call, "blows", &blows));
    EXPECT_OK(skulk_read_port(call, "for", &self(user).customer));
    EXPECT_THAT(skulk_read_port(call, "blow", &blows),
                IsRefused(SKULK_ERROR_NOT_FOUND, "did you mean 'blows'?"));
    EXPECT_EQ(skulk_step(self(user).world), SKULK_ERROR_BUSY);
    if (++call->memory[0] < blows.number) return SKULK_RUNNING;
    const skulk_value sword{.kind = SKULK_VALUE_TEXT, .text = "a sword"};
    EXPECT_OK(skulk_write_port(call, "made", &sword));
    return SKULK_SUCCESS;
  }

  /// Writes the recording, and opens it in the editor.
  void open_in_editor() {
    files.write("run.recording", bytes_from(skulk_get_recording));
    open();
    const Result<> opened = open_recording(*bench, files.path / "run.recording");
    ASSERT_TRUE(opened) << opened.error();
  }

  std::array<skulk_node, 2> nodes{
      {{"Forge", forge}, {"IsRaining", [](skulk_call* /*call*/, void* user) -> skulk_status {
                            return self(user).is_raining ? SKULK_SUCCESS : SKULK_FAILURE;
                          }}}};
  bool is_raining = false;
  skulk_sight sight = SKULK_SIGHT_ASK_LEVEL;
  skulk_value customer{};
  std::vector<skulk_phase> phases;
  std::vector<std::string> logged;
};

TEST_F(Hosting, AnActionReadsItsPortsKeepsItsMemoryAndWritesAKey) {
  start(smith_and_player);
  run(1);
  EXPECT_THAT(phases, ElementsAre(SKULK_START, SKULK_RESUME, SKULK_RESUME));
  EXPECT_EQ(customer.agent.stamp, agent("hero").stamp);
  EXPECT_NEAR(customer.vector.z, 6, 0.01);
  EXPECT_STREQ(key("smith", "item").text, "a sword");
  EXPECT_THAT(logged, ElementsAre(IsMatch("0 0\\... s, smith: made a sword")));
}

TEST_F(Hosting, ANodeMayAskAboutItsWorldUnlessOtherThreadsAreInIt) {
  nodes[1].run = [](skulk_call* call, void* user) -> skulk_status {
    const skulk_world own = self(user).world;
    EXPECT_STREQ(skulk_node_id(call), "IsRaining");
    skulk_agent_info info{};
    skulk_vec3 point{};
    self(user).phases.push_back(skulk_get_agent(own, call->agent, &info));
    self(user).logged.emplace_back(info.name != nullptr ? info.name : "");
    EXPECT_EQ(skulk_nearest_point(own, nullptr, {1, 0, 1}, &point), self(user).phases.back());
    EXPECT_EQ(skulk_send_event(own, call->agent, "poke"), SKULK_ERROR_BUSY);
    return SKULK_SUCCESS;
  };
  start(smith_and_player);
  run(0.3);
  EXPECT_THAT(phases, AllOf(Not(IsEmpty()), testing::Each(SKULK_OK)));
  EXPECT_THAT(logged, testing::Each("smith"));
  const std::uint64_t asked = hash(world);

  phases.clear();
  def.workers = 2;
  def.parallel_for = [](std::uint32_t count, std::uint32_t /*grain*/, skulk_task task, void* context,
                        void* /*user*/) { task(0, count, 0, context); };
  start(smith_and_player);
  run(0.3);
  EXPECT_THAT(phases, AllOf(Not(IsEmpty()), testing::Each(SKULK_ERROR_BUSY)));
  EXPECT_EQ(hash(world), asked);
}

TEST_F(Hosting, AConditionHaltsAnActionWhichThenStartsAfresh) {
  start(smith_and_player);
  run(0.2);
  is_raining = true;
  run(0.2);
  is_raining = false;
  run(1);
  EXPECT_THAT(phases,
              ElementsAre(SKULK_START, SKULK_RESUME, SKULK_HALT, SKULK_START, SKULK_RESUME, SKULK_RESUME));
}

TEST_F(Hosting, AMissingNodeIsAnErrorUnlessItMayStandIn) {
  start(smith_and_player);
  def.node_count = 0;
  EXPECT_THAT(skulk_create_world(pack, &def, &world),
              IsRefused(SKULK_ERROR_NOT_FOUND, "'Forge' and 'IsRaining'"));
  def.allows_stand_ins = true;
  ASSERT_OK(skulk_create_world(pack, &def, &world));
  run(1);
  EXPECT_STREQ(key("smith", "item").text, "a nail");
  open();
  EXPECT_EQ(problems(), "");
  play_for(1);
  EXPECT_EQ(play().session()->world().hash(), hash(world));
}

TEST_F(Hosting, AFaultIsLogged) {
  files.write_tree(R"x(<Script code="x := 1 &amp; 0.5"/>)x");
  start(smith_and_player);
  run(0.2);
  EXPECT_THAT(logged, ElementsAre(AllOf(testing::StartsWith("1 "),
                                        HasSubstr("smith: its brain stopped, because a bit operator"))));
}

TEST_F(Hosting, NodesAppearInThePaletteOfAnyTreeAndBringTheirInclude) {
  files.write("behaviours/game.xml", fmt::format("<root BTCPP_format=\"4\">{}</root>", game_models));
  files.write_tree("<Sequence><AlwaysSuccess/></Sequence>");
  open(smith_and_player);
  const Handle tree = main_tree(bench->project, bench->project.document(guard_tree)->root()).value();
  const std::vector<NodeChoice> choices = node_choices(bench->project, bench->library, tree);
  const auto raining = std::ranges::find(choices, "IsRaining", &NodeChoice::id);
  ASSERT_NE(raining, choices.end());
  EXPECT_EQ(raining->kind, NodeKind::condition);
  bench->history.apply(
      "", [&](Transaction& edit) { add_node_on(edit, bench->project[tree].children[0], *raining); });
  EXPECT_THAT(text_of(guard_tree),
              AllOf(HasSubstr("<include path=\"game.xml\"/>"), HasSubstr("<IsRaining/>")));
  EXPECT_EQ(problems(), "");
}

TEST_F(Hosting, MistakesInItsNodesAreFoundBeforePlay) {
  files.write("behaviours/game.xml", fmt::format("<root BTCPP_format=\"4\">{}</root>", game_models));
  files.write_tree("<IsRaining/>");
  open(smith_and_player);
  EXPECT_THAT(problems(), HasSubstr("is in behaviours/game.xml; include that file"));
  files.write(guard_tree, tree_file(R"(<Forge blows="many" made="item" fro="hero"><AlwaysSuccess/></Forge>)",
                                    game_models));
  open();
  EXPECT_THAT(problems(), AllOf(HasSubstr("blows: 'many' is not"), HasSubstr("made is an output"),
                                HasSubstr("no port 'fro'"), HasSubstr("no children")));
}

TEST_F(Hosting, TheGameAnswersSightRays) {
  const auto sees = [&](skulk_sight answer, const std::string& wall) {
    sight = answer;
    start(smith_and_player + wall);
    run(2);
    return info("smith").awareness > 0;
  };
  const std::string wall = R"(<box id="wall" position="0 2 3" size="9 4 1"/>)";
  EXPECT_TRUE(sees(SKULK_SIGHT_ASK_LEVEL, ""));
  EXPECT_FALSE(sees(SKULK_SIGHT_BLOCKED, ""));
  EXPECT_FALSE(sees(SKULK_SIGHT_ASK_LEVEL, wall));
  EXPECT_TRUE(sees(SKULK_SIGHT_CLEAR, wall));
}

TEST_F(Hosting, ThePlayerStaysWhereTheGamePutsItAndItsFootstepsAreHeard) {
  sight = SKULK_SIGHT_BLOCKED;
  start(R"(<route id="away"><point position="15 0 15"/><point position="15 0 -15"/></route>
    <agent id="smith" archetype="guard"/><player id="hero" position="0 0 15" route="away"/>)");
  ASSERT_OK(skulk_place_body(world, agent("hero"), {-2, 7, -2}, 45));
  run(5);
  EXPECT_EQ(from_c(info("hero").position), Vec3(-2, 7, -2));
  EXPECT_FALSE(has_happened(SKULK_EVENT_HEAR, "noise.step") || has_happened(SKULK_EVENT_STUCK));
  for (int step = 0; step < 80; ++step) {
    ASSERT_OK(skulk_place_body(world, agent("hero"), {-2 + static_cast<float>(step) / 20, 0, -2}, 90));
    run(1.0 / 60);
  }
  EXPECT_THAT(from_c(info("hero").velocity), IsNear(Vec3(3, 0, 0), 0.01F));
  EXPECT_TRUE(has_happened(SKULK_EVENT_HEAR, "noise.step"));
}

TEST_F(Hosting, AnAgentThatTheGameMovesAsItWantsFindsItsWay) {
  files.write_tree(
      R"(<Sequence><MoveTo target="1 0 8"/><Script code="done := 1"/><Sleep msec="60000"/></Sequence>)");
  start(R"(<box id="wall" position="0 2 3" size="9 4 1"/><agent id="smith" archetype="guard"/>)");
  ASSERT_OK(skulk_place_body(world, agent("smith"), {}, 0));
  run(1);
  EXPECT_EQ(from_c(info("smith").position), Vec3(0));
  for (int step = 0; step < 900; ++step) {
    const skulk_agent_info smith = info("smith");
    const Vec3 next = from_c(smith.position) + from_c(smith.wanted_velocity) * step_seconds;
    ASSERT_FALSE(std::abs(next.x) < 4.5F && std::abs(next.z - 3) < 0.5F);
    ASSERT_OK(skulk_place_body(world, smith.agent, {next.x, next.y, next.z}, smith.wanted_yaw));
    run(1.0 / 60);
  }
  EXPECT_EQ(key("smith", "done").number, 1);
  EXPECT_LT(ground_distance(from_c(info("smith").position), {1, 0, 8}), 0.4F);
  ASSERT_OK(skulk_place_body(world, agent("smith"), {5, 3, 9}, 0));
  ASSERT_OK(skulk_release_body(world, agent("smith")));
  EXPECT_THAT(from_c(info("smith").position), IsNear(Vec3(5, 0, 9), 0.3F));
}

constexpr auto rat_crowd =
    R"(<spawner id="nest" radius="12"><wave archetype="rat" count="600"/></spawner><player id="hero" position="0 0 15" invulnerable="true"/>)";

TEST_F(Hosting, TheGamesOwnThreadsGiveTheSameRun) {
  start(rat_crowd);
  run(1);
  const std::uint64_t alone = hash(world);
  def.workers = 3;
  def.parallel_for = [](std::uint32_t count, std::uint32_t /*grain*/, skulk_task task, void* context,
                        void* user) {
    self(user).phases.push_back(0);
    std::vector<std::jthread> threads;
    for (std::uint32_t part = 0; part < 3; ++part)
      threads.emplace_back(task, count * part / 3, count * (part + 1) / 3, 2 - part, context);
  };
  ASSERT_OK(skulk_create_world(pack, &def, &world));
  run(1);
  EXPECT_GE(phases.size(), 120);
  EXPECT_EQ(hash(world), alone);
}

TEST_F(Hosting, AFailingCallbackBreaksOnlyItsWorld) {
  start(rat_crowd + std::string(R"(<agent id="smith" archetype="guard"/>)"));
  const auto first_failure = [&](const skulk_world_def& faulty) {
    skulk_world other{};
    skulk_result result = skulk_create_world(pack, &faulty, &other);
    for (int step = 0; step < 12 && result == SKULK_OK; ++step) result = skulk_step(other);
    const std::string message = skulk_last_error();
    EXPECT_EQ(result, SKULK_ERROR_BROKEN);
    EXPECT_EQ(skulk_step(other), SKULK_ERROR_BROKEN);
    EXPECT_OK(skulk_destroy_world(other));
    return message;
  };
  skulk_world_def faulty = def;
  faulty.workers = 2;
  faulty.parallel_for = [](std::uint32_t count, std::uint32_t, skulk_task task, void* context, void*) {
    task(0, count, 2, context);
  };
  EXPECT_THAT(first_failure(faulty), HasSubstr("worker 2 of 2"));
  faulty.parallel_for = [](std::uint32_t count, std::uint32_t, skulk_task task, void* context, void*) {
    task(1, count, 0, context);
  };
  EXPECT_THAT(first_failure(faulty), HasSubstr("do each once"));
  faulty.parallel_for = [](std::uint32_t count, std::uint32_t, skulk_task task, void* context, void*) {
    std::jthread(task, 0, count, 1, context).join();
  };
  const std::array<skulk_node, 2> throwing{{nodes[0], {"IsRaining", [](skulk_call*, void*) -> skulk_status {
                                                         throw std::runtime_error("no sky");
                                                       }}}};
  faulty.nodes = throwing.data();
  EXPECT_EQ(first_failure(faulty), "no sky");
  run(0.1);
}

TEST_F(Hosting, TheEditorRewindsAGamesRecordingWithItsAnswers) {
  is_raining = true;
  start(smith_and_player);
  run(0.5);
  ASSERT_OK(skulk_start_recording(world));
  std::map<Step, std::uint64_t> hashes;
  for (Step step = 30; step < 330; ++step) {
    is_raining = step < 100 || step > 250;
    sight = step < 200 ? SKULK_SIGHT_BLOCKED : SKULK_SIGHT_ASK_LEVEL;
    ASSERT_OK(skulk_place_body(world, agent("hero"), {static_cast<float>(step) / 200, 0, 6}, 0));
    if (step == 120) skulk_spawn(world, "villager", {-9, 0, -9}, 30, nullptr);
    if (step == 130) skulk_emit(world, "noise", {3, 0, 0}, 9, true, agent("hero"));
    hashes[step] = hash(world);
    run(1.0 / 60);
  }
  hashes[330] = hash(world);
  open_in_editor();
  EXPECT_EQ(play().session()->now(), 30);
  for (const Step step : {330, 31, 120, 119, 205, 30, 299}) {
    play().seek(step);
    EXPECT_EQ(play().session()->world().hash(), hashes[step]) << step;
  }
  EXPECT_THAT(play().session()->recording().timeline_log.words, Contains("Forge"));

  const auto why = [&](const std::string& question) {
    return run_shell(files.path, "skulk why . --recording run.recording --agent smith " + question).out;
  };
  EXPECT_THAT(why("--at 3 --unseen"), HasSubstr("The game answered that something is in the way."));
  EXPECT_THAT(why("--at 4 --unseen"), HasSubstr("smith sees hero"));
  EXPECT_THAT(why("--at 0.9 --not Work"),
              AllOf(HasSubstr("Is raining"), HasSubstr("The game gave that answer."),
                    HasSubstr("behaviours/guard.xml:")));

  // Whoever takes over leaves the game behind, and gets its bodies back.
  play().seek(150);
  play().apply({.kind = WorldCommand::Kind::noise, .name = "noise", .amount = 1});
  play().skip(120);
  const std::uint64_t branch = play().session()->world().hash();
  EXPECT_THAT(play().session()->world().state().puppets, IsEmpty());
  EXPECT_NEAR(body_of("hero").position.x, 0.75, 0.1);
  play().seek(40);
  play().skip(230);
  EXPECT_EQ(play().session()->world().hash(), branch);
}

TEST_F(Hosting, ARecordingThatGoesDifferentlyIsRefused) {
  start(smith_and_player);
  const void* bytes = nullptr;
  std::size_t size = 0;
  EXPECT_THAT(skulk_get_recording(world, &bytes, &size),
              IsRefused(SKULK_ERROR_NOT_FOUND, "skulk_start_recording"));
  ASSERT_OK(skulk_start_recording(world));
  run(2);
  GameRecording recording =
      game_recording_format.read<GameRecording>(bytes_from(skulk_get_recording)).value();
  recording.log.replies.clear();
  files.write("run.recording", game_recording_format.write(recording));
  EXPECT_THAT(RecordingFile::read(files.path / "run.recording").error(),
              HasSubstr("by 1.00 s it goes differently"));
}

TEST_F(Hosting, ARecordedCallThatNoGameCouldMakeDoesNothing) {
  using enum WorldCommand::Kind;
  start(smith_and_player);
  ASSERT_OK(skulk_start_recording(world));
  run(1);
  GameRecording recording =
      game_recording_format.read<GameRecording>(bytes_from(skulk_get_recording)).value();
  for (const WorldCommand::Kind kind :
       {noise, broadcast, queue_event, handle_event, set_key, change, remove, teleport, puppet, force}) {
    if (kind != teleport) recording.log.calls.push_back({.kind = kind});
    recording.log.calls.push_back({.kind = kind, .agent = 500, .row = 0});
  }
  for (const WorldCommand::Kind kind : {noise, set_key, change, force})
    recording.log.calls.push_back({.kind = kind, .amount = 5, .agent = 0, .row = 50'000});
  recording.log.calls.push_back({.kind = puppet, .position = Vec3(infinity), .agent = 0});
  recording.log.calls.push_back({.kind = puppet, .amount = std::nanf(""), .agent = 0});
  files.write("run.recording", game_recording_format.write(recording));
  EXPECT_TRUE(RecordingFile::read(files.path / "run.recording"));
}

}  // namespace
}  // namespace skulk
