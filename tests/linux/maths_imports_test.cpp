#include <set>

#include "tests/support/testing.h"

namespace skulk {
namespace {

using Names = std::set<std::string>;

/// The symbols that `nm` lists when it is run in the build folder, without their versions.
Names symbols(const std::string& arguments) {
  const ProgramResult result = run_shell(SKULK_BUILD_DIR, "nm --format=just-symbols " + arguments);
  EXPECT_EQ(result.status, 0) << result.errors;
  Names names;
  for (const std::string_view line : split(result.out, "\n")) names.emplace(line.substr(0, line.find('@')));
  return names;
}

/// Those that are in the system's maths library, but for the functions whose results IEEE 754 fixes.
Names inexact_among(Names names) {
  for (const std::string exact :
       {"ceil",      "copysign", "fabs",    "floor",  "fmax",   "fmin", "fmod",      "frexp",
        "ldexp",     "llrint",   "llround", "lrint",  "lround", "modf", "nearbyint", "nextafter",
        "remainder", "rint",     "round",   "scalbn", "sqrt",   "trunc"}) {
    names.erase(exact);
    names.erase(exact + "f");
  }
  const Names libm = symbols("-D --defined-only $(cc -print-file-name=libm.so.6)");
  std::erase_if(names, [&](const std::string& name) { return !libm.contains(name); });
  return names;
}

TEST(MathsImports, NoCodeOutsideTheWidgetsCallsAnInexactFunction) {
  const ProgramResult objects = run_shell(
      SKULK_BUILD_DIR,
      "find core runtime editors app -name 'libskulk_*.a' ! -name 'libskulk_qt*' -o -path '*/skulk.dir/*.o'");
  EXPECT_THAT(objects.out, AllOf(HasSubstr("libskulk_base.a"), HasSubstr("libskulk_systems.a"),
                                 HasSubstr("libskulk_compiler.a"), HasSubstr("skulk.dir")));
  for (const std::string_view file : split(objects.out, "\n")) {
    EXPECT_THAT(inexact_among(symbols(fmt::format("-u {}", file))), IsEmpty())
        << file << " must use core/base/portable_math.h, which docs/determinism.md explains.";
  }
}

}  // namespace
}  // namespace skulk
