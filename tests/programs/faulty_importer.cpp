// Takes the importer's place. The name of the model says how it fails.
#include <csignal>
#include <thread>

#include "core/platform/process.h"

int main(int /*argc*/, char** argv) {
  const skulk::OpenFile answer = skulk::open_answer_stream();
  const std::string_view fault = argv[2];
  int* volatile nowhere = nullptr;
  std::ignore = std::signal(SIGSEGV, SIG_DFL);  // A sanitizer would catch it.
  if (fault == "crash") *nowhere = 0;           // NOLINT(clang-analyzer-core.NullDereference)
  if (fault == "hang") std::this_thread::sleep_for(std::chrono::minutes(10));
  return std::fputs(fault == "echo" ? argv[1] : "half", answer.get()) < 0 ? 1 : 0;
}
