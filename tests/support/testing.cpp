#include "tests/support/testing.h"

#include <sys/wait.h>

#include "editors/workbench/project/resources.h"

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

ProgramResult run_program(std::string_view name, const std::vector<std::string>& arguments) {
  const auto word = [](const std::string& text) { return " '" + replace_all(text, "'", "'\\''") + "'"; };
  const ScratchFolder output;
  std::string command = word(program_folder() / name);
  for (const std::string& argument : arguments) command += word(argument);
  const int status = std::system(
      (command + " >" + word(output.path / "out") + " 2>" + word(output.path / "errors")).c_str());
  return {WEXITSTATUS(status), output.read("out"), output.read("errors")};
}

}  // namespace skulk
