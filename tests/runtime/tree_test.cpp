#include <fstream>

#include <nlohmann/json.hpp>

#include "runtime/behaviour/node.h"
#include "tests/support/level_fixture.h"

namespace skulk {
namespace {

/// Returns its letters in a cycle, and logs each tick and halt.
class Stub : public NodeType {
 public:
  Stub(std::string_view tag, std::string letters, std::string& log)
      : NodeType(NodeKind::action, {.tag = tag}), letters_(std::move(letters)), log_(log) {}
  [[nodiscard]] Status tick(const Node& /*node*/) const override {
    const char letter = letters_[ticks_++ % letters_.size()];
    log_ += fmt::format(" {}:{}", facts.tag, letter);
    return static_cast<Status>(std::string_view("IRSFK").find(letter));
  }
  void halt(const Node& /*node*/) const override { log_ += fmt::format(" {}:halt", facts.tag); }

 private:
  std::string letters_;
  std::string& log_;
  mutable std::size_t ticks_ = 0;
};

struct RootListener : TraceSink {
  void on_step(const State& /*state*/, std::span<const BrainReport> reports) override {
    for (const BrainReport& report : reports) {
      if (report.node == 0) status = "IRSFK"[static_cast<int>(report.status)];
    }
  }
  char status = 0;
};

using Stubs = std::map<std::string, std::string>;

/// A line for each tick: the root's status, then the stubs'. Empty if the tree has nodes that Skulk lacks.
std::vector<std::string> ticks_of(const std::string& xml, const Stubs& stubs, std::size_t count) {
  std::string log;
  NodeLibrary library;
  for (const auto& [tag, letters] : stubs) library.add<Stub>(tag, letters, log);
  const ScratchProject files;
  files.write(guard_tree, xml);
  Project project(files.path, library.declarations());
  project.open_all();
  Report report(project);
  CompiledLevel compiled = compile_level(report, project.document(main_level)->root(), library);
  if (as_text(report.diagnostics).find("does not know this node") != std::string::npos) return {};
  EXPECT_EQ(as_text(report.diagnostics), "") << xml;

  compiled.definitions.navmeshes.emplace_back();
  World world(Stage::create(std::move(compiled.definitions), library).value(), 1);
  ParallelFor one_thread;
  RootListener root;
  std::vector<std::string> lines;
  while (lines.size() < count && world.state().step < 1000) {
    world.step(one_thread, &root);
    if (root.status != 0) lines.push_back(std::exchange(root.status, 0) + std::exchange(log, ""));
  }
  return lines;
}

std::vector<std::string> ticks_under_root(std::string_view nodes, const Stubs& stubs, std::size_t count) {
  return ticks_of(fmt::format("<root><BehaviorTree>{}</BehaviorTree></root>", nodes), stubs, count);
}

TEST(Tree, ASequenceResumesAtItsRunningChild) {
  EXPECT_THAT(ticks_under_root("<Sequence><A/><B/></Sequence>", {{"A", "S"}, {"B", "RF"}}, 3),
              ElementsAre("R A:S B:R", "F B:F", "R A:S B:R"));
}

TEST(Tree, AFallbackStopsAtTheFirstSuccess) {
  EXPECT_THAT(
      ticks_under_root("<Fallback><A/><Inverter><B/></Inverter></Fallback>", {{"A", "SFF"}, {"B", "FS"}}, 3),
      ElementsAre("S A:S", "S A:F B:F", "F A:F B:S"));
}

TEST(Tree, ReactiveNodesCheckAgainAndHalt) {
  EXPECT_THAT(ticks_under_root("<ReactiveSequence><A/><B/></ReactiveSequence>", {{"A", "SF"}, {"B", "R"}}, 2),
              ElementsAre("R A:S B:R", "F A:F B:halt"));
  EXPECT_THAT(ticks_under_root("<ReactiveFallback><A/><B/></ReactiveFallback>", {{"A", "FR"}, {"B", "R"}}, 2),
              ElementsAre("R A:F B:R", "R A:R B:halt"));
}

TEST(Tree, RepeatCountsSuccesses) {
  EXPECT_THAT(ticks_under_root("<Repeat num_cycles='3'><A/></Repeat>", {{"A", "S"}}, 3),
              ElementsAre("R A:S", "R A:S", "S A:S"));
}

TEST(Tree, SleepTakesSimulatedTime) {
  EXPECT_THAT(ticks_under_root("<Sleep msec='200'/>", {}, 3), ElementsAre("R", "R", "S"));
}

TEST(Tree, TicksAsBehaviorTreeCppDoes) {
  SKIP_WITHOUT_TEST_DATA();
  std::ifstream recordings(test_data("trees/ticks.jsonl"));
  int compared = 0;
  for (std::string line; std::getline(recordings, line);) {
    const auto recording = nlohmann::json::parse(line);
    const std::vector<std::string> expected = recording["ticks"];
    const std::vector<std::string> actual = ticks_of(recording["xml"], recording["stubs"], expected.size());
    if (actual.empty()) continue;
    EXPECT_EQ(actual, expected) << recording["xml"];
    ++compared;
  }
  EXPECT_GE(compared, 10);
}

}  // namespace
}  // namespace skulk
