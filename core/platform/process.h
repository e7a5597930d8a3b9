#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "core/platform/files.h"

namespace skulk {

int process_id();

/// The folder that holds the running executable.
Path program_folder();

/// The file of a program that is installed beside the running one, such as skulk.exe for "skulk".
Path program_beside(std::string_view name);

/// The name of the running executable's file.
std::string program_name();

/// The user's folder for what programs keep between runs, such as ~/.local/state or %LOCALAPPDATA%. Empty if
/// there is none.
Path user_state_folder();

/// An environment variable that holds a path. Empty if it is not set.
Path path_in_environment(std::string_view variable);

/// Makes standard output and error carry UTF-8 with LF line ends, as they do on Linux. On Windows, a program
/// with a window also gains the console that it was started from.
void prepare_console();

/// Whether standard error is a terminal.
bool errors_go_to_terminal();

/// How a child process ended.
struct ChildOutcome {
  std::error_code start_error;
  std::optional<std::string> answer;  ///< What the child wrote; nullopt if it was stopped or never started.
  bool succeeded = false;
  std::string signal;  ///< What killed it, such as "Segmentation fault". Empty if it exited.
};

/// Runs the program `words[0]`, and collects what it writes to `open_answer_stream()`. Polls `keeps_waiting`
/// every 50 ms, and kills the child if that returns false.
ChildOutcome run_child(const std::vector<Path>& words, const std::function<bool()>& keeps_waiting);

/// Call in a child of `run_child`: opens the pipe to the parent, and makes the child die with its parent.
/// Null if the pipe's descriptor is not open.
OpenFile open_answer_stream();

}  // namespace skulk
