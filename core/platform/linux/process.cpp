#include "core/platform/process.h"

#include <array>
#include <bit>
#include <csignal>
#include <cstring>

#include <fcntl.h>
#include <poll.h>
#include <spawn.h>
#include <sys/auxv.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

namespace skulk {

namespace {

/// Not standard output, where a library may print.
constexpr int answer_descriptor = 3;
constexpr int pipe_bytes = 1 << 20;

/// All that comes down a pipe, or nothing if it is still open when the wait is given up.
std::optional<std::string> drain(int pipe, const std::function<bool()>& keeps_waiting) {
  std::string bytes;
  std::vector<char> piece(pipe_bytes);
  while (keeps_waiting()) {
    pollfd waiting{.fd = pipe, .events = POLLIN};
    if (poll(&waiting, 1, 50) <= 0) continue;
    const ssize_t count = read(pipe, piece.data(), piece.size());
    if (count == 0) return bytes;
    if (count > 0) bytes.append(piece.data(), static_cast<std::size_t>(count));
  }
  return std::nullopt;
}

}  // namespace

int process_id() {
  return getpid();
}

Path program_folder() {
  // Not /proc/self/exe, which a chroot may lack.
  return std::filesystem::canonical(std::bit_cast<const char*>(getauxval(AT_EXECFN))).parent_path();
}

Path program_beside(std::string_view name) {
  return program_folder() / name;
}

std::string program_name() {
  return Path(std::bit_cast<const char*>(getauxval(AT_EXECFN))).filename().string();
}

Path user_state_folder() {
  if (Path own = path_in_environment("XDG_STATE_HOME"); !own.empty()) return own;
  const Path home = path_in_environment("HOME");
  return home.empty() ? home : home / ".local" / "state";
}

Path path_in_environment(std::string_view variable) {
  const char* value = std::getenv(std::string(variable).c_str());
  return value != nullptr ? value : Path();
}

void prepare_console() {}

bool errors_go_to_terminal() {
  return isatty(STDERR_FILENO) != 0;
}

ChildOutcome run_child(const std::vector<Path>& words, const std::function<bool()>& keeps_waiting) {
  std::vector<std::string> texts(words.begin(), words.end());
  std::vector<char*> arguments(words.size() + 1);
  for (std::size_t word = 0; word < words.size(); ++word) arguments[word] = texts[word].data();

  std::array<int, 2> ends{};
  if (pipe2(ends.data(), O_CLOEXEC) != 0) return {{errno, std::generic_category()}};
  fcntl(ends[0], F_SETPIPE_SZ, pipe_bytes);
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, ends[1], answer_descriptor);
  pid_t child = 0;
  const int refusal = posix_spawn(&child, words.at(0).c_str(), &actions, nullptr, arguments.data(), environ);
  posix_spawn_file_actions_destroy(&actions);
  close(ends[1]);
  std::optional<std::string> answer = drain(ends[0], keeps_waiting);
  close(ends[0]);
  if (refusal != 0) return {{refusal, std::generic_category()}};

  if (!answer) kill(child, SIGKILL);
  int status = 0;
  waitpid(child, &status, 0);
  return {{}, std::move(answer), status == 0, WIFSIGNALED(status) ? sigdescr_np(WTERMSIG(status)) : ""};
}

OpenFile open_answer_stream() {
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  return {fdopen(answer_descriptor, "wb"), std::fclose};
}

}  // namespace skulk
