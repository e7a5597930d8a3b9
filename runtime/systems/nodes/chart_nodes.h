#pragma once

#include "runtime/systems/behaviour/chart.h"
#include "runtime/systems/behaviour/keys.h"
#include "runtime/systems/behaviour/node.h"

namespace skulk::nodes {

struct RaiseEvent : NodeType {
  RaiseEvent()
      : NodeType(NodeKind::action,
                 {.tag = "RaiseEvent",
                  .icon = "event",
                  .sentence = "Raise {event}",
                  .help = "Gives the agent's chart an event, which it takes up once this tick is over."}) {
    ending = Ending::success;
  }

  prop::Event event{this, "event", {.required = true, .help = "The name of the event to raise."}};

  [[nodiscard]] Status tick(const Node& node) const override {
    const Value name = node.value(event);
    if (name.kind != ValueKind::text) node.context.fail(Fault::wrong_type);
    if (!node.context.faulted())
      raise_event(node.context, node.context.loaded_level.event_named(letters_of(node.context, name)));
    return Status::success;
  }
};

struct InState : NodeType {
  InState()
      : NodeType(NodeKind::condition, {.tag = "InState",
                                       .icon = "state",
                                       .sentence = "In {state}?",
                                       .help = "Succeeds if this state of the agent's chart is active."}) {}

  prop::State state{this, "state", {.required = true, .help = "The id of the state to test."}};

  [[nodiscard]] Status tick(const Node& node) const override {
    return as_truth(node.context, node.value(state)) ? Status::success : Status::failure;
  }
};

}  // namespace skulk::nodes
