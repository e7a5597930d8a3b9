#include "editors/workbench/project/guarded_import.h"

#include <csignal>
#include <cstring>

#include <fcntl.h>
#include <poll.h>
#include <spawn.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include "core/import/model_import.h"
#include "core/import/model_transfer.h"

namespace skulk {
namespace {

/// Not standard output, where a library may print.
constexpr int answer_descriptor = 3;

/// All that comes down a pipe, or null if it is still open at the deadline or when the work is cancelled.
std::optional<std::string> drain(int pipe, std::chrono::milliseconds patience, const Progress& progress) {
  const auto deadline = std::chrono::steady_clock::now() + patience;
  std::string bytes;
  std::vector<char> piece(mebibyte);
  while (!progress.cancelled && std::chrono::steady_clock::now() < deadline) {
    pollfd waiting{.fd = pipe, .events = POLLIN};
    if (poll(&waiting, 1, 50) <= 0) continue;
    const ssize_t count = read(pipe, piece.data(), piece.size());
    if (count == 0) return bytes;
    if (count > 0) bytes.append(piece.data(), static_cast<std::size_t>(count));
  }
  return std::nullopt;
}

}  // namespace

ImportResult import_guarded(const Path& path, Purpose purpose, const Progress& progress,
                            const Importer& importer) {
  const auto fail = [](std::string message) { return tl::unexpected(ImportError{1, std::move(message)}); };
  std::array<std::string, 4> words{importer.program, std::string(importer_argument), path,
                                   purpose == Purpose::character ? "character" : "scenery"};
  const std::array<char*, 5> arguments{words[0].data(), words[1].data(), words[2].data(), words[3].data()};
  std::array<int, 2> ends{};
  if (pipe2(ends.data(), O_CLOEXEC) != 0) return fail("the importer cannot be started; close some programs");
  fcntl(ends[0], F_SETPIPE_SZ, static_cast<int>(mebibyte));
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, ends[1], answer_descriptor);
  pid_t child = 0;
  const int refusal = posix_spawn(&child, arguments[0], &actions, nullptr, arguments.data(), environ);
  posix_spawn_file_actions_destroy(&actions);
  close(ends[1]);
  const std::optional<std::string> answer = drain(ends[0], importer.patience, progress);
  close(ends[0]);
  if (refusal != 0)
    return fail(fmt::format("{} cannot be started ({}); install Skulk again", words[0],
                            std::generic_category().message(refusal)));

  if (!answer) kill(child, SIGKILL);
  int status = 0;
  waitpid(child, &status, 0);
  if (!answer)
    return fail(fmt::format(
        "the importer was stopped after {:g} s; export the model again, as glTF or in smaller parts",
        std::chrono::duration<double>(importer.patience).count()));
  if (auto result = status == 0 ? receive_import(*answer) : std::nullopt) return std::move(*result);
  return fail(
      fmt::format("the importer crashed on this file{}; export the model again, as glTF or in smaller parts",
                  WIFSIGNALED(status) ? fmt::format(" ({})", sigdescr_np(WTERMSIG(status))) : ""));
}

int serve_import(const Path& path, std::string_view purpose) {
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  const OpenFile answer(fdopen(answer_descriptor, "wb"), std::fclose);
  if (!answer) return 1;
  send_import(import_model(path, purpose == "character" ? Purpose::character : Purpose::scenery),
              answer.get());
  return 0;
}

}  // namespace skulk
