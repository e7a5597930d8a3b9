#include "editors/model/analysis/debugger.h"

#include "core/assets/behaviour_lookup.h"
#include "core/assets/chart_types.h"
#include "editors/analysis/playtest/event_text.h"
#include "editors/compiler/project/node_text.h"
#include "runtime/systems/behaviour/chart.h"
#include "runtime/systems/behaviour/keys.h"
#include "runtime/systems/behaviour/think.h"

namespace skulk {

Debugger::Debugger(const Project& project, const History& history, const NodeLibrary& library)
    : project_(project),
      library_(library),
      history_subscription_(history.changed.subscribe([this](const Changes& changes, ChangeCause cause) {
        const auto is_layout = [](const Change& change) {
          return (change.after ? change.after : change.before) == nullptr ||
                 (change.after ? change.after : change.before)->tag.starts_with("qt:");
        };
        if (!dry_run_ || cause == ChangeCause::preview || cause == ChangeCause::cancel ||
            std::ranges::all_of(changes, is_layout))
          return;
        if (const Result<> started = restart_dry_run(); !started)
          logged({0, Handle::none, Status::failure, "The dry run has stopped: " + started.error()});
      })) {}

void Debugger::attach(PlayControl* play) {
  play_ = play;
  play_subscriptions_.clear();
  if (play != nullptr) {
    play_subscriptions_ = {
        play->stepped.subscribe([this] { changed(); }), play->state_changed.subscribe([this] {
          if (play_->state() == PlayState::starting || play_->state() == PlayState::playing) stop_dry_run();
          if (!dry_run_) follow(play_->session());
        })};
  }
  if (!dry_run_) follow(nullptr);
}

void Debugger::follow(PlaySession* session) {
  if (std::exchange(followed_, session) == session) return;
  report_subscription_ = session == nullptr
                             ? nullptr
                             : session->reported.subscribe(
                                   [this](std::span<const BrainReport> reports) { on_reports(reports); });
  jump_subscription_ = session == nullptr ? nullptr : session->arrived.subscribe([this] { forget_run(); });
  forget_run();
  if (session != nullptr) log_cleared();
  changed();
}

void Debugger::forget_run() {
  breakpoints.forget_run();
  hit_ = Handle::none;
  logged_serial_ = no_index;
}

Result<> Debugger::start_dry_run(const BrainRecipe& recipe) {
  stop_dry_run();
  if (project_.elements().find(recipe.tree) == nullptr && project_.elements().find(recipe.chart) == nullptr)
    return failure("its tree has been deleted");
  dry_recipe_ = recipe;
  Report lookup(project_);
  Definitions scratch;
  CodeBuilder code(scratch);
  Stubs results;
  for (const auto& [id, is_condition] : compile_brain(lookup, recipe, {}, code).sources.needed_stubs) {
    stubs_[id] = chosen_stubs_.contains(id) ? chosen_stubs_[id] : is_condition ? "S" : "RRS";
    results[id] = parse_stub(stubs_[id]).value();
  }
  Report report(project_);
  auto run = DryRun::create(report, recipe, results, library_);
  if (!run) {
    stubs_.clear();
    return tl::unexpected(
        std::ranges::find(report.diagnostics, Severity::error, &Diagnostic::severity)->message);
  }
  if (play_ != nullptr) play_->pause();
  dry_run_ = std::move(run);
  follow(&dry_run_->session);
  dry_run_->start();
  announce();
  return {};
}

void Debugger::stop_dry_run() {
  if (!dry_run_) return;
  const std::unique_ptr<DryRun> old = std::move(dry_run_);
  stubs_.clear();
  follow(play_ != nullptr ? play_->session() : nullptr);
}

Result<> Debugger::set_stub(const std::string& id, std::string_view letters) {
  return parse_stub(letters).and_then([&](const std::vector<Status>& results) {
    std::string& chosen = chosen_stubs_[id] = "";
    for (const Status result : results) chosen += letter_of(result);
    return restart_dry_run();
  });
}

void Debugger::watch_one_that_runs(Handle graph) {
  const PlaySession* run = !dry_run_ && play_ != nullptr ? play_->session() : nullptr;
  const auto runs_it = [&](Index each) {
    return run->world().state().identities[each].alive != 0 &&
           std::ranges::count(run->brain_sources(each).graphs, graph) > 0;
  };
  if (run == nullptr || (agent() != no_index && runs_it(agent()))) return;
  for (Index each = 0; each < run->world().state().identities.size(); ++each) {
    if (runs_it(each)) return play_->watch(each);
  }
}

PlaySession* Debugger::session() const {
  return dry_run_ ? &dry_run_->session : agent() != no_index ? play_->session() : nullptr;
}

std::string Debugger::agent_name() const {
  const World& world = session()->world();
  return name_of(world.definitions(), world.state().identities[agent()]);
}

double Debugger::seconds() const {
  return dry_run_ ? dry_run_->seconds() : seconds_in(session()->world().state().step);
}

void Debugger::on_reports(std::span<const BrainReport> reports) {
  PlaySession& run = dry_run_ ? dry_run_->session : *play_->session();
  const BrainReport* reached = breakpoints.first_hit(run, reports);
  hit_ = reached != nullptr ? run.brain_sources(reached->agent).parts[reached->part] : Handle::none;
  if (reached != nullptr && !dry_run_) {
    run.interrupt();
    play_->watch(reached->agent);
    play_->pause();
  }
  if (session() != nullptr) write_log(reports);
  if (reached != nullptr) stopped_at(hit_);
}

std::string Debugger::log_text(const BrainReport& report, Handle element) const {
  const TypeDecl* type = project_.type_of(element);
  const Element& part = project_[element];
  if (type == &transition_type) {
    const std::string_view target = part.text(transition_type.target.name).value_or("itself");
    const auto event = part.text(transition_type.event.name);
    return fmt::format("{} → {}{}", project_[part.parent].id(), target,
                       event ? fmt::format(", on {}", *event) : "");
  }
  if (type == &chart_type) return "The chart started";
  if (is_state(type))
    return fmt::format("{} {}", report.status == Status::running ? "Entered" : "Left", part.id());
  constexpr std::array verbs{"halted", "running", "succeeded", "failed", "skipped"};
  return fmt::format("{}: {}", node_caption(project_, element),
                     verbs.at(static_cast<std::size_t>(report.status)));
}

void Debugger::write_log(std::span<const BrainReport> reports) {
  const Index serial = session() == nullptr ? no_index : serial_of(session()->world().state(), agent());
  if (const Index before = std::exchange(logged_serial_, serial); before != serial) {
    last_logged_.clear();
    if (before != no_index) logged({seconds(), Handle::none, Status::idle, "Now watching " + agent_name()});
  }
  for (const BrainReport& report : reports) {
    if (report.agent != agent()) continue;
    has_thought_ = true;
    if (report.part == no_index) {
      logged({seconds(), Handle::none, Status::idle, report.logged});
      continue;
    }
    const Handle element = brain().parts[report.part];
    if (project_.elements().find(element) == nullptr) continue;
    // A node that gives the same result at each think is mentioned once.
    if (report.part < brain().scopes.size()) {
      const auto [last, is_new] = last_logged_.try_emplace(report.part, report.status);
      if (!is_new && std::exchange(last->second, report.status) == report.status) continue;
    }
    logged({seconds(), element, report.status, log_text(report, element)});
  }
}

void Debugger::announce() {
  if (!dry_run_) {
    play_->report_steps();
    return;
  }
  const World& world = dry_run_->session.world();
  for (const auto& [step, event] : dry_run_->session.take_events()) {
    const Diagnostic fault = diagnose_fault(project_, world.definitions(), dry_run_->session.sources(), step,
                                            world.state(), event);
    logged({seconds(), fault.element, Status::failure, fault.message});
  }
  changed();
}

void Debugger::think_once() {
  if (dry_run_) {
    dry_run_->tick();
  } else if (play_->is_remote()) {
    play_->pause();
    const State& state = session()->world().state();
    Step steps = 1;
    while (!state.identities[agent()].thinks_at(state.step + steps - 1)) ++steps;
    play_->skip(steps);
  } else {
    play_->pause();
    has_thought_ = false;
    hit_ = Handle::none;
    for (Step step = 0; step < think_interval && !has_thought_ && hit_ == Handle::none; ++step)
      session()->step();
  }
  announce();
}

void Debugger::pass(std::uint64_t milliseconds) {
  dry_run_->pass(milliseconds, [this] { return hit_ != Handle::none; });
  announce();
}

Result<> Debugger::send_event(std::string_view name) {
  name = trim(name);
  if (brain().recipe.chart == Handle::none)
    return failure("{} has no chart to hear it; set a key instead", in_quotes(agent_name()));
  if (split(name, blanks).size() != 1)
    return failure("{} is not an event's name; write one word", in_quotes(name));
  logged({seconds(), Handle::none, Status::idle, fmt::format("Sent {}", name)});
  if (dry_run_) {
    dry_run_->send(name);
  } else {
    session()->intervene({WorldCommand::Kind::handle_event, agent_name(), std::string(name)});
  }
  announce();
  return {};
}

std::optional<std::string> Debugger::key_text(Index slot) const {
  std::optional<std::string> text;
  session()->world().act(agent(), [&](const AgentContext& context) {
    const Value value = context.keys[slot];
    if (value.kind == ValueKind::unset) return;
    text = context.brain.keys[slot].type != KeyType::flag ? spell(context, value)
           : value.number() != 0                          ? "true"
                                                          : "false";
  });
  return text;
}

Result<> Debugger::set_key(Index slot, std::string_view text) {
  Definitions scratch;
  CodeBuilder code(scratch);
  const auto parsed = parse_key_value(brain().keys.keys[slot].type, text, code);
  if (!parsed) return tl::unexpected(parsed.error());
  const Fault fault = session()->intervene({.kind = WorldCommand::Kind::type_key,
                                            .subject = agent_name(),
                                            .name = brain().keys.keys[slot].name,
                                            .row = slot,
                                            .datum = {.kind = ValueKind::text, .text = std::string(text)}});
  announce();
  if (fault == Fault::none) return {};
  return failure("this run has no room for {}; give the key the type std::string, and use at most 63 bytes",
                 in_quotes(text));
}

void Debugger::force(Handle node, std::optional<Status> result) {
  for (Index part = 0; part < brain().scopes.size(); ++part) {
    if (brain().parts[part] == node)
      session()->intervene({.kind = WorldCommand::Kind::force,
                            .subject = agent_name(),
                            .row = part,
                            .result = result.value_or(Status::idle)});
  }
  changed();
}

Handle Debugger::running_part_of(Handle graph) const {
  Handle innermost = Handle::none;
  for (const PlaySession::Activity& each : session()->activity_of(agent())) {
    if (each.status == Status::running && project_.elements().find(each.element) != nullptr &&
        graph_of(project_, each.element) == graph &&
        (innermost == Handle::none || project_.elements().is_within(each.element, innermost)))
      innermost = each.element;
  }
  return innermost;
}

std::map<Handle, Status> Debugger::forced() const {
  std::map<Handle, Status> results;
  for (const ForcedResult& each : session()->world().state().forced) {
    if (each.agent == agent()) results[brain().parts[each.node]] = each.status;
  }
  return results;
}

}  // namespace skulk
