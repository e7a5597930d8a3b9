#include "runtime/pack/validator.h"

namespace skulk::validation {
namespace {

void validate_nesting(const Validator& check, const ChartDef& chart) {
  constexpr std::size_t deepest = 1000;
  const StateDef& top = chart.states.front();
  check.require(top.kind == StateKind::compound && top.parent == no_index && top.end == chart.states.size());
  std::vector<Index> open{0};
  for (Index index = 1; index < chart.states.size(); ++index) {
    const StateDef& state = chart.states[index];
    while (chart.states[open.back()].end == index) open.pop_back();
    check.require(state.parent == open.back() && state.end > index &&
                  state.end <= chart.states[state.parent].end && open.size() < deepest);
    check.require((state.end == index + 1) == (state.is_leaf() || state.is_history()));
    open.push_back(index);
  }
}

/// Each leads further in, so entering comes to an end.
void validate_initial(const Validator& check, const ChartDef& chart, Index index) {
  const StateDef& state = chart.states[index];
  const Index outer = state.is_history() ? state.parent.index : index;
  check.index(state.initial, chart.transitions);
  check.require(!chart.transitions[state.initial].targets.empty());
  for (const Index target : chart.transitions[state.initial].targets) {
    check.require(chart.is_below(target, outer));
    check.require(!state.is_history() || !chart.states[target].is_history() ||
                  chart.states[target].parent != outer);
  }
}

}  // namespace

void validate_chart(const Definitions& definitions, const ChartDef& chart) {
  const Validator check{definitions, "a chart"};
  if (chart.states.empty()) return;
  validate_nesting(check, chart);
  check.require(chart.most_pending <= ChartMemory::usual_most_pending);
  for (const TransitionDef& transition : chart.transitions) {
    for (const Index target : transition.targets) check.require(chart.is_below(target, 0));
  }
  for (Index index = 0; index < chart.states.size(); ++index) {
    const StateDef& state = chart.states[index];
    check.run(state.first_transition, state.transition_count, chart.transitions);
    if (state.is_history() || state.kind == StateKind::compound) validate_initial(check, chart, index);
  }
}

}  // namespace skulk::validation
