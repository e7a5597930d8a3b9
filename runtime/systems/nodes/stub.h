#pragma once

#include "runtime/systems/behaviour/node.h"

namespace skulk::nodes {

/// The letter for each Status in a dry run.
inline constexpr std::string_view status_letters = "IRSFK";

/// Stands in for a node in a dry run, as an action that takes time. No file names it: the compiler puts it
/// in.
struct Stub : NodeType {
  Stub() : NodeType(NodeKind::action, {.tag = "(stub)"}) {}

  /// A constant whose bytes are the statuses to cycle through.
  prop::Text results{this, "results", {}};
  /// All stubs for one node ID share this memory.
  struct Memory {
    Index next;
    SKULK_FIELDS(next)
  };

  [[nodiscard]] Status tick(const Node& node) const override {
    if (is_done(node.status())) return node.status();
    const std::string& cycle = node.context.loaded_level.definitions.texts[node.value(results).index()].text;
    Index& next = node.memory<Memory>().next;
    const auto status = static_cast<Status>(cycle[next]);
    if (++next == cycle.size()) next = 0;
    report(node, status);
    return status;
  }
  void halt(const Node& node) const override { report(node, Status::idle); }

 private:
  static void report(const Node& node, Status status) {
    if (node.context.worker.tracing)
      node.context.worker.reports.push_back(
          {.agent = node.context.self, .part = node.index(), .status = status, .is_stub = true});
  }
};

}  // namespace skulk::nodes
