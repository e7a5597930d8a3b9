#include <benchmark/benchmark.h>
#include <nlohmann/json.hpp>

#ifdef SKULK_HAS_BTCPP
#include <behaviortree_cpp/bt_factory.h>
#endif

#include "editors/compiler/project/project_files.h"
#include "editors/model/chart/chart_layout.h"
#include "editors/model/tree/tree_controller.h"
#include "editors/model/workbench/workbench.h"
#include "runtime/systems/behaviour/think.h"
#include "runtime/world/load_level.h"
#include "tests/bench/allocations.h"
#include "tests/bench/town.h"
#include "tests/support/scratch_folder.h"

namespace skulk {
namespace {

constexpr int instances = 1000;
constexpr int rounds = 400;

struct TickCost {
  double nanoseconds = 0;
  double bytes = 0;
  std::size_t allocations = 0;
};

/// `make` builds the instances, and gives a function that ticks each of them once.
template <class Make>
TickCost cost_of(const Make& make) {
  const std::size_t heap = heap_bytes();
  const auto tick_all = make();
  TickCost cost{.bytes = static_cast<double>(heap_bytes() - heap) / instances, .allocations = allocations()};
  cost.nanoseconds = 1e9 / (instances * rounds) * seconds_for([&] {
                       for (int round = 0; round < rounds; ++round) tick_all();
                     });
  cost.allocations = allocations() - cost.allocations;
  return cost;
}

/// Its bytes are those of whole agents, bodies and all.
TickCost skulk_cost(const std::string& xml, const Stubs& stubs) {
  const ScratchFolder folder;
  folder.write("tree.xml", xml);
  const NodeLibrary library;
  Project project(folder.path, library.declarations());
  const Handle tree = main_tree(project, project.open("tree.xml", DocumentKind::tree).root()).value();
  Report report(project);
  Definitions definitions = DryRun::create(report, BrainRecipe::of_graph(project, tree), stubs, library)
                                ->session.world()
                                .definitions();
  definitions.actors.resize(instances);
  const auto loaded_level = load_level(std::move(definitions), library).value();
  const SpatialIndex nobody;
  Worker worker(*loaded_level, nobody);
  return cost_of([&] {
    return [&, state = std::make_shared<State>(World(loaded_level, 1).state())] {
      for (Index agent = 0; agent < instances; ++agent)
        think(AgentContext(*loaded_level, *state, agent, worker), 0);
    };
  });
}

#ifdef SKULK_HAS_BTCPP
class PeerStub final : public BT::StatefulActionNode {
 public:
  PeerStub(const std::string& name, const BT::NodeConfig& config, const std::vector<Status>* results)
      : StatefulActionNode(name, config), results_(*results) {}
  static BT::PortsList providedPorts() { return {}; }
  BT::NodeStatus onStart() override {
    return static_cast<BT::NodeStatus>(results_[next_++ % results_.size()]);
  }
  BT::NodeStatus onRunning() override { return onStart(); }
  void onHalted() override {}

 private:
  const std::vector<Status>& results_;
  std::size_t next_ = 0;
};

TickCost peer_cost(const std::string& xml, const Stubs& stubs) {
  BT::BehaviorTreeFactory factory;
  for (const auto& [id, results] : stubs) factory.registerNodeType<PeerStub>(id, &results);
  factory.registerBehaviorTreeFromText(xml);
  return cost_of([&] {
    auto trees = std::make_shared<std::vector<BT::Tree>>();
    for (int i = 0; i < instances; ++i) trees->push_back(factory.createTree("Main"));
    return [trees] {
      for (BT::Tree& tree : *trees) tree.tickExactlyOnce();
    };
  });
}
#endif

void tick_1000_guards(benchmark::State& state) {
  const char* data = std::getenv("SKULK_TEST_DATA");
  if (data == nullptr) return state.SkipWithError("SKULK_TEST_DATA is not set");
  const auto guard = nlohmann::json::parse(read_file(Path(data) / "trees/guard-benchmark.json").value());
  Stubs stubs;
  for (const auto& stub : guard["stubs"].items())
    stubs[stub.key()] = parse_stub(std::string(stub.value())).value();
  while (state.KeepRunning()) {
    const TickCost ours = skulk_cost(guard["xml"], stubs);
    state.SetIterationTime(ours.nanoseconds / 1e9);
    state.counters["bytes"] = ours.bytes;
    state.counters["allocations"] = static_cast<double>(ours.allocations);
#ifdef SKULK_HAS_BTCPP
    const TickCost peer = peer_cost(guard["xml"], stubs);
    state.counters["btcpp_ns"] = peer.nanoseconds;
    state.counters["btcpp_bytes"] = peer.bytes;
    state.counters["times_faster"] = peer.nanoseconds / ours.nanoseconds;
    state.counters["times_smaller"] = peer.bytes / ours.bytes;
#endif
  }
}
BENCHMARK(tick_1000_guards)->UseManualTime()->Iterations(1);

/// An uneven tree of about this many nodes.
std::string random_nodes(std::int64_t count, Random& random) {
  if (count <= 1)
    return random.below(2) == 0 ? "<MoveTo target='hut' pace='1.5'/>\n"
                                : "<ScriptCondition code='time() > 3'/>\n";
  if (random.below(5) == 0) return "<When if='time() > 1'>\n" + random_nodes(count - 1, random) + "</When>\n";
  std::string text = "<Fallback>\n";
  for (std::int64_t left = count - 1; left > 0;) {
    const std::int64_t share =
        std::min<std::int64_t>(left, 1 + static_cast<std::int64_t>(random.below(count / 2 + 1)));
    text += random_nodes(share, random);
    left -= share;
  }
  return text + "</Fallback>\n";
}

struct LargeTree : ScratchFolder {
  explicit LargeTree(std::int64_t nodes) {
    Random random;
    expect(create_project(path, StartingLevel::patrol).has_value(), "the starter content is there");
    write("behaviours/guard.xml", "<root BTCPP_format='4'><BehaviorTree ID='Main'>\n" +
                                      random_nodes(nodes, random) + "</BehaviorTree></root>");
    bench.emplace(path).bakes_automatically = false;
    tree = main_tree(bench->project, bench->project.document("behaviours/guard.xml")->root()).value();
  }
  std::optional<Workbench> bench;
  Handle tree = Handle::none;
};

void lay_out_tree(benchmark::State& state) {
  const LargeTree large(state.range(0));
  while (state.KeepRunning()) benchmark::DoNotOptimize(TreeLayout(large.bench->project, large.tree).bounds());
  state.SetComplexityN(state.range(0));
}
BENCHMARK(lay_out_tree)->Arg(200)->Arg(2000)->Arg(20'000)->Complexity()->Unit(benchmark::kMillisecond);

/// The transaction, the layout, and the check of the whole project.
void add_a_node_among_2000(benchmark::State& state) {
  LargeTree large(2000);
  Workbench& bench = *large.bench;
  TreeController controller(bench.project, bench.history, bench.selection, large.tree);
  while (state.KeepRunning()) {
    controller.add(*bench.library.find("Wander"));
    bench.poll();
  }
}
BENCHMARK(add_a_node_among_2000)->Iterations(20)->Unit(benchmark::kMillisecond);

/// States in groups of ten, each with two transitions.
void lay_out_chart(benchmark::State& state) {
  Random random;
  std::string text = "<scxml>";
  for (std::int64_t i = 0; i < state.range(0); ++i) {
    text += fmt::format(
        "{}<state id='s{}'><transition event='near' target='s{}'/><transition event='far' "
        "target='s{}'/></state>{}",
        i % 10 == 0 ? "<state>" : "", i, i / 10 * 10 + random.below(10),
        i % 5 == 0 ? random.below(state.range(0)) : i / 10 * 10 + random.below(10),
        i % 10 == 9 ? "</state>" : "");
  }
  const ScratchFolder folder;
  folder.write("c.scxml", text + "</scxml>");
  Project project(folder.path, {});
  const Handle chart = project.open("c.scxml", DocumentKind::chart).root();
  while (state.KeepRunning()) benchmark::DoNotOptimize(ChartLayout(project, chart).bounds());
}
BENCHMARK(lay_out_chart)->Arg(30)->Arg(100)->Arg(500)->Unit(benchmark::kMillisecond);

}  // namespace
}  // namespace skulk
