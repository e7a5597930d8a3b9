#pragma once

#include <map>

#include <gmock/gmock.h>

#include "core/base/diagnostic.h"
#include "core/base/text.h"
#include "tests/support/scratch_folder.h"

namespace skulk {

using testing::AllOf;
using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;
using testing::SizeIs;

/// With a POSIX extended expression. GoogleTest's own take only a few forms on Windows.
bool has_match(const std::string& text, const std::string& pattern);
MATCHER_P(HasMatch, pattern, "") {
  return has_match(arg, pattern);
}
MATCHER_P(IsMatch, pattern, "") {
  return has_match(arg, fmt::format("^({})$", pattern));
}

MATCHER_P2(IsNear, point, tolerance, "") {
  *result_listener << "which is " << format_vector(arg) << ", not " << format_vector(point);
  return glm::distance(arg, point) <= tolerance;
}

/// One on each line, as the command line prints them.
std::string as_text(const Diagnostics& diagnostics);
/// The bytes of every file below a folder, leaving out caches.
std::map<std::string, std::string> contents_of(const Path& folder);

/// A file from another tool, or an empty path if SKULK_TEST_DATA is not set.
Path test_data(const Path& file);
#define SKIP_WITHOUT_TEST_DATA() \
  if (test_data("").empty()) GTEST_SKIP() << "SKULK_TEST_DATA is not set"

struct ProgramResult {
  int status = 0;
  std::string out;
  std::string errors;
};
/// A word of a command line.
struct Word : std::string {
  using std::string::string;
  Word(std::string text) : std::string(std::move(text)) {}  // NOLINT(*-explicit-*)
  Word(const Path& path) : std::string(path.string()) {}    // NOLINT(*-explicit-*)
};

/// A path as the tests' shell knows it, in quotes. Under Wine that shell is Linux's.
std::string shell_path(const Path& path);

/// Runs a line of bash in a folder, with the programs that were built beside this one on its path.
ProgramResult run_shell(const Path& folder, const std::string& line);

/// Runs one of the programs that were built beside this one.
ProgramResult run_program(std::string_view name, const std::vector<Word>& arguments);

/// For this process and those that it starts.
void set_environment(const std::string& variable, const std::string& value);

#ifdef _WIN32
inline constexpr bool is_windows = true;
#else
inline constexpr bool is_windows = false;
#endif
#define SKIP_ON_WINDOWS(reason) \
  if (is_windows) GTEST_SKIP() << (reason)

}  // namespace skulk

namespace glm {

inline void PrintTo(const vec3& point, std::ostream* out) {
  *out << skulk::format_vector(point);
}

}  // namespace glm
