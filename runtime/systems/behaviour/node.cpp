#include "runtime/systems/behaviour/node.h"

#include <cstring>

#include "runtime/systems/behaviour/keys.h"

namespace skulk {

std::optional<Status> Node::forced_result() const {
  for (const ForcedResult& forced : context.forced) {
    if (forced.agent == context.self && forced.node == index_) return forced.status;
  }
  return std::nullopt;
}

void Node::run_if_given(const prop::Script& script) const {
  if (has(script) && !context.faulted()) std::ignore = value(script);
}

std::optional<Status> Node::check_preconditions() const {
  const auto is = [&](bool wanted, const prop::Script& script) {
    return has(script) && holds(script) == wanted;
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
  Stopwatch* const stopwatch = context.worker.stopwatch;
  if (stopwatch == nullptr) [[likely]]
    return tick_untimed();
  const Index outer = stopwatch->enter_node(index_);
  const Status result = tick_untimed();
  stopwatch->switch_to(outer);
  return result;
}

Status Node::tick_untimed() const {
  if (context.faulted()) return Status::failure;
  const bool was_idle = status() == Status::idle;
  std::optional<Status> decided = context.mind.has_forced != 0 ? forced_result() : std::nullopt;
  if (!decided && def_.has_conditions != 0) decided = check_preconditions();
  Status result = decided.value_or(Status::failure);
  if (!decided && !context.faulted()) result = type_.tick(*this);
  if (def_.has_conditions != 0 && is_done(result)) {
    run_if_given(result == Status::success ? type_.on_success : type_.on_failure);
    run_if_given(type_.post);
  }
  if (context.faulted()) result = Status::failure;
  if (result != Status::skipped) context.statuses[index_] = result;
  if (type_.kind == NodeKind::decorator && is_done(child(0).status())) child(0).reset();
  context.report(index_, result, was_idle && result != Status::skipped);
  return result;
}

Status Node::tick_as_root() const {
  const Status result = tick();
  if (is_done(result)) reset();
  return result;
}

void Node::reset() const {
  if (status() == Status::running) {
    type_.halt(*this);
    if (def_.has_conditions != 0) run_if_given(type_.on_halted);
    context.report(index_, Status::idle);
  }
  context.statuses[index_] = Status::idle;
}

void Node::reset_children(Index from) const {
  for (Index position = from; position < child_count(); ++position) {
    Status& stored = context.statuses[def_.first_child + position];
    if (stored == Status::running) child(position).reset();
    stored = Status::idle;
  }
}

Status Node::finish(Status result) const {
  reset_children();
  clear_memory();
  return result;
}

Index Node::slot(const PropertyDecl& port) const {
  if (!has(port) || is_slot(port)) return compiled(port);
  const Op& op = context.loaded_level.definitions.code[compiled(port)];
  return op.code == OpCode::key ? op.a : no_index;
}

Value Node::value_if_set(const PropertyDecl& port) const {
  const bool is_unset =
      !has(port) || (slot(port) != no_index && context.keys[slot(port)].kind == ValueKind::unset);
  return is_unset ? Value() : value(port);
}

void Node::clear_memory() const {
  std::fill_n(context.memory + def_.memory, type_.memory().bytes, std::byte{0});
}

double Node::number(const PropertyDecl& port) const {
  const Value given = value(port);
  const std::vector<std::string_view>& choices = port.facts.choices;
  if (!choices.empty() && given.kind == ValueKind::text) {
    const auto found = std::ranges::find(choices, letters_of(context, given));
    if (found != choices.end()) return static_cast<double>(found - choices.begin());
  } else {
    const double number = as_number(context, given);
    const double min = choices.empty() ? std::max(port.facts.min, -max_magnitude) : 0;
    const double max =
        choices.empty() ? std::min(port.facts.max, max_magnitude) : static_cast<double>(choices.size() - 1);
    if (number >= min && number <= max) return number;
  }
  context.fail(Fault::out_of_range);
  return std::get<double>(port.parse_or_default(std::nullopt));
}

void Node::write(const prop::Output& port, Value value) const {
  if (has(port)) store(context, compiled(port), value);
}

void Node::remark_on(Value subject, std::string sentence) const {
  context.worker.reports.push_back({.agent = context.self,
                                    .logged = std::move(sentence),
                                    .kind = ReportKind::remark,
                                    .subject = index_,
                                    .value = subject});
}

void Node::give(const Order& order) const {
  if (context.is_controlled() && context.locomotion.user != index_) return;
  context.locomotion.order = order;
  context.locomotion.owner = index_;
  context.locomotion.outcome = Outcome::under_way;
  context.locomotion.corridor = {};
}

void Node::take_back_order() const {
  if (context.locomotion.owner != index_) return;
  give({});
  context.locomotion.owner = no_index;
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

}  // namespace skulk
