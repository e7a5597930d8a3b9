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
/// Runs a line of bash in a folder, with the programs that were built beside this one on its path.
ProgramResult run_shell(const Path& folder, const std::string& line);

/// Runs one of the programs that were built beside this one.
ProgramResult run_program(std::string_view name, const std::vector<std::string>& arguments);

}  // namespace skulk

namespace glm {

inline void PrintTo(const vec3& point, std::ostream* out) {
  *out << skulk::format_vector(point);
}

}  // namespace glm
