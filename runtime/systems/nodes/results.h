#pragma once

#include "runtime/systems/behaviour/node.h"

namespace skulk::nodes {

/// A decorator that maps each of its child's results to another.
class Rewording : public NodeType {
 public:
  struct Results {
    Status for_success;
    Status for_failure;
    Status for_skip = Status::skipped;
  };

  Rewording(Results results, TypeFacts facts)
      : NodeType(NodeKind::decorator, std::move(facts)), results_(results) {
    if (results.for_success != Status::failure && results.for_failure != Status::failure)
      ending = Ending::success;
    if (results.for_success != Status::success && results.for_failure != Status::success)
      ending = Ending::failure;
  }

  [[nodiscard]] Status tick(const Node& node) const override {
    node.mark_running();
    const Status status = node.child(0).tick();
    if (status == Status::skipped) return results_.for_skip;
    return status == Status::running   ? status
           : status == Status::success ? results_.for_success
                                       : results_.for_failure;
  }

 private:
  Results results_;
};

struct Inverter : Rewording {
  Inverter()
      : Rewording({Status::failure, Status::success},
                  {.tag = "Inverter",
                   .icon = "invert",
                   .sentence = "Not",
                   .help = "Turns its child's success into failure, and failure into success."}) {}
};

struct ForceSuccess : Rewording {
  ForceSuccess()
      : Rewording({Status::success, Status::success},
                  {.tag = "ForceSuccess",
                   .icon = "check",
                   .sentence = "Succeed anyway",
                   .help = "Succeeds when its child is done, whatever the result."}) {}
};

struct ForceFailure : Rewording {
  ForceFailure()
      : Rewording({Status::failure, Status::failure},
                  {.tag = "ForceFailure",
                   .icon = "close",
                   .sentence = "Fail anyway",
                   .help = "Fails when its child is done, whatever the result."}) {}
};

struct KeepRunningUntilFailure : Rewording {
  KeepRunningUntilFailure()
      : Rewording({Status::running, Status::failure, Status::running},
                  {.tag = "KeepRunningUntilFailure",
                   .icon = "repeat",
                   .sentence = "Repeat until it fails",
                   .help = "Starts its child again at the think after each success."}) {}
};

struct AlwaysSuccess : NodeType {
  AlwaysSuccess()
      : NodeType(
            NodeKind::action,
            {.tag = "AlwaysSuccess", .icon = "check", .sentence = "Succeed", .help = "Succeeds at once."}) {
    ending = Ending::success;
  }
  [[nodiscard]] Status tick(const Node& /*node*/) const override { return Status::success; }
};

struct AlwaysFailure : NodeType {
  AlwaysFailure()
      : NodeType(NodeKind::action,
                 {.tag = "AlwaysFailure", .icon = "close", .sentence = "Fail", .help = "Fails at once."}) {
    ending = Ending::failure;
  }
  [[nodiscard]] Status tick(const Node& /*node*/) const override { return Status::failure; }
};

}  // namespace skulk::nodes
