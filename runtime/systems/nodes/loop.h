#pragma once

#include "core/base/text.h"
#include "runtime/systems/behaviour/keys.h"
#include "runtime/systems/behaviour/node.h"
#include "runtime/systems/nodes/gates.h"

namespace skulk::nodes {

class Loop : public NodeType {
 public:
  Loop(std::string_view tag, KeyType items)
      : NodeType(NodeKind::decorator,
                 {.tag = tag,
                  .icon = "repeat",
                  .sentence = "For each[ {value}] of {queue}",
                  .help = "Runs its child for each item of a list. Fails if the child fails."}),
        items_(items) {
    makes_texts = items == KeyType::text;
  }

  prop::Text queue{
      this,
      "queue",
      {.default_value = "1;2;3",
       .required = true,
       .help = "Items separated by semicolons. A key of the type list is used up; any other is copied."}};
  prop::Choice<Verdict> if_empty{this, "if_empty",
                                 verdict_facts("SUCCESS", "The result when no item is left.")};
  prop::Output value{this, "value", {.help = "The key that gets each item."}};

  struct Memory {
    Value source;
    ComputedText copy;  ///< Holds the source's characters if it is a temporary computed text.
    Index offset;
    std::uint32_t child_runs;
    SKULK_FIELDS(source, copy, offset, child_runs)
  };

  [[nodiscard]] Status tick(const Node& node) const override {
    if (node.status() == Status::idle) copy_queue(node);
    auto& memory = node.memory<Memory>();
    if (memory.child_runs == 0) {
      const std::optional<std::string_view> item = pop(node);
      if (!item) return status_of(node[if_empty]);
      node.write(value, item_value(node.context, *item));
    }
    node.mark_running();
    const Status status = node.child(0).tick();
    memory.child_runs = status == Status::running ? 1 : 0;
    return status == Status::failure ? Status::failure : Status::running;
  }

 private:
  void copy_queue(const Node& node) const {
    Value source = node.value_if_set(queue);
    if (source.kind == ValueKind::number || source.kind == ValueKind::vector ||
        source.kind == ValueKind::agent)
      source = node.context.fail(Fault::wrong_type);
    const bool is_passing = source.is_text_in(TextHome::worker);
    node.memory<Memory>() = {is_passing ? Value() : source,
                             is_passing ? node.context.worker.texts[source.index()] : ComputedText{}, 0, 0};
  }

  [[nodiscard]] std::optional<std::string_view> pop(const Node& node) const {
    auto& memory = node.memory<Memory>();
    const Index slot = node.slot(queue);
    Value* shared = slot != no_index && node.context.keys[slot].kind == ValueKind::list
                        ? &node.context.keys[slot]
                        : nullptr;
    const std::string_view own =
        memory.source.kind == ValueKind::text ? letters_of(node.context, memory.source) : memory.copy.view();
    const std::string_view rest = shared != nullptr ? letters_of(node.context, *shared)
                                                    : own.substr(std::min(memory.offset, size_of(own)));
    if (rest.empty()) return std::nullopt;
    const std::string_view item = rest.substr(0, rest.find(';'));
    const Index taken = std::min(size_of(item) + 1, size_of(rest));
    if (shared != nullptr) {
      *shared = Value::of_list(shared->index(), shared->list_offset() + taken);
    } else {
      memory.offset += taken;
    }
    return item;
  }

  [[nodiscard]] Value item_value(const AgentContext& context, std::string_view item) const {
    const Value text = make_text(context, items_ == KeyType::text ? item : trim(item));
    if (items_ == KeyType::text) return text;
    const double number = as_number(context, text);
    return items_ == KeyType::number ? Value::of_number(number) : Value::of_whole(std::trunc(number));
  }

  KeyType items_;
};

}  // namespace skulk::nodes
