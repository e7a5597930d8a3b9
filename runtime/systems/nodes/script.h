#pragma once

#include "runtime/systems/behaviour/node.h"

namespace skulk::nodes {

struct Script : NodeType {
  Script()
      : NodeType(NodeKind::action, {.tag = "Script",
                                    .icon = "script",
                                    .sentence = "{code}",
                                    .help = "Runs a script, and succeeds."}) {
    ending = Ending::success;
  }

  prop::Script code{
      this,
      "code",
      {.default_value = "count := 0", .required = true, .help = "Assignments, separated by semicolons."}};

  [[nodiscard]] Status tick(const Node& node) const override {
    std::ignore = node.value(code);
    return Status::success;
  }
};

struct ScriptCondition : NodeType {
  ScriptCondition()
      : NodeType(NodeKind::condition, {.tag = "ScriptCondition",
                                       .icon = "condition",
                                       .sentence = "{code}?",
                                       .help = "Succeeds if an expression is true, and fails if not."}) {}

  prop::Script code{this,
                    "code",
                    {.default_value = "true",
                     .required = true,
                     .help = "The expression to test, such as distance(self, 'gate') < 5."}};

  [[nodiscard]] Status tick(const Node& node) const override {
    return node.holds(code) ? Status::success : Status::failure;
  }
};

}  // namespace skulk::nodes
