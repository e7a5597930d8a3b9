#include <nlohmann/json.hpp>

#include "app/cli/commands/commands.h"
#include "editors/analysis/recording/play_session.h"
#include "editors/analysis/recording/recording_file.h"
#include "editors/analysis/why/explainer.h"
#include "editors/compiler/pack/batch.h"

namespace skulk {

namespace {

void print_line(const Project& project, std::string_view lead, const Cause& cause, std::ostream& out) {
  out << lead << cause.text;
  if (project.elements().find(cause.element) != nullptr)
    out << fmt::format("  [{}:{}]", project.document_of(cause.element).path, project.line_of(cause.element));
  out << '\n';
}

void print_cause(const Project& project, const Cause& cause, std::size_t depth, std::ostream& out) {
  print_line(project, std::string(2 * depth, ' '), cause, out);
  for (const Cause& reason : cause.because) print_cause(project, reason, depth + 1, out);
}

nlohmann::ordered_json cause_json(const Project& project, const Cause& cause) {
  nlohmann::ordered_json json{{"text", cause.text}, {"agent", cause.agent}};
  if (cause.step != never) json["t"] = seconds_in(cause.step);
  if (project.elements().find(cause.element) != nullptr) {
    json["file"] = project.document_of(cause.element).path;
    json["line"] = project.line_of(cause.element);
  }
  json["because"] = nlohmann::json::array();
  for (const Cause& reason : cause.because) json["because"].push_back(cause_json(project, reason));
  return json;
}

/// Nothing, with the reasons printed, if the run cannot be had.
std::optional<Recording> run_for(Batch& batch, const WhyOptions& options, Step step, Console console) {
  if (!options.recording.empty()) {
    auto recording = RecordingFile::read(options.recording).and_then([&](const RecordingFile& file) {
      return file.open_in(batch.project, batch.library, batch.models);
    });
    if (recording && (step > recording->end || step < recording->earliest()))
      recording = failure("it runs from {} to {}; ask about a time between those",
                          time_text(recording->earliest()), time_text(recording->end));
    if (!recording) print_error(options.recording, recording.error(), console);
    return recording ? std::optional(std::move(*recording)) : std::nullopt;
  }
  ThreadPool threads;
  const PlayablePtr level = batch.load(options.level, threads, console);
  if (!level) return std::nullopt;
  PlaySession session(level, options.seed.value_or(level->playtest ? level->playtest->seed : 1));
  while (session.now() < step) {
    session.step();
    session.take_events();
  }
  return session.recording();
}

}  // namespace

int run_why(const WhyOptions& options, Console console) {
  const auto batch = Batch::open(options.path, console);
  const Step step = steps_in(options.seconds);
  const auto recording = batch ? run_for(*batch, options, step, console) : std::nullopt;
  if (!recording) return exit_problem;

  Explainer explainer(*recording, batch->project);
  const Result<Cause> answer = options.unseen ? explainer.why_unseen(options.agent, step, *options.unseen)
                               : options.not_part.empty()
                                   ? explainer.why(options.agent, step)
                                   : explainer.why_not_named(options.agent, step, options.not_part);
  if (!answer) return print_error(options.path, answer.error(), console);
  // An answer always plays steps again, even about a moment that was stored.
  const bool is_approximate = recording->fidelity_at(step) != Fidelity::exact;
  if (options.json) {
    nlohmann::ordered_json json = cause_json(batch->project, *answer);
    if (const Cause* likeliest = answer->likeliest()) {
      json["likeliest"] = cause_json(batch->project, *likeliest);
      json["likeliest"].erase("because");
    }
    if (is_approximate) json["approximate"] = true;
    console.out << json.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace) << '\n';
  } else {
    if (is_approximate) console.errors << approximate_answer << '\n';
    if (const Cause* likeliest = answer->likeliest())
      print_line(batch->project, likeliest_label, *likeliest, console.out);
    print_cause(batch->project, *answer, 0, console.out);
  }
  return exit_fine;
}

}  // namespace skulk
