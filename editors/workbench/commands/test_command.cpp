#include <sstream>

#include <pugixml.hpp>

#include "core/threads/thread_pool.h"
#include "editors/workbench/commands/batch.h"
#include "editors/workbench/playtest/playtest_run.h"

namespace skulk {

namespace {

/// The results as JUnit's XML, which CI servers read.
class JUnitReport {
 public:
  void add(const Document& playtest, std::string_view run, double seconds, const Diagnostics& problems,
           const char* kind) {
    pugi::xml_node test = suite_.append_child("testcase");
    test.append_attribute("classname") = playtest.path.c_str();
    test.append_attribute("name") = (playtest.name() + std::string(run)).c_str();
    test.append_attribute("time") = format_number(seconds).c_str();
    if (problems.empty()) return;
    std::string text;
    for (const Diagnostic& problem : problems) text += to_string(problem) + '\n';
    pugi::xml_node failure = test.append_child(kind);
    failure.append_attribute("message") = problems.front().message.c_str();
    failure.text() = text.c_str();
  }

  [[nodiscard]] std::string finish() {
    suite_.append_attribute("name") = "playtests";
    for (const auto& [name, path] :
         {std::pair{"tests", "testcase"}, {"failures", "testcase/failure"}, {"errors", "testcase/error"}})
      suite_.append_attribute(name) = suite_.select_nodes(path).size();
    std::ostringstream text;
    document_.save(text, "  ");
    return text.str();
  }

 private:
  pugi::xml_document document_;
  pugi::xml_node suite_ = document_.append_child("testsuites").append_child("testsuite");
};

}  // namespace

int run_test(const TestOptions& options, Console console) {
  const auto batch = Batch::open(options.path, console);
  if (!batch) return exit_problem;
  const Project& project = batch->project;
  ThreadPool threads(options.threads);
  PlaytestRunner runner(batch->library, threads);
  JUnitReport junit;
  std::size_t passed = 0;
  std::size_t failed = 0;
  Diagnostics told;
  for (const Document* playtest : batch->named) {
    if (playtest->kind != DocumentKind::playtest) continue;
    Report report(project);
    auto prepared = PreparedPlaytest::of(report, *playtest, batch->library, batch->models);
    const auto results = prepared ? runner.run(std::move(*prepared), options.first_seed, options.seeds)
                                  : std::vector<PlaytestResult>();
    if (!results) report.add(Severity::error, playtest->root(), results.error());
    Diagnostics problems = report.finish();
    if (has_errors(problems)) {
      ++failed;
      junit.add(*playtest, "", 0, problems, "error");
      console.out << fmt::format("ERROR {}\n", playtest->path);
    }
    // A level's problem would come up with each of its playtests.
    std::erase_if(problems, [&](const Diagnostic& problem) { return std::ranges::count(told, problem) > 0; });
    told.insert(told.end(), problems.begin(), problems.end());
    print_diagnostics(problems, project.folder(), console);

    for (const PlaytestResult& result : results.value_or(std::vector<PlaytestResult>())) {
      Diagnostics failures;
      for (const PlaytestFailure& failure : result.failures)
        failures.push_back(diagnose_failure(project, failure, result.seed));
      const std::string run = options.first_seed ? fmt::format(" (seed {})", result.seed) : "";
      ++(failures.empty() ? passed : failed);
      junit.add(*playtest, run, result.seconds, failures, "failure");
      console.out << fmt::format("{}  {}{}\n", failures.empty() ? "pass" : "FAIL", playtest->path, run)
                  << std::flush;
      print_diagnostics(failures, project.folder(), console);
    }
  }
  if (passed + failed == 0)
    return print_error(options.path,
                       "there is no playtest to run; add a .playtest file to the playtests folder", console);
  console.out << fmt::format("{} passed, {} failed.\n", passed, failed);
  if (const Result<> written = options.junit.empty() ? Result<>() : write_file(options.junit, junit.finish());
      !written)
    return print_error(options.junit, written.error(), console);
  return failed == 0 ? exit_fine : exit_problem;
}

}  // namespace skulk
