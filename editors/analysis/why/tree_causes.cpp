#include "editors/analysis/why/explainer.h"
#include "editors/analysis/why/script_text.h"
#include "runtime/systems/nodes/choice.h"

namespace skulk {

namespace {

/// A script that lets a node run, or stops it.
struct Gate {
  Index op = no_index;
  bool stops_if = false;
};

std::vector<Gate> gates_of(const Moment& moment, Index node) {
  const NodeType& type = moment.type_of(node);
  std::vector<Gate> gates;
  for (const PropertyDecl* port : type.properties()) {
    const Index op = moment.brain().ports[moment.brain().nodes[node].first_port + port->index];
    const bool is_test = port->kind == PropertyKind::script || port->kind == PropertyKind::state;
    const bool stops_if = port == &type.failure_if || port == &type.success_if || port == &type.skip_if;
    const bool is_own =
        !type.is_common(*port) && is_test && (type.kind == NodeKind::condition || port->name == "if");
    if (op != no_index && (stops_if || port == &type.run_while || is_own)) gates.push_back({op, stops_if});
  }
  return gates;
}

/// The sentences of a type's help that say when it fails.
std::string when_it_fails(const NodeType& type) {
  std::string words;
  for (const std::string_view sentence : split(type.facts.help, ".")) {
    if (lower_case(sentence).find("fail") != std::string::npos) words += fmt::format(" {}.", trim(sentence));
  }
  return words;
}

std::string_view past_tense(Status status) {
  constexpr std::array verbs{"was halted", "was running", "succeeded", "failed", "was skipped"};
  return verbs.at(static_cast<std::size_t>(status));
}

/// Why a walk that this node had ordered came to nothing, if it did.
Cause failed_walk(const Moment& then, Index node) {
  const Locomotion& locomotion = then.sensed().locomotions[then.agent];
  const bool got_stuck = std::ranges::any_of(then.state.events, [&](const Event& event) {
    return event.kind == EventKind::stuck && event.agent == then.agent;
  });
  if (locomotion.owner != node || (locomotion.outcome != Outcome::failed && !got_stuck)) return {};
  Cause cause = then.blame(
      Blame::obstacle,
      got_stuck ? fmt::format("It got nowhere for {} s on its way to {}, and gave up.",
                              format_number(seconds_in(then.archetype().traits.patience)),
                              format_vector(locomotion.order.goal))
                : fmt::format("No path that it may take leads to {}.", format_vector(locomotion.order.goal)));
  cause.line = {then.state.bodies[then.agent].position, locomotion.order.goal, 0};
  return cause;
}

}  // namespace

void Explainer::add_gates(Cause& cause, const Moment& then, Index node, bool that_stopped_it) {
  for (const Gate& gate : gates_of(then, node)) {
    const auto note = then.find(ReportKind::value, gate.op);
    if (note && ((then.notes[*note].value.number() != 0) == gate.stops_if) == that_stopped_it)
      cause.add(condition(then, gate.op, *note, then.element(node)));
  }
}

void Explainer::add_ports(Cause& cause, const Moment& then, Index node) {
  for (const Index op : then.code_of(node)) {
    if (const auto note = then.find(ReportKind::value, op)) add_background(cause, then, op, *note);
  }
}

void Explainer::add_doings(Cause& cause, const Moment& now, Index below) {
  const NodeDef& node = now.brain().nodes[below];
  bool is_innermost = true;
  for (Index child = node.first_child; child < node.first_child + node.child_count; ++child) {
    if (!now.runs(child)) continue;
    is_innermost = false;
    add_doings(cause, now, child);
  }
  if (is_innermost) cause.add(doing(now, below));
}

Cause Explainer::failed_try(const Moment& now, Index leaf) {
  const Step began = now.history(leaf).began;
  if (began == never) return {};
  const Step from = std::max(moments_.last_edit(now.step()), began - std::min<Step>(began, steps_per_second));
  const Site last = back_to(
      now, leaf,
      moments_.search_back(
          now.name, from, began, [&](const Definitions& /*definitions*/, const BrainReport& note) {
            return note.part == leaf && (note.status == Status::success || note.status == Status::failure);
          }));
  const auto result = last ? last.moment->find_result(last.part) : std::nullopt;
  return result && last.moment->notes[*result].status == Status::failure ? outcome(*last.moment, last.part)
                                                                         : Cause();
}

Cause Explainer::doing(const Moment& now, Index leaf) {
  if (!may_tell("doing", now, leaf)) return {};
  const Step began = now.history(leaf).began;
  // A game's recording may start in the middle of its run.
  Cause cause = now.cause(fmt::format("It has been running {} since {}.", title(now, leaf),
                                      began != never ? time_text(began) : "before the recording began"),
                          now.element(leaf));
  if (began != never) cause.step = began;
  if (const Site last = back_to(now, leaf, now.history(leaf).step))
    add_remark(cause, *last.moment, last.part);
  cause.blame = std::min(cause.blame, Blame::decision);
  cause.add(hindrance(now));
  cause.add(failed_try(now, leaf));
  for (Index node = leaf; node != no_index; node = now.parent_of(node)) {
    const Site start = back_to(now, node, now.history(node).began);
    if (!start) continue;
    const Moment& then = *start.moment;
    add_gates(cause, then, start.part, false);
    if (node == leaf) add_ports(cause, then, start.part);
    const Index parent = then.parent_of(start.part);
    if (parent != no_index) cause.add(scores(then, parent, start.part));
    for (Index earlier = parent == no_index ? start.part : then.brain().nodes[parent].first_child;
         earlier < start.part; ++earlier) {
      const DebugHistory::Part& tried = then.history(earlier);
      const bool is_telling = tried.status == Status::failure || tried.status == Status::skipped ||
                              then.type_of(earlier).kind == NodeKind::condition;
      if (const Site site = is_telling && tried.step >= then.history(parent).began
                                ? back_to(then, earlier, tried.step)
                                : Site())
        cause.add(outcome(*site.moment, site.part));
    }
  }
  return cause;
}

Cause Explainer::outcome(const Moment& then, Index node) {
  if (!may_tell("outcome", then, node)) return {};
  const auto result = then.find_result(node);
  const Status status = result ? then.notes[*result].status : then.history(node).status;
  Cause cause =
      then.cause(fmt::format("{} {} at {}.", title(then, node), past_tense(status), time_text(then.step())),
                 then.element(node));
  if (std::ranges::any_of(then.state.forced, [&](const ForcedResult& each) {
        return each.agent == then.agent && each.node == node;
      }))
    return cause.add(then.blame(Blame::obstacle, "The debugger forces that result.", then.element(node)));
  add_gates(cause, then, node, true);
  if (!cause.because.empty()) return cause;
  if (status == Status::success) add_gates(cause, then, node, false);

  if (then.brain().host_node(node) != nullptr)
    cause.add(then.cause(then.game
                             ? "The game gave that answer."
                             : "It is the game's to answer. Without the game, it gives its model's stand-in.",
                         then.element(node)));
  if (status == Status::failure && add_remark(cause, then, node)) {
    add_ports(cause, then, node);
    return cause;
  }
  const NodeDef& def = then.brain().nodes[node];
  bool has_tried_a_child = false;
  for (Index child = def.first_child; child < def.first_child + def.child_count; ++child) {
    const DebugHistory::Part& tried = then.history(child);
    if (tried.step == never || tried.step < then.history(node).began) continue;
    has_tried_a_child = true;
    const bool is_telling =
        status == Status::success
            ? then.type_of(child).kind == NodeKind::condition || !gates_of(then, child).empty()
            : tried.status == Status::failure || def.child_count == 1;
    if (const Site site = is_telling ? back_to(then, child, tried.step) : Site())
      cause.add(outcome(*site.moment, site.part));
  }
  // A plain Sequence or Fallback adds nothing to what its one culprit says.
  if (has_tried_a_child && cause.because.size() == 1 && def.child_count > 1) return cause.because.front();
  if (has_tried_a_child || status != Status::failure) return cause;
  cause.add(failed_walk(then, node));
  if (cause.because.empty()) cause.text += when_it_fails(then.type_of(node));
  cause.blame = Blame::decision;
  add_ports(cause, then, node);
  return cause;
}

Cause Explainer::passed_over(const Moment& then, Index parent, Index child) {
  const NodeDef& def = then.brain().nodes[parent];
  Index decider = no_index;
  for (Index other = def.first_child; other < def.first_child + def.child_count; ++other) {
    if (other != child && then.find_result(other) && (decider == no_index || other < child)) decider = other;
  }
  if (decider == no_index) return then.runs(parent) ? doing(then, parent) : outcome(then, parent);

  const Status status = then.notes[*then.find_result(decider)].status;
  const bool is_in_order = dynamic_cast<const nodes::Choice*>(&then.type_of(parent)) == nullptr;
  Cause cause =
      then.cause(is_in_order && decider < child
                     ? fmt::format("{} comes first, and {}.", title(then, decider),
                                   status == Status::running ? "is still running" : past_tense(status))
                     : fmt::format("{} chose {}.", title(then, parent), title(then, decider)),
                 then.element(decider));
  cause.add(scores(then, parent, child));
  if (is_in_order && status == Status::running) cause.blame = Blame::decision;
  if (status == Status::running) {
    add_doings(cause, then, decider);
  } else if (Cause ending = outcome(then, decider);
             is_in_order && ending.element == cause.element && ending.blame == Blame::none) {
    cause.because = std::move(ending.because);
  } else {
    cause.add(std::move(ending));
  }
  add_ports(cause, then, parent);
  add_ports(cause, then, child);
  return cause;
}

Cause Explainer::not_run(const Moment& now, Index node) {
  if (!may_tell("not run", now, node)) return {};
  if (now.runs(node))
    return now.cause(fmt::format("{} is running.", title(now, node)), now.element(node))
        .add(doing(now, node));
  std::vector<Index> path{node};
  while (now.parent_of(path.back()) != no_index) path.push_back(now.parent_of(path.back()));

  const DebugHistory::Part& last = now.history(node);
  Cause cause = now.cause(
      fmt::format("{} is not running at {}. {}", title(now, node), time_text(now.step()),
                  last.step == never
                      ? "It has never been reached."
                      : fmt::format("It last {} at {}.", past_tense(last.status), time_text(last.step))),
      now.element(node));
  const BrainDef& brain = now.brain();
  const auto invoke = std::ranges::find(brain.chart.invokes, path.back(), &InvokeDef::root);
  const bool is_left = invoke != brain.chart.invokes.end() && !now.runs(brain.first_state() + invoke->state);
  // Its own failure may be what ended the state.
  if (const Site failed = is_left && last.status == Status::failure ? back_to(now, node, last.step) : Site())
    cause.add(outcome(*failed.moment, failed.part));
  if (is_left)
    return cause.add(
        now.cause(fmt::format("Its tree runs only in {}.", title(now, brain.first_state() + invoke->state)),
                  now.element(brain.first_state() + invoke->state))
            .add(not_entered(now, invoke->state)));

  // Down from the top, each time at the last think that came that way.
  Site site = back_to(now, path.back(), now.history(path.back()).step);
  for (path.pop_back(); site && site.moment->level == now.level; path.pop_back()) {
    const Moment& then = *site.moment;
    if (path.empty()) return cause.add(outcome(then, site.part));
    const Index child = path.back();
    const std::size_t reasons = cause.because.size();
    if (!then.find_result(child)) add_gates(cause, then, child, true);
    if (cause.because.size() > reasons) return cause;

    const DebugHistory::Part& tried = then.history(child);
    const bool is_behind = tried.step != never && tried.step >= then.history(site.part).began &&
                           tried.status != Status::idle &&
                           std::ranges::none_of(then.notes, [&](const BrainReport& note) {
                             return note.part < child && note.part >= brain.nodes[site.part].first_child &&
                                    note.status != Status::idle;
                           });
    if (!then.find_result(child) && !is_behind) return cause.add(passed_over(then, site.part, child));
    if (tried.step < then.step())
      cause.add(then.cause(fmt::format("{} has not gone back to {} since {}.", title(then, site.part),
                                       title(then, child), time_text(tried.step)),
                           then.element(site.part)));
    site = back_to(then, child, tried.step);
  }
  return cause.add(now.cause(site ? "It has not come that way since the edit; play on a little."
                                  : "It has not thought yet."));
}

}  // namespace skulk
