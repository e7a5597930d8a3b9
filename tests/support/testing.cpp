#include "tests/support/testing.h"

#include <regex>

#include "editors/compiler/project/resources.h"

#ifdef _WIN32
#include "core/platform/windows/win32.h"
#else
#include <sys/wait.h>
#endif

namespace skulk {

bool has_match(const std::string& text, const std::string& pattern) {
  return std::regex_search(text, std::regex(pattern, std::regex::extended));
}

std::string as_text(const Diagnostics& diagnostics) {
  std::string text;
  for (const Diagnostic& diagnostic : diagnostics) text += to_string(diagnostic) + '\n';
  return text;
}

std::map<std::string, std::string> contents_of(const Path& folder) {
  std::map<std::string, std::string> files;
  for (const auto& entry : std::filesystem::recursive_directory_iterator(folder)) {
    const std::string name = entry.path().lexically_relative(folder).generic_string();
    if (entry.is_regular_file() && !name.starts_with(".skulk/"))
      files[name] = read_file(entry.path()).value();
  }
  return files;
}

Path test_data(const Path& file) {
  const char* folder = std::getenv("SKULK_TEST_DATA");
  return folder != nullptr && *folder != 0 ? folder / file : Path();
}

namespace {

std::string shell_word(const std::string& text) {
  return " '" + replace_all(text, "'", "'\\''") + "'";
}

#ifdef _WIN32
template <class Function>
Function* from_wine(const char* library, const char* name) {
  const FARPROC found = GetProcAddress(GetModuleHandleA(library), name);
  expect(found != nullptr, "the tests for Windows run under Wine");
  return std::bit_cast<Function*>(found);
}

std::string unix_path(const Path& path) {
  return from_wine<char*(const wchar_t*)>("kernel32", "wine_get_unix_file_name")(path.c_str());
}

int exit_status_of(std::string command) {
  // Wine gives Linux's programs the environment that it started with.
  if (const char* folder = std::getenv("SKULK_LINK_DIR"))
    command = "export SKULK_LINK_DIR=" + shell_word(folder).substr(1) + "; " + command;
  const std::array<const char*, 4> words{"sh", "-c", command.c_str()};
  return from_wine<int(const char* const*, int)>("ntdll", "__wine_unix_spawnvp")(words.data(), TRUE);
}
#else
std::string unix_path(const Path& path) {
  return path.string();
}

int exit_status_of(const std::string& command) {
  // NOLINTNEXTLINE(*-command-processor): the shell redirects the output, and every word is quoted.
  const int status = std::system(command.c_str());
  return WEXITSTATUS(status);
}
#endif

ProgramResult run_command(const std::string& command) {
  const ScratchFolder output;
  const int status = exit_status_of(fmt::format("{} >{} 2>{}", command, shell_path(output.path / "out"),
                                                shell_path(output.path / "errors")));
  return {status, output.read("out"), output.read("errors")};
}

}  // namespace

std::string shell_path(const Path& path) {
  return shell_word(unix_path(path)).substr(1);
}

ProgramResult run_shell(const Path& folder, const std::string& line) {
  return run_command("bash -ec" + shell_word(fmt::format("cd {}; PATH={}:$PATH; {}", shell_path(folder),
                                                         shell_path(program_folder()), line)));
}

ProgramResult run_program(std::string_view name, const std::vector<Word>& arguments) {
  std::string command = shell_path(program_folder() / name);
  for (const std::string& argument : arguments) command += shell_word(argument);
  return run_command(command);
}

void set_environment(const std::string& variable, const std::string& value) {
#ifdef _WIN32
  _putenv_s(variable.c_str(), value.c_str());
#else
  setenv(variable.c_str(), value.c_str(), 1);
#endif
}

}  // namespace skulk
