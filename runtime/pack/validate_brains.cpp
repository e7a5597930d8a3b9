#include "runtime/pack/validate.h"
#include "runtime/pack/validator.h"
#include "runtime/systems/behaviour/brain_memory.h"
#include "runtime/systems/nodes/hosted.h"

namespace skulk::validation {
namespace {

/// What an expression needs of the brain that runs it.
struct Needs {
  bool is_sound = true;
  std::uint64_t keys = 0;
  std::uint64_t states = 0;
  std::uint64_t depth = 1;
  std::uint64_t operations = 1;
};

/// By operation. The code of an archetype that does not suit the level may be unsound, and is never run.
class CodeNeeds {
 public:
  explicit CodeNeeds(const Definitions& definitions) : definitions_(definitions) {
    for (const Op& op : definitions.code) needs_.push_back(needs_of(op));
  }

  [[nodiscard]] bool suits(Index op, const BrainDef& brain) const {
    return op == no_index ||
           (op < needs_.size() && needs_[op].is_sound && definitions_.code[op].code != OpCode::link &&
            needs_[op].keys <= brain.keys.size() && needs_[op].states <= brain.chart.states.size());
  }

 private:
  /// Operands come before their operation, so nothing can lead back to itself.
  void include(Needs& sum, Index operand, bool is_link = false) const {
    if (operand >= needs_.size() || (definitions_.code[operand].code == OpCode::link) != is_link) {
      sum.is_sound = false;
      return;
    }
    const Needs& own = needs_[operand];
    sum = {sum.is_sound && own.is_sound, std::max(sum.keys, own.keys), std::max(sum.states, own.states),
           std::max(sum.depth, own.depth + 1), sum.operations + own.operations};
  }

  [[nodiscard]] Needs needs_of(const Op& op) const {
    // Beyond what the longest script can reach.
    constexpr std::uint64_t deepest = 5000;
    using enum OpCode;
    Needs sum;
    const auto operands = [&](std::initializer_list<Index> all) {
      for (const Index each : all) include(sum, each);
    };
    switch (op.code) {
      case constant: sum.is_sound = op.a < definitions_.constants.size(); break;
      case self: break;
      case assign:
      case initialise: operands({op.b}); [[fallthrough]];
      case key: sum.keys = std::max(sum.keys, std::uint64_t{op.a} + 1); break;
      case in_state: sum.states = op.a == no_index ? 0 : op.a + 1; break;
      case choose: operands({op.a, op.b, op.c}); break;
      case call:
        sum.is_sound = op.a < definitions_.functions.size();
        for (const Index argument : {op.b, op.c, op.d}) {
          if (argument != no_index) include(sum, argument);
        }
        break;
      case component: sum.is_sound = op.b < 3; [[fallthrough]];
      case negate:
      case logical_not:
      case bit_not: operands({op.a}); break;
      case compare:
        operands({op.a});
        include(sum, op.b, true);
        break;
      case link:
        sum.is_sound = op.a <= static_cast<Index>(Relation::at_least);
        operands({op.b});
        if (op.c != no_index) include(sum, op.c, true);
        break;
      default: operands({op.a, op.b});
    }
    sum.is_sound = sum.is_sound && sum.depth <= deepest && sum.operations <= 2 * definitions_.code.size();
    return sum;
  }

  const Definitions& definitions_;
  std::vector<Needs> needs_;
};

class BrainValidator {
 public:
  BrainValidator(const Definitions& definitions, std::span<const NodeType* const> types,
                 const CodeNeeds& code, const BrainDef& brain)
      : types_(types),
        code_(code),
        brain_(brain),
        check_{definitions, "a brain"},
        depths_(brain.nodes.size()) {}

  void validate() {
    check_.require(std::ranges::is_sorted(brain_.host_nodes, {}, &HostNodeDef::node) &&
                   brain_.text_count <= max_computed_texts);
    for (Index node = 0; node < brain_.nodes.size(); ++node) validate_node(node);
    for (const NodeQuery& each : brain_.queries) validate_query(each.query);
    validate_chart(check_.definitions, brain_.chart);
    if (!brain_.chart.states.empty()) tie_chart();
    validate_memory();
  }

  void validate_query(const QueryDef& query) const {
    for (const QueryStep& step : query.steps) {
      for (const Index op : step.code()) code(op);
      const bool has_script = step.kind == QueryStepKind::test ||
                              (step.kind == QueryStepKind::score && step.measure == QueryMeasure::script);
      check_.require((!has_script || step.script != no_index) &&
                     (step.origin != QueryOrigin::expression || step.origin_code != no_index));
    }
  }

 private:
  void code(Index op) const { check_.require(code_.suits(op, brain_)); }

  void validate_node(Index index) {
    // Subtrees as deep as a brain may be, and then a file's own nesting.
    constexpr Index deepest = 2000;
    const NodeDef& node = brain_.nodes[index];
    const NodeType* type = types_[node.type];
    const Arity arity = type->kind == NodeKind::subtree ? Arity{1, 1} : type->arity;
    check_.require(node.child_count >= arity.least && node.child_count <= arity.most &&
                   depths_[index] < deepest);
    if (node.child_count > 0) check_.run(node.first_child, node.child_count, brain_.nodes);
    for (Index child = node.first_child; child - node.first_child < node.child_count; ++child)
      check_.require(child > index && std::exchange(depths_[child], depths_[index] + 1) == 0);

    check_.run(node.first_port, size_of(type->properties()), brain_.ports);
    for (const PropertyDecl* port : type->properties()) {
      const Index compiled = brain_.ports[node.first_port + port->index];
      is_slot(*port) ? check_.optional(compiled, brain_.keys) : code(compiled);
      if (port->kind == PropertyKind::key && port->facts.of != "own") check_.index(compiled, brain_.keys);
    }
    if (dynamic_cast<const nodes::Hosted*>(type) == nullptr) return;
    check_.require(brain_.host_node(index) != nullptr);
    for (const HostPortDef& port : brain_.host_node(index)->ports) code(port.input);
  }

  void tie_chart() {
    const ChartDef& chart = brain_.chart;
    for (const StateDef& state : chart.states) {
      code(state.on_entry);
      code(state.on_exit);
    }
    for (const TransitionDef& transition : chart.transitions) {
      code(transition.condition);
      code(transition.action);
    }
  }

  /// Its parts' memories must lie side by side, or one could forge another's indices.
  void validate_memory() {
    std::vector<std::pair<Index, std::uint64_t>> places;
    for_each_region(brain_, types_, [&](Index offset, auto regions) {
      places.emplace_back(offset, 0);
      for (const MemoryRegion& region : regions) places.back().second += region.type.bytes * region.count;
    });
    std::ranges::sort(places);
    std::uint64_t end = 0;
    for (const auto& [offset, size] : places) {
      check_.require(offset == end);
      end += aligned_size(size);
    }
    check_.require(end == brain_.memory_bytes);
  }

  std::span<const NodeType* const> types_;
  const CodeNeeds& code_;
  const BrainDef& brain_;
  Validator check_;
  std::vector<Index> depths_;  ///< By node. Zero until it has a parent.
};

}  // namespace

void validate_brains(const Definitions& definitions, std::span<const NodeType* const> types,
                     const NodeType& stub) {
  const CodeNeeds code(definitions);
  for (const QueryDef& query : definitions.rules.queries)
    BrainValidator(definitions, types, code, BrainDef()).validate_query(query);
  for (const BrainDef& brain : definitions.brains) {
    Validator{definitions, "a brain"}.require(
        std::ranges::none_of(brain.nodes, [&](const NodeDef& node) { return types[node.type] == &stub; }));
    BrainValidator(definitions, types, code, brain).validate();
  }
}

}  // namespace skulk::validation

bool skulk::can_run(const Definitions& definitions, const BrainDef& brain, std::span<const Index> ops) {
  const validation::CodeNeeds code(definitions);
  return std::ranges::all_of(ops, [&](Index op) { return code.suits(op, brain); });
}
