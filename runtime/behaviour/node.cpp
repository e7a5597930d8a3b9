#include "runtime/behaviour/node.h"

#include <cstring>

namespace skulk {

void Node::report(Status status) const {
  if (turn.worker.tracing) turn.worker.reports.push_back({turn.self, index_, status});
  if (turn.faulted() && turn.mind.fault_node == no_index) turn.mind.fault_node = index_;
}

void Node::run_if_given(const prop::Script& script) const {
  if (has(script) && !turn.faulted()) std::ignore = value(script);
}

std::optional<Status> Node::check_preconditions() const {
  const auto is = [&](bool wanted, const prop::Script& script) {
    return has(script) && as_truth(turn, value(script)) == wanted;
  };
  if (status() == Status::idle) {
    if (is(true, type_.failure_if)) return Status::failure;
    if (is(true, type_.success_if)) return Status::success;
    if (is(true, type_.skip_if)) return Status::skipped;
  }
  if (is_done(status()) || !is(false, type_.run_while)) return std::nullopt;
  reset();
  return Status::skipped;
}

Status Node::tick() const {
  if (turn.faulted()) return Status::failure;
  const std::optional<Status> decided = def_.has_conditions != 0 ? check_preconditions() : std::nullopt;
  Status result = decided.value_or(Status::failure);
  if (!decided && !turn.faulted()) result = type_.tick(*this);
  if (def_.has_conditions != 0 && is_done(result)) {
    run_if_given(result == Status::success ? type_.on_success : type_.on_failure);
    run_if_given(type_.post);
  }
  if (turn.faulted()) result = Status::failure;
  if (result != Status::skipped) turn.statuses[index_] = result;
  if (type_.kind == NodeKind::decorator && is_done(child(0).status())) child(0).reset();
  report(result);
  return result;
}

void Node::reset() const {
  if (status() == Status::running) {
    type_.halt(*this);
    if (def_.has_conditions != 0) run_if_given(type_.on_halted);
    report(Status::idle);
  }
  turn.statuses[index_] = Status::idle;
}

void Node::reset_children() const {
  for (Index position = 0; position < child_count(); ++position) child(position).reset();
}

void Node::clear_memory() const {
  std::fill_n(turn.memory + def_.memory, type_.memory_bytes(), std::byte{0});
}

double Node::number(const PropertyDecl& port) const {
  const Value given = value(port);
  const std::vector<std::string_view>& choices = port.facts.choices;
  if (!choices.empty() && given.kind == ValueKind::text) {
    const auto found = std::ranges::find(choices, turn.stage.definitions.texts[given.index()].text);
    if (found != choices.end()) return static_cast<double>(found - choices.begin());
  } else {
    const double number = as_number(turn, given);
    const double min = choices.empty() ? std::max(port.facts.min, -max_magnitude) : 0;
    const double max =
        choices.empty() ? std::min(port.facts.max, max_magnitude) : static_cast<double>(choices.size() - 1);
    if (number >= min && number <= max) return number;
  }
  turn.fail(Fault::out_of_range);
  return std::get<double>(port.parse_or_default(std::nullopt));
}

void Node::write(const prop::Output& port, Value value) const {
  if (has(port)) turn.keys[tree_.ports[def_.first_port + port.index]] = value;
}

void Node::give(const Order& order) const {
  turn.mover.order = order;
  turn.mover.owner = index_;
  turn.mover.outcome = Outcome::under_way;
  turn.mover.corridor = {};
}

void Node::take_back_order() const {
  if (turn.mover.owner != index_) return;
  give({});
  turn.mover.owner = no_index;
}

void NodeType::halt(const Node& node) const {
  node.reset_children();
  node.take_back_order();
  node.clear_memory();
}

Status ActionType::tick(const Node& node) const {
  if (is_done(node.status())) return node.status();
  const Status result = node.status() == Status::idle ? start(node) : resume(node);
  if (result != Status::running) {
    node.take_back_order();
    node.clear_memory();
  }
  return result;
}

void think(const Turn& turn) {
  turn.mind.woken = 0;
  if (turn.archetype.tree == no_index || turn.faulted()) return;
  const TreeDef& tree = turn.stage.definitions.trees[turn.archetype.tree];
  const Node root(turn, tree, 0);
  if (is_done(root.tick())) root.reset();
  if (!turn.faulted()) return;
  std::fill_n(turn.statuses, tree.nodes.size(), Status::idle);
  turn.mover = {};
  turn.emit(EventKind::fault, turn.mind.fault_node, static_cast<Index>(turn.mind.fault));
}

}  // namespace skulk
