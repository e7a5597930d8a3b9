#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "core/platform/files.h"

namespace skulk {

int process_id();

/// Where the running program's file is.
Path program_folder();

/// Whether a person is watching standard error.
bool errors_go_to_terminal();

/// How a child process ended.
struct ChildOutcome {
  std::error_code start_error;
  std::optional<std::string> answer;  ///< Nothing if it was stopped, or never started.
  bool succeeded = false;
  std::string signal;  ///< What killed it, such as "Segmentation fault". Empty if it exited.
};

/// Runs a program, whose path is the first word, and gathers what it writes to its open_answer_stream. It is
/// killed once `keeps_waiting`, which is asked every 50 ms, gives false.
ChildOutcome run_child(std::vector<std::string> words, const std::function<bool()>& keeps_waiting);

/// In such a child, which from now on dies with its parent. Null if run_child did not start it.
OpenFile open_answer_stream();

}  // namespace skulk
