#pragma once

#include <fmt/ranges.h>

#include "runtime/systems/behaviour/function_parts.h"
#include "runtime/systems/behaviour/node.h"
#include "runtime/systems/gameplay/claims.h"

namespace skulk::nodes {

/// Tracks a node's claim from request to release. Plain data, for the node's memory.
struct Ticket {
  std::uint32_t has_asked;
  SKULK_FIELDS(has_asked)

  /// Requests the claim on the first call. Returns running until it is granted (success) or refused
  /// (failure).
  Status pursue(const Node& node, const Resource& resource, Index slots, Vec3 place) {
    const AgentContext& context = node.context;
    if (std::exchange(has_asked, 1) == 0) {
      context.request(skulk::Claim{context.self, context.first_part + node.index(), resource, slots,
                                   glm::distance(context.body().position, place)});
      return Status::running;
    }
    const skulk::Claim* claim = claim_of(context.world(), context.self, context.first_part + node.index());
    if (claim == nullptr && context.is_witnessed()) name_holders(node, resource, slots);
    return claim == nullptr ? Status::failure : claim->is_granted != 0 ? Status::success : Status::running;
  }

  static void name_holders(const Node& node, const Resource& resource, Index slots) {
    std::vector<std::string> holders;
    for (const skulk::Claim& other : node.context.world().claims) {
      if (other.resource == resource && other.is_granted != 0)
        holders.push_back(witnessed_name(node.context, other.agent));
    }
    if (slots == 0) return node.remark("It has 0 slots, so nobody can hold it.");
    if (holders.empty()) return node.remark("No slot was free when it asked.");
    node.remark("It has {}, held by {}.", counted(slots, "slot"), fmt::join(holders, " and "));
  }

  void give_up(const Node& node) const {
    if (has_asked != 0) node.context.request(ask::Release{node.context.first_part + node.index()});
  }
};

struct Claim : NodeType {
  Claim()
      : NodeType(NodeKind::decorator,
                 {.tag = "Claim",
                  .icon = "claim",
                  .sentence = "Claim {what}[ on {on}][, one of {slots}]",
                  .help = "Runs its child while it holds one of a limited number of slots, and fails if none "
                          "is free. Of those who ask together, the nearest get them."}) {
    needs_level = true;
  }

  prop::Text what{this, "what", {.required = true, .help = "The claim's name, such as attack."}};
  prop::Place on{
      this, "on", {.help = "The agent or object that has the slots. Without one, the squad has them."}};
  prop::Integer slots{
      this,
      "slots",
      {.default_value = "1", .min = 0, .max = 10'000, .help = "How many agents may hold the claim at once."}};

  struct Memory {
    Ticket ticket;
    std::uint32_t holds;
    SKULK_FIELDS(ticket, holds)
  };

  [[nodiscard]] Status tick(const Node& node) const override {
    auto& memory = node.memory<Memory>();
    node.mark_running();
    Status status = memory.holds != 0 ? Status::success : ask_for_slot(node, memory.ticket);
    if (status == Status::success) {
      memory.holds = 1;
      status = node.child(0).tick();
    }
    if (status == Status::running) return status;
    memory.ticket.give_up(node);
    return node.finish(status);
  }

  void halt(const Node& node) const override {
    node.memory<Memory>().ticket.give_up(node);
    NodeType::halt(node);
  }

 private:
  [[nodiscard]] Status ask_for_slot(const Node& node, Ticket& ticket) const {
    const AgentContext& context = node.context;
    Resource resource{as_known_text(context, node.value(what)), no_index, context.archetype.traits.squad};
    const Value holder = node.has(on) ? node.value(on) : Value::of_agent(context.self);
    if (node.has(on)) resource.agent = as_agent(context, holder);
    if (node.has(on))
      resource.object = resource.agent == no_index ? as_known_text(context, holder) : no_index;
    return ticket.pursue(node, resource, static_cast<Index>(node[slots]), as_spot(context, holder));
  }
};

}  // namespace skulk::nodes
