#pragma once

#include <new>

#include <fmt/format.h>

#include "runtime/systems/behaviour/evaluate.h"
#include "runtime/systems/behaviour/node_type.h"

namespace skulk {

/// One node of one agent's tree, as its type's code sees it. The rules are those of BehaviorTree.CPP 4.
class Node {
 public:
  Node(const AgentContext& context, Index index)
      : context(context),
        index_(index),
        def_(context.brain.nodes[index]),
        type_(*context.loaded_level.node_types[def_.type]) {}

  /// Checks the preconditions, runs the type's code, runs the postconditions and stores the result.
  [[nodiscard]] Status tick() const;
  /// Like tick, but a finished tree starts again at its next tick.
  Status tick_as_root() const;
  /// Halts the node if it is running, and makes it idle.
  void reset() const;
  [[nodiscard]] bool interrupts() const { return type_.interrupts(*this); }
  [[nodiscard]] double weight() const { return type_.weight(*this); }

  /// The stored status. A skipped tick does not change it.
  [[nodiscard]] Status status() const { return context.statuses[index_]; }
  void mark(Status status) const { context.statuses[index_] = status; }
  void mark_running() const { mark(Status::running); }

  [[nodiscard]] Index index() const { return index_; }
  [[nodiscard]] Index child_count() const { return def_.child_count; }
  [[nodiscard]] Node child(Index position) const { return {context, def_.first_child + position}; }
  void reset_children(Index from = 0) const;
  /// Resets its children and clears its memory, and gives the result back.
  [[nodiscard]] Status finish(Status result) const;

  /// All zeros until the node writes to it. `Memory` is the struct that the node's type declares.
  template <class Memory>
  [[nodiscard]] Memory& memory() const {
    return context.memory_at<Memory>(def_.memory);
  }
  void clear_memory() const;

  /// Whether the port has a value or a default.
  [[nodiscard]] bool has(const PropertyDecl& port) const { return compiled(port) != no_index; }
  /// Evaluates a port, whether it holds a literal, a {key} or a script.
  [[nodiscard]] Value value(const PropertyDecl& port) const {
    return has(port) ? evaluate(context, compiled(port)) : context.fail(Fault::unset_key);
  }
  /// Like value, but an unset key does not fault.
  [[nodiscard]] Value value_if_set(const PropertyDecl& port) const;
  [[nodiscard]] bool holds(const prop::Script& condition) const {
    return as_truth(context, value(condition));
  }
  /// The key that a port names or refers to. no_index if it holds a literal.
  [[nodiscard]] Index slot(const PropertyDecl& port) const;
  /// The first step at which this much time has passed.
  [[nodiscard]] Step after(double milliseconds) const {
    return context.now + static_cast<Step>(std::ceil(milliseconds * steps_per_second / 1000));
  }
  /// A number, flag or choice, checked against the port's range.
  template <class T, PropertyKind Kind>
  [[nodiscard]] T operator[](const Property<T, Kind>& port) const {
    return static_cast<T>(static_cast<std::conditional_t<std::is_enum_v<T>, int, T>>(number(port)));
  }
  /// Writes to the key that an output port names, if it names one.
  void write(const prop::Output& port, Value value) const;

  /// Tells "why" the reason for a result, in a sentence. The words are put together only for that.
  template <class... Args>
  void remark(fmt::format_string<Args...> format, Args&&... args) const {
    if (context.is_witnessed()) [[unlikely]]
      remark_on({}, fmt::format(format, std::forward<Args>(args)...));
  }
  /// The same for a witnessed agent, with a value for the debugger: a place, or a row of a query.
  void remark_on(Value subject, std::string sentence) const;
  template <class... Args>
  [[nodiscard]] Status fail_because(fmt::format_string<Args...> format, Args&&... args) const {
    remark(format, std::forward<Args>(args)...);
    return Status::failure;
  }

  /// Gives the agent a movement order, replacing its current one.
  void give(const Order& order) const;
  [[nodiscard]] Outcome outcome() const {
    return context.locomotion.owner == index_ ? context.locomotion.outcome : Outcome::replaced;
  }
  /// Stops the body, unless another node has given an order since.
  void take_back_order() const;

  const AgentContext& context;

 private:
  [[nodiscard]] Index compiled(const PropertyDecl& port) const {
    return context.brain.ports[def_.first_port + port.index];
  }
  [[nodiscard]] Status tick_untimed() const;
  [[nodiscard]] double number(const PropertyDecl& port) const;
  [[nodiscard]] std::optional<Status> forced_result() const;
  [[nodiscard]] std::optional<Status> check_preconditions() const;
  void run_if_given(const prop::Script& script) const;

  Index index_;
  const NodeDef& def_;
  const NodeType& type_;
};

}  // namespace skulk
