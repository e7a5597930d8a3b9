#pragma once

#include "runtime/systems/behaviour/keys.h"
#include "runtime/systems/behaviour/node.h"

namespace skulk::nodes {

struct SetBlackboard : NodeType {
  SetBlackboard()
      : NodeType(NodeKind::action,
                 {.tag = "SetBlackboard",
                  .icon = "key",
                  .sentence = "Set {output_key} to {value}",
                  .help = "Writes a key. Fails if it is to copy a key that has no value."}) {}

  prop::Text value{this, "value", {.help = "A text, or a {key} to copy."}};
  prop::Key output_key{
      this,
      "output_key",
      {.label = "Key", .required = true, .writes = true, .help = "The key's name, without braces."}};

  [[nodiscard]] Status tick(const Node& node) const override {
    const Value given = node.has(value) ? node.value_if_set(value) : Value::of_text(empty_text);
    if (given.kind == ValueKind::unset) return Status::failure;
    store(node.context, node.slot(output_key), given);
    return Status::success;
  }
};

struct UnsetBlackboard : NodeType {
  UnsetBlackboard()
      : NodeType(NodeKind::action, {.tag = "UnsetBlackboard",
                                    .icon = "key",
                                    .sentence = "Forget {key}",
                                    .help = "Clears the value of one of this tree's own keys."}) {
    ending = Ending::success;
  }

  prop::Key key{this, "key", {.of = "own", .required = true, .help = "The key's name, without braces."}};

  [[nodiscard]] Status tick(const Node& node) const override {
    if (const Index slot = node.slot(key); slot != no_index) {
      node.context.keys[slot] = {};
      node.context.key_writes[slot] = 0;
    }
    return Status::success;
  }
};

/// Notices each write to a key, even of an equal value.
class Watcher : public NodeType {
 public:
  struct Memory {
    std::uint32_t writes_seen;
    std::uint32_t child_runs;
    SKULK_FIELDS(writes_seen, child_runs)
  };

  Watcher(NodeKind kind, Status without_update, TypeFacts facts)
      : NodeType(kind, std::move(facts)), without_update_(without_update) {}

  prop::Key entry{
      this, "entry", {.label = "Key", .of = "watched", .required = true, .help = "The key's name."}};

  [[nodiscard]] Status tick(const Node& node) const override {
    auto& memory = node.memory<Memory>();
    if (memory.child_runs == 0) {
      const std::uint32_t writes = node.context.key_writes[node.slot(entry)];
      if (writes == 0 || std::exchange(memory.writes_seen, writes) == writes) return without_update_;
    }
    const Status status = node.child_count() == 0 ? Status::success : node.child(0).tick();
    memory.child_runs = status == Status::running ? 1 : 0;
    return status;
  }

  void halt(const Node& node) const override {
    node.reset_children();
    node.memory<Memory>().child_runs = 0;
  }

 private:
  Status without_update_;
};

struct WasEntryUpdated : Watcher {
  WasEntryUpdated()
      : Watcher(NodeKind::action, Status::failure,
                {.tag = "WasEntryUpdated",
                 .icon = "key",
                 .sentence = "Was {entry} written?",
                 .help = "Succeeds if the key has been written since this node last looked."}) {}
};

struct SkipUnlessUpdated : Watcher {
  SkipUnlessUpdated()
      : Watcher(NodeKind::decorator, Status::skipped,
                {.tag = "SkipUnlessUpdated",
                 .icon = "key",
                 .sentence = "If {entry} was written",
                 .help = "Is skipped unless the key has been written since this node last looked."}) {}
};

struct WaitValueUpdate : Watcher {
  WaitValueUpdate()
      : Watcher(NodeKind::decorator, Status::running,
                {.tag = "WaitValueUpdate",
                 .icon = "key",
                 .sentence = "Once {entry} is written",
                 .help = "Waits until the key is written, and then runs its child."}) {}
};

}  // namespace skulk::nodes
