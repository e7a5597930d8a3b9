#include "tests/support/testing.h"

#include <sys/wait.h>

#include "editors/compiler/project/resources.h"

namespace skulk {

std::string as_text(const Diagnostics& diagnostics) {
  std::string text;
  for (const Diagnostic& diagnostic : diagnostics) text += to_string(diagnostic) + '\n';
  return text;
}

std::map<std::string, std::string> contents_of(const Path& folder) {
  std::map<std::string, std::string> files;
  for (const auto& entry : std::filesystem::recursive_directory_iterator(folder)) {
    const std::string name = entry.path().lexically_relative(folder);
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

ProgramResult run_command(const std::string& command) {
  const ScratchFolder output;
  // NOLINTNEXTLINE(*-command-processor): the shell redirects the output, and every word is quoted.
  const int status = std::system(
      (command + " >" + shell_word(output.path / "out") + " 2>" + shell_word(output.path / "errors"))
          .c_str());
  return {WEXITSTATUS(status), output.read("out"), output.read("errors")};
}

}  // namespace

ProgramResult run_shell(const Path& folder, const std::string& line) {
  return run_command("bash -ec" + shell_word(fmt::format("cd{}; PATH={}:$PATH; {}", shell_word(folder),
                                                         trim(shell_word(program_folder())), line)));
}

ProgramResult run_program(std::string_view name, const std::vector<std::string>& arguments) {
  std::string command = shell_word(program_folder() / name);
  for (const std::string& argument : arguments) command += shell_word(argument);
  return run_command(command);
}

}  // namespace skulk
