#pragma once

#include "runtime/systems/behaviour/node.h"

namespace skulk::nodes {

struct Timer {
  Step ends;
  std::uint32_t is_set;
  SKULK_FIELDS(ends, is_set)
};

struct Timeout : NodeType {
  Timeout()
      : NodeType(NodeKind::decorator, {.tag = "Timeout",
                                       .icon = "clock",
                                       .sentence = "Give up after {msec}",
                                       .help = "Halts its child and fails, if that takes too long."}) {}

  prop::Integer msec{this,
                     "msec",
                     {.label = "Time",
                      .default_value = "5000",
                      .unit = "ms",
                      .min = 0,
                      .required = true,
                      .help = "How long the child may run before it is halted. Zero sets no limit."}};
  using Memory = Timer;

  [[nodiscard]] bool can_adopt() const override { return true; }

  [[nodiscard]] Status tick(const Node& node) const override {
    auto& timer = node.memory<Memory>();
    if (timer.is_set == 0) timer = {node[msec] == 0 ? ~Step{0} : node.after(node[msec]), 1};
    node.mark_running();
    if (node.context.now >= timer.ends && node.child(0).status() == Status::running)
      return node.finish(node.fail_because("Its time ran out."));
    const Status status = node.child(0).tick();
    return is_done(status) ? node.finish(status) : status;
  }
};

struct Delay : NodeType {
  Delay()
      : NodeType(NodeKind::decorator, {.tag = "Delay",
                                       .icon = "clock",
                                       .sentence = "After {delay_msec}",
                                       .help = "Waits, and then runs its child."}) {}

  prop::Integer msec{this,
                     "delay_msec",
                     {.label = "Time",
                      .default_value = "1000",
                      .unit = "ms",
                      .min = 0,
                      .required = true,
                      .help = "How long to wait."}};
  using Memory = Timer;

  [[nodiscard]] Status tick(const Node& node) const override {
    auto& timer = node.memory<Memory>();
    if (timer.is_set == 0) timer = {node.after(node[msec]), 1};
    node.mark_running();
    const Status status = node.context.now < timer.ends ? Status::running : node.child(0).tick();
    return is_done(status) ? node.finish(status) : status;
  }
};

struct Cooldown : NodeType {
  Cooldown()
      : NodeType(NodeKind::decorator,
                 {.tag = "Cooldown",
                  .icon = "clock",
                  .sentence = "Cooldown of {msec}",
                  .help = "Fails for a while after its child has finished or been halted."}) {}

  prop::Integer msec{this,
                     "msec",
                     {.label = "Time",
                      .default_value = "5000",
                      .unit = "ms",
                      .min = 0,
                      .required = true,
                      .help = "How long the child cannot run again."}};
  struct Memory {
    Step ready;
    SKULK_FIELDS(ready)
  };

  [[nodiscard]] bool can_adopt() const override { return true; }

  [[nodiscard]] Status tick(const Node& node) const override {
    if (node.context.now < node.memory<Memory>().ready)
      return node.fail_because("It is cooling down until {:.2f} s.", seconds_in(node.memory<Memory>().ready));
    const Status status = node.child(0).tick();
    if (is_done(status)) halt(node);
    return status;
  }

  void halt(const Node& node) const override {
    node.reset_children();
    node.memory<Memory>().ready = node.after(node[msec]);
  }
};

}  // namespace skulk::nodes
