#pragma once

#include <deque>

#include "core/base/text.h"
#include "runtime/systems/behaviour/keys.h"
#include "runtime/systems/behaviour/node.h"

namespace skulk::nodes {

class Switch : public NodeType {
 public:
  /// `count` is the number of cases, from two to six.
  explicit Switch(std::size_t count)
      : NodeType(
            NodeKind::control,
            {.tag = tags.at(count - 2),
             .icon = "branch",
             .sentence = "Switch on {variable}",
             .help =
                 "At every think, runs the child of the first case that matches, or else its last child."}) {
    arity = {count + 1, count + 1};
    for (std::size_t i = 0; i < count; ++i)
      cases_.emplace_back(this, case_names.at(i),
                          PropertyFacts{.help = "The value that chooses this child."});
  }

  prop::Text variable{
      this, "variable", {.help = "The value that is compared with each case, such as {mood}."}};

  struct Memory {
    Ref<row::ChildOrEnd> running;  ///< The running child's position plus one, or zero for none.
    SKULK_FIELDS(running)
  };

  [[nodiscard]] Status tick(const Node& node) const override {
    const Value value = node.value_if_set(variable);
    Index chosen = 0;
    while (chosen < cases_.size() && !match(node.context, value, node.value_if_set(cases_[chosen]))) ++chosen;
    Index& running = node.memory<Memory>().running.index;
    if (running != 0 && running != chosen + 1) node.child(running - 1).reset();
    const Status status = node.child(chosen).tick();
    running = status == Status::running ? chosen + 1 : 0;
    return is_done(status) ? node.finish(status) : status;
  }

  [[nodiscard]] std::string_view role_of(std::size_t child, std::size_t /*children*/) const override {
    return child < cases_.size() ? case_names.at(child) : "otherwise";
  }

 private:
  static bool match(const AgentContext& context, Value a, Value b) {
    if (a.kind == ValueKind::text && b.kind == ValueKind::text &&
        letters_of(context, a) == letters_of(context, b))
      return true;
    const auto number = [&](Value value) {
      if (value.kind == ValueKind::text) return parse_number(letters_of(context, value));
      return number_in(context, value);
    };
    return number(a) && number(b) && std::abs(*number(a) - *number(b)) <= 0x1p-23;
  }

  static constexpr std::array<std::string_view, 5> tags{"Switch2", "Switch3", "Switch4", "Switch5",
                                                        "Switch6"};
  static constexpr std::array<std::string_view, 6> case_names{"case_1", "case_2", "case_3",
                                                              "case_4", "case_5", "case_6"};
  std::deque<prop::Text> cases_;
};

}  // namespace skulk::nodes
