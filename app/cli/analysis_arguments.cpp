#include "app/cli/analysis_arguments.h"

#include "app/cli/validators.h"
#include "core/platform/process.h"

namespace skulk {

namespace {

/// An option whose type has a `parse` that gives a Result.
template <class Parsed, class Target>
CLI::Option* add_parsed(CLI::App& command, const std::string& name, Target& target, const std::string& help) {
  const auto set = [&target, name](const std::string& text) {
    const auto value = Parsed::parse(text);
    if (!value) throw CLI::ValidationError(name, value.error());
    target = *value;
  };
  return command.add_option_function<std::string>(name, set, help);
}

/// The same for one that may be given several times.
template <class Parsed>
CLI::Option* add_parsed_list(CLI::App& command, const std::string& name, std::vector<Parsed>& list,
                             std::size_t most, const std::string& help) {
  const auto set = [&list, name, most](const std::vector<std::string>& texts) {
    if (texts.size() > most) throw CLI::ValidationError(name, fmt::format("give it at most {} times", most));
    for (const std::string& text : texts) {
      const auto value = Parsed::parse(text);
      if (!value) throw CLI::ValidationError(name, value.error());
      list.push_back(*value);
    }
  };
  return command.add_option_function<std::vector<std::string>>(name, set, help)->allow_extra_args(false);
}

void add_threads(CLI::App& command, int& threads) {
  command.add_option("--threads", threads, "How many threads to use (default: all cores)")
      ->check(between(1, 1024));
}

void add_outputs(CLI::App& command, TestOutputs& outputs) {
  command.add_option("--junit", outputs.junit, "Write the results as JUnit XML")
      ->check(safe_to_write())
      ->type_name("FILE");
  command.add_option("--report", outputs.report, "Write all that was found as JSON, which skulk join reads")
      ->check(safe_to_write())
      ->type_name("FILE");
  command.add_flag("--coverage", outputs.lists_unused,
                   "List the nodes, states and transitions that never ran");
}

void add_test_options(CLI::App& command, TestOptions& options) {
  command.add_option("project", options.path, "A project, or one of its playtests")
      ->required()
      ->type_name("");
  add_parsed<SeedRange>(command, "--seeds", options.seeds,
                        "Run each with all of these seeds, in place of its own")
      ->type_name("A..B");
  add_parsed<Shard>(command, "--shard", options.shard, "Do only this share of the runs; I counts from 1")
      ->type_name("I/N");
  add_parsed_list(command, "--sweep", options.sweeps, Sweep::most_sweeps,
                  "Run everything once for each value; give two for a heat map")
      ->type_name("TABLE.ROW.COLUMN=a,b");
  command.add_option("--plot", options.plots, "Follow an expression through the runs")
      ->allow_extra_args(false)
      ->type_name("EXPRESSION");
  add_outputs(command, options.outputs);
  add_threads(command, options.threads);
  options.shows_progress = errors_go_to_terminal();
  command.add_flag("--progress", options.shows_progress,
                   "Show progress even if standard error is no terminal");
}

void add_tune_options(CLI::App& command, TuneOptions& options) {
  constexpr std::size_t most_ranges = 16;
  command.add_option("playtest", options.path, "A playtest, usually with a bot")->required()->type_name("");
  add_parsed_list(command, "--vary", options.ranges, most_ranges,
                  "A value to search for, and its range; several move together")
      ->required()
      ->type_name("TABLE.ROW.COLUMN=A..B");
  CLI::Option_group& goal = *command.add_option_group("Goal");
  goal.require_option(1);
  goal.add_option("--win-rate", options.win_rate, "The wanted share of games won, in per cent")
      ->check(between(1, 99))
      ->type_name("PERCENT");
  goal.add_option("--duration", options.seconds, "The wanted mean time until a game is won or lost")
      ->check(between(0.1, 86'400))
      ->type_name("SECONDS");
  command
      .add_option("--within", options.within,
                  "How near is enough, in points or seconds (default: 3 points, or 5% of the duration)")
      ->check(between(0.01, 86'400));
  command.add_option("--seed", options.first_seed, "The first seed (default 1)")->check(between(0, 1e9));
  command.add_flag("--apply", options.applies, "Write the values into the project, if they meet the goal");
  add_threads(command, options.threads);
  command.add_flag("--json", options.json, "Print the result as JSON");
}

void add_diff_options(CLI::App& command, DiffOptions& options) {
  command.add_option("before", options.before, "A project, or one of its playtests")
      ->required()
      ->type_name("");
  command.add_option("after", options.after, "Another version of it")->required()->type_name("");
  add_parsed<SeedRange>(command, "--seeds", options.seeds, "Compare on all of these seeds")
      ->type_name("A..B");
  command.add_option("--level", options.level, "Compare this level by itself, in place of the playtests")
      ->type_name("NAME");
  command.add_option("--seconds", options.seconds, "How long the level plays by itself (default 60)")
      ->check(between(0, 86'400));
  add_threads(command, options.threads);
  command.add_flag("--json", options.json, "Print the comparison as JSON");
}

void add_why_options(CLI::App& command, WhyOptions& options) {
  command.add_option("project", options.path, "A project, or one of its playtests to play")
      ->required()
      ->type_name("");
  command.add_option("--agent", options.agent, "Whom to ask about")->required()->type_name("NAME");
  command.add_option("--at", options.seconds, "The moment, in seconds")
      ->required()
      ->check(between(0, 86'400));
  CLI::Option* part = command
                          .add_option("--not", options.not_part,
                                      "Ask why this did not run: a state, a node, FROM->TO or FILE:LINE")
                          ->type_name("PART");
  command
      .add_option_function<std::string>(
          "--unseen", [&options](const std::string& who) { options.unseen = who; },
          "Ask why it did not see this agent, or the player")
      ->expected(0, 1)
      ->type_name("[NAME]")
      ->excludes(part);
  CLI::Option* level =
      command.add_option("--level", options.level, "The level, if not the project's start level")
          ->type_name("NAME");
  CLI::Option* seed = command.add_option("--seed", options.seed, "The seed (default 1, or the playtest's)")
                          ->check(between(0, 0x1p64));
  command.add_option("--recording", options.recording, "Ask about a saved run, in place of playing one")
      ->type_name("FILE")
      ->excludes(level, seed);
  command.add_flag("--json", options.json, "Print the answer as JSON");
}

void add_sneak_options(CLI::App& command, SneakCommandOptions& options) {
  SneakLimits& limits = options.limits;
  command.add_option("project", options.source.path, "A project")->required()->type_name("");
  command.add_option("--from", options.from, "An object's id, or x,y,z (default: the player's start)")
      ->type_name("PLACE");
  command.add_option("--to", options.to, "Likewise")->required()->type_name("PLACE");
  command.add_option("--level", options.source.level, "The level, if not the project's start level")
      ->type_name("NAME");
  command.add_option("--horizon", limits.horizon, "How many seconds to search (default 120)")
      ->check(between(1, SneakLimits::longest_horizon));
  command.add_option("--cell", limits.cell, "Metres between the spots that it tries (default 0.5)")
      ->check(between(0.1, 4));
  command
      .add_option("--hold", limits.hold,
                  "The input to hold all the way, or none (default: each gait in turn)")
      ->type_name("INPUT");
  command.add_option("--seed", limits.seed, "The seed (default 1)")->check(between(0, 1e9));
  command.add_option("--save", options.save, "Write the way as a playtest")->type_name("FILE.playtest");
  command.add_flag("--json", options.json, "Print the result as JSON");
}

}  // namespace

AnalysisCommands::AnalysisCommands(CLI::App& app, Console console, int& status) {
  CLI::App& test = *app.add_subcommand("test", "Run a project's playtests, on one seed or many");
  add_test_options(test, test_);
  test.final_callback([this, console, &status] { status = run_test(test_, console); });

  CLI::App& join = *app.add_subcommand("join", "Join the reports of the shards of a skulk test");
  join.add_option("reports", reports_, "One for each shard")->required()->type_name("");
  add_outputs(join, test_.outputs);
  join.final_callback([this, console, &status] { status = run_join(reports_, test_.outputs, console); });

  CLI::App& tune = *app.add_subcommand("tune", "Search for the values that give a win rate or a duration");
  add_tune_options(tune, tune_);
  tune.final_callback([this, console, &status] { status = run_tune(tune_, console); });

  CLI::App& diff = *app.add_subcommand(
      "diff", "Play two versions of a project on the same seeds, and say where they part");
  add_diff_options(diff, diff_);
  diff.final_callback([this, console, &status] { status = run_diff(diff_, console); });

  CLI::App& why = *app.add_subcommand("why", "Explain what an agent does, or does not do, at a moment");
  add_why_options(why, why_);
  why.final_callback([this, console, &status] { status = run_why(why_, console); });

  CLI::App& sneak = *app.add_subcommand("sneak", "Find a way for the player that nobody notices");
  add_sneak_options(sneak, sneak_);
  sneak.final_callback([this, console, &status] { status = run_sneak(sneak_, console); });
}

}  // namespace skulk
