#pragma once

#include "runtime/systems/behaviour/node.h"

namespace skulk::nodes {

/// A result that a port chooses.
enum class Verdict : std::uint8_t { running, success, failure, skipped };

inline PropertyFacts verdict_facts(std::string_view fallback, std::string_view help) {
  return {.default_value = fallback, .choices = {"RUNNING", "SUCCESS", "FAILURE", "SKIPPED"}, .help = help};
}
inline Status status_of(Verdict verdict) {
  return static_cast<Status>(static_cast<int>(verdict) + 1);
}

struct RunOnce : NodeType {
  RunOnce()
      : NodeType(NodeKind::decorator, {.tag = "RunOnce",
                                       .icon = "once",
                                       .sentence = "Only once",
                                       .help = "Runs its child until that is first done, and never again."}) {
  }

  prop::Flag then_skip{this,
                       "then_skip",
                       {.default_value = "true",
                        .help = "Whether the node is skipped once its child is done. When off, it gives the "
                                "child's result again."}};
  struct Memory {
    Status result;
    SKULK_FIELDS(result)
  };

  [[nodiscard]] Status tick(const Node& node) const override {
    Status& result = node.memory<Memory>().result;
    if (is_done(result)) return node[then_skip] ? Status::skipped : result;
    node.mark_running();
    return result = node.child(0).tick();
  }
  void halt(const Node& node) const override { node.reset_children(); }
};

struct Precondition : NodeType {
  Precondition()
      : NodeType(NodeKind::decorator, {.tag = "Precondition",
                                       .icon = "condition",
                                       .sentence = "If {if}[, else {else}]",
                                       .help = "Starts its child only if a condition holds, and does not "
                                               "look again until the child is done."}) {}

  prop::Script condition{this,
                         "if",
                         {.default_value = "true",
                          .required = true,
                          .help = "The condition that must hold for the child to start."}};
  prop::Choice<Verdict> otherwise{
      this, "else", verdict_facts("FAILURE", "The node's result if the condition does not hold.")};
  struct Memory {
    std::uint32_t latched;
    SKULK_FIELDS(latched)
  };

  [[nodiscard]] Status tick(const Node& node) const override {
    auto& memory = node.memory<Memory>();
    if (memory.latched == 0 && !node.holds(condition)) return status_of(node[otherwise]);
    const Status status = node.child(0).tick();
    memory.latched = is_done(status) ? 0 : 1;
    return status;
  }
  void halt(const Node& node) const override { node.reset_children(); }
};

struct SubTree : NodeType {
  SubTree()
      : NodeType(NodeKind::subtree,
                 {.tag = "SubTree",
                  .icon = "tree",
                  .sentence = "Run {ID}",
                  .help = "Runs another tree, which has a blackboard of its own. Its other attributes give "
                          "that tree's keys a value, or tie them to a {key} here."}) {}

  prop::Tree id{
      this,
      "ID",
      {.label = "Tree", .required = true, .help = "A tree in this file, or in one that it includes."}};
  prop::Flag autoremap{this,
                       "_autoremap",
                       {.label = "Share keys",
                        .default_value = "false",
                        .help = "Ties each of the subtree's keys to this tree's key of the same name, except "
                                "names that start with _."}};

  [[nodiscard]] Status tick(const Node& node) const override {
    node.mark_running();
    const Status status = node.child(0).tick();
    return is_done(status) ? node.finish(status) : status;
  }
};

}  // namespace skulk::nodes
