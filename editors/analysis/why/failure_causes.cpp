#include "editors/analysis/why/explainer.h"
#include "editors/compiler/brains/query_compiler.h"
#include "runtime/systems/nodes/choice.h"

namespace skulk {

namespace {

/// The script of a Weight, or no_index for any other node.
Index weight_op(const Moment& moment, Index node) {
  const auto* type = dynamic_cast<const nodes::Weight*>(&moment.type_of(node));
  return type == nullptr ? no_index
                         : moment.brain().ports[moment.brain().nodes[node].first_port + type->value.index];
}

/// False for the nodes whose job is to fail most of the time.
bool is_meant_to_succeed(const NodeType& type) {
  constexpr std::array<std::string_view, 4> gates{"AlwaysFailure", "Cooldown", "Pressed", "Timeout"};
  return type.kind != NodeKind::condition && std::ranges::count(gates, type.facts.tag) == 0;
}

}  // namespace

bool Explainer::add_remark(Cause& cause, const Moment& then, Index node) {
  const auto place = then.find(ReportKind::remark, node);
  if (!place) return false;
  const BrainReport& remark = then.notes[*place];
  std::string words = remark.logged;
  words.front() = lower_case(words.substr(0, 1)).front();
  cause.text.back() = ':';
  cause.text += ' ' + words;
  const NodeType& type = then.type_of(node);
  cause.blame = type.facts.tag == "Claim"   ? Blame::turn
                : is_meant_to_succeed(type) ? Blame::obstacle
                                            : Blame::decision;
  if (remark.value.kind != ValueKind::number || project_.elements().find(then.element(node)) == nullptr)
    return true;
  if (const Handle query = query_run_by(project_, then.element(node)); query != Handle::none) {
    const std::vector<Handle> rows = rows_of_query(project_, query);
    if (const auto row = static_cast<std::size_t>(remark.value.number()); row < rows.size())
      cause.element = rows[row];
  }
  return true;
}

void Explainer::add_repeated_failures(Cause& cause, const Moment& now) {
  constexpr Step span = 5 * steps_per_second;
  constexpr int least_failures = 3;
  constexpr std::size_t most_told = 2;
  struct Tally {
    Index node = 0;
    int failures = 0;
    bool has_succeeded = false;
    bool has_remarked = false;
  };
  const Step from = std::max(moments_.last_edit(now.step()), now.step() - std::min(now.step(), span));
  std::vector<Tally> tallies(now.brain().first_state());
  for (Index node = 0; node < tallies.size(); ++node) tallies[node].node = node;
  moments_.search_back(now.name, from, now.step(),
                       [&](const Definitions& /*definitions*/, const BrainReport& note) {
                         if (note.kind == ReportKind::remark && note.subject < tallies.size())
                           tallies[note.subject].has_remarked = true;
                         if (note.part >= tallies.size()) return false;
                         tallies[note.part].failures += note.status == Status::failure ? 1 : 0;
                         tallies[note.part].has_succeeded |= note.status == Status::success;
                         return false;
                       });
  std::erase_if(tallies, [&](const Tally& each) {
    const bool is_own_doing = each.has_remarked || now.type_of(each.node).kind == NodeKind::action;
    return each.failures < least_failures || each.has_succeeded || !is_own_doing ||
           !is_meant_to_succeed(now.type_of(each.node)) || now.history(each.node).status != Status::failure ||
           now.step() - now.history(each.node).step > 2 * steps_per_second;
  });
  // Of two that fail as often, the later is nearer to what it does in their place.
  std::ranges::sort(tallies, std::greater(),
                    [](const Tally& each) { return std::pair(each.failures, each.node); });
  std::size_t told = 0;
  for (const Tally& tally : tallies) {
    const Site last = told < most_told ? back_to(now, tally.node, now.history(tally.node).step) : Site();
    if (!last) continue;
    Cause failure = outcome(*last.moment, last.part);
    const Cause* reason = failure.likeliest() != nullptr ? failure.likeliest() : &failure;
    // A FollowRoute of an agent without a route fails all day, and means nothing by it.
    if (reason->blame < Blame::turn && now.brain().host_node(tally.node) == nullptr) {
      told_.erase({"outcome", now.name, last.moment->step(), last.part});
      continue;
    }
    ++told;
    cause.add(now.blame(Blame::decision,
                        fmt::format("{} keeps failing: {} times since {}.", title(now, tally.node),
                                    tally.failures, time_text(from)),
                        now.element(tally.node))
                  .add(std::move(failure)));
  }
}

Cause Explainer::scores(const Moment& now, Index parent, Index about) {
  if (dynamic_cast<const nodes::Choice*>(&now.type_of(parent)) == nullptr) return {};
  const NodeDef& def = now.brain().nodes[parent];
  const Index op = weight_op(now, about);
  const Step began = now.history(parent).began;
  if (op == no_index || began == never) return {};
  const Moment* then = moments_.witness(
      now.name,
      moments_.search_back(now.name, std::max(moments_.last_edit(now.step()), began - 1), now.step(),
                           [&](const Definitions& /*definitions*/, const BrainReport& note) {
                             return note.kind == ReportKind::value && note.subject == op;
                           }));
  if (then == nullptr || !may_tell("scores", *then, parent)) return {};
  std::vector<std::string> each;
  for (Index child = def.first_child; child < def.first_child + def.child_count; ++child) {
    const Index own = weight_op(*then, child);
    if (const auto note = own == no_index ? std::nullopt : then->find(ReportKind::value, own))
      each.push_back(fmt::format("{} {}", title(*then, now.brain().nodes[child].first_child),
                                 then->notes[*note].logged));
  }
  Cause cause =
      then->blame(Blame::decision,
                  fmt::format("The scores at {} were: {}.", time_text(then->step()), fmt::join(each, ", ")),
                  then->element(about));
  add_ports(cause, *then, about);
  return cause;
}

}  // namespace skulk
