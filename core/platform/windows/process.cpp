#include "core/platform/process.h"

#include <array>
#include <chrono>
#include <future>

#include <fcntl.h>
#include <fmt/format.h>
#include <io.h>
#include <tl/expected.hpp>

#include "core/platform/windows/win32.h"

namespace skulk {
namespace {

using win32::owned;
using win32::OwnedHandle;

constexpr DWORD longest_text = 32'768;  // of a path or an environment variable
constexpr DWORD pipe_bytes = 1 << 20;

Path program_file() {
  std::wstring name(longest_text, L'\0');
  name.resize(GetModuleFileNameW(nullptr, name.data(), longest_text));
  return name;
}

/// As the C library of the child splits it again: backslashes are doubled only before a quote.
std::wstring command_line(const std::vector<Path>& words) {
  std::wstring line;
  for (const Path& word : words) {
    line += L'"';
    std::size_t backslashes = 0;
    for (const wchar_t letter : word.native()) {
      if (letter == L'"') line.append(backslashes + 1, L'\\');
      backslashes = letter == L'\\' ? backslashes + 1 : 0;
      line += letter;
    }
    line.append(backslashes, L'\\').append(L"\" ");
  }
  return line;
}

/// Closing it ends its processes, so a child never outlives its parent. A crash in it opens no dialog.
OwnedHandle make_job() {
  OwnedHandle job = owned(CreateJobObjectW(nullptr, nullptr));
  JOBOBJECT_EXTENDED_LIMIT_INFORMATION limits{};
  limits.BasicLimitInformation.LimitFlags =
      JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE | JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION;
  SetInformationJobObject(job.get(), JobObjectExtendedLimitInformation, &limits, sizeof limits);
  return job;
}

/// Starts a process whose standard output is the pipe. It inherits nothing else, or a child that another
/// thread starts would hold this one's pipe open.
tl::expected<OwnedHandle, std::error_code> start(const std::vector<Path>& words, HANDLE pipe, HANDLE job) {
  SetHandleInformation(pipe, HANDLE_FLAG_INHERIT, HANDLE_FLAG_INHERIT);
  SIZE_T size = 0;
  InitializeProcThreadAttributeList(nullptr, 1, 0, &size);
  std::vector<std::byte> attributes(size);
  STARTUPINFOEXW startup{
      .StartupInfo = {.cb = sizeof startup, .dwFlags = STARTF_USESTDHANDLES, .hStdOutput = pipe},
      .lpAttributeList = reinterpret_cast<LPPROC_THREAD_ATTRIBUTE_LIST>(attributes.data())};
  InitializeProcThreadAttributeList(startup.lpAttributeList, 1, 0, &size);
  UpdateProcThreadAttribute(startup.lpAttributeList, 0, PROC_THREAD_ATTRIBUTE_HANDLE_LIST,
                            static_cast<void*>(&pipe), sizeof pipe, nullptr, nullptr);
  PROCESS_INFORMATION child{};
  const bool started = CreateProcessW(words.at(0).c_str(), command_line(words).data(), nullptr, nullptr, TRUE,
                                      EXTENDED_STARTUPINFO_PRESENT | DETACHED_PROCESS | CREATE_SUSPENDED,
                                      nullptr, nullptr, &startup.StartupInfo, &child) != 0;
  const std::error_code error = win32::last_error();
  DeleteProcThreadAttributeList(startup.lpAttributeList);
  if (!started) return tl::unexpected(error);
  AssignProcessToJobObject(job, child.hProcess);
  ResumeThread(owned(child.hThread).get());
  return owned(child.hProcess);
}

std::string drain(HANDLE pipe) {
  std::string bytes;
  std::vector<char> piece(pipe_bytes);
  for (DWORD count = 0; ReadFile(pipe, piece.data(), pipe_bytes, &count, nullptr) != 0;)
    bytes.append(piece.data(), count);
  return bytes;
}

}  // namespace

int process_id() {
  return static_cast<int>(GetCurrentProcessId());
}

Path program_folder() {
  return resolved(program_file()).parent_path();
}

Path program_beside(std::string_view name) {
  return (program_folder() / name).concat(".exe");
}

std::string program_name() {
  const std::u8string name = program_file().stem().u8string();
  return {name.begin(), name.end()};
}

Path user_state_folder() {
  return path_in_environment("LOCALAPPDATA");
}

Path path_in_environment(std::string_view variable) {
  std::wstring value(longest_text, L'\0');
  value.resize(GetEnvironmentVariableW(Path(variable).c_str(), value.data(), longest_text));
  return value;
}

void prepare_console() {
  // Streams that the caller redirected stay as they are.
  const std::array unopened{_fileno(stdout) < 0, _fileno(stderr) < 0};
  if (AttachConsole(ATTACH_PARENT_PROCESS) != 0) {
    if (unopened[0]) std::ignore = std::freopen("CONOUT$", "wb", stdout);
    if (unopened[1]) std::ignore = std::freopen("CONOUT$", "wb", stderr);
  }
  for (std::FILE* stream : {stdout, stderr}) {
    if (_fileno(stream) >= 0) _setmode(_fileno(stream), _O_BINARY);
  }
  // The console outlives the program, and so gets its code page back.
  static const UINT code_page = GetConsoleOutputCP();
  SetConsoleOutputCP(CP_UTF8);
  std::ignore = std::atexit([] {
    std::ignore = std::fflush(nullptr);
    SetConsoleOutputCP(code_page);
  });
}

bool errors_go_to_terminal() {
  // Not _isatty, which takes NUL for one.
  DWORD mode = 0;
  return GetConsoleMode(GetStdHandle(STD_ERROR_HANDLE), &mode) != 0;
}

ChildOutcome run_child(const std::vector<Path>& words, const std::function<bool()>& keeps_waiting) {
  HANDLE reading = nullptr;
  HANDLE writing = nullptr;
  if (CreatePipe(&reading, &writing, nullptr, pipe_bytes) == 0) return {win32::last_error()};
  const OwnedHandle pipe = owned(reading);
  const OwnedHandle job = make_job();
  const auto child = start(words, owned(writing).get(), job.get());
  if (!child) return {child.error()};

  // A pipe like this one cannot be read with a time limit.
  std::future<std::string> answer = std::async(std::launch::async, drain, reading);
  bool is_wanted = keeps_waiting();
  while (is_wanted && answer.wait_for(std::chrono::milliseconds(50)) != std::future_status::ready)
    is_wanted = keeps_waiting();
  if (!is_wanted) TerminateJobObject(job.get(), 1);
  WaitForSingleObject(child->get(), INFINITE);
  DWORD status = 0;
  GetExitCodeProcess(child->get(), &status);
  return {{},
          is_wanted ? std::optional(answer.get()) : std::nullopt,
          status == 0,
          status >= ERROR_SEVERITY_ERROR ? fmt::format("exception 0x{:X}", status) : ""};
}

OpenFile open_answer_stream() {
  // What a library prints must not go down the pipe.
  const int answer = _dup(_fileno(stdout));
  std::ignore = std::freopen("NUL", "wb", stdout);
  _setmode(answer, _O_BINARY);
  return {_fdopen(answer, "wb"), std::fclose};
}

}  // namespace skulk
