// The folders are the architecture: docs/architecture.md has the layers.

#include <regex>

#include "core/base/files.h"
#include "tests/support/testing.h"

namespace skulk {
namespace {

/// From the bottom up.
constexpr std::array layers{"core/platform",     "core",           "runtime/data",     "runtime/systems",
                            "runtime/mechanics", "runtime/world",  "runtime/pack",     "runtime/link",
                            "runtime/api",       "runtime/memory", "runtime/bindings", "editors/compiler",
                            "editors/analysis",  "editors/model",  "editors/qt",       "app"};

/// By file: all that it includes, in quotes or in angle brackets.
using Includes = std::multimap<std::string, std::string>;

Includes includes_in_the_source() {
  const std::regex line(R"(#include (["<][^">]+))");
  Includes includes;
  for (const char* top : {"core", "runtime", "editors", "app"}) {
    for (const auto& entry : std::filesystem::recursive_directory_iterator(Path(SKULK_SOURCE_DIR) / top)) {
      if (entry.path().extension() != ".h" && entry.path().extension() != ".cpp") continue;
      const std::string text = read_file(entry.path()).value();
      for (std::sregex_token_iterator found(text.begin(), text.end(), line, 1);
           found != std::sregex_token_iterator(); ++found)
        includes.emplace(entry.path().lexically_relative(SKULK_SOURCE_DIR).generic_string(), *found);
    }
  }
  return includes;
}

std::vector<std::string> faults_in(const Includes& includes) {
  const auto layer_of = [](const std::string& file) {
    return std::ranges::find_if(layers, [&](const char* layer) { return file.starts_with(layer); });
  };
  const auto folder_of = [](const std::string& file) { return file.substr(0, file.rfind('/')); };
  const std::regex system_header("<(sys/.*|unistd|fcntl|spawn|poll|dlfcn|pthread|windows)[.]h");
  const std::regex light_core("core/(platform|base|storage|schema)/.*");

  std::vector<std::string> faults;
  std::set<std::pair<std::string, std::string>> reaches;
  for (const auto& [file, spelled] : includes) {
    const std::string header = spelled.substr(1);
    const auto refuse = [&, &file = file](const char* why) {
      faults.push_back(fmt::format("{} includes {}, {}", file, header, why));
    };
    if (std::regex_match(spelled, system_header) && !file.starts_with("core/platform"))
      refuse("which only core/platform may");
    if (spelled.starts_with("<Q") && !file.starts_with("editors/qt") && !file.starts_with("app/editor"))
      refuse("which is Qt");
    if (spelled.starts_with('<')) continue;
    if (layer_of(header) > layer_of(file)) refuse("which lies above it");
    if (file.starts_with("runtime") && header.starts_with("core") && !std::regex_match(header, light_core))
      refuse("which a game does not link");
    if (folder_of(file) != folder_of(header)) reaches.emplace(folder_of(file), folder_of(header));
  }
  for (std::size_t known = 0; std::exchange(known, reaches.size()) < reaches.size();) {
    for (const auto& [from, through] : std::set(reaches)) {
      for (auto next = reaches.lower_bound({through, ""}); next != reaches.end() && next->first == through;
           ++next)
        reaches.emplace(from, next->second);
    }
  }
  for (const auto& [from, to] : reaches) {
    if (from == to) faults.push_back(from + " lies on a loop");
  }
  return faults;
}

TEST(Layout, IncludesPointDownAndNeverRoundALoop) {
  const Includes includes = includes_in_the_source();
  EXPECT_GT(includes.size(), 1000);
  EXPECT_THAT(faults_in(includes), IsEmpty());
}

TEST(Layout, EachKindOfFaultIsFound) {
  EXPECT_THAT(faults_in({{"runtime/data/a.h", "\"runtime/world/b.h"}}), ElementsAre(HasSubstr("above")));
  EXPECT_THAT(faults_in({{"runtime/data/a.h", "\"core/bake/b.h"}}), ElementsAre(HasSubstr("does not link")));
  EXPECT_THAT(faults_in({{"app/cli/a.cpp", "<unistd.h"}}), ElementsAre(HasSubstr("core/platform")));
  EXPECT_THAT(faults_in({{"editors/model/a.cpp", "<QString"}}), ElementsAre(HasSubstr("Qt")));
  EXPECT_THAT(
      faults_in(
          {{"core/a/a.h", "\"core/b/b.h"}, {"core/b/b.cpp", "\"core/c/c.h"}, {"core/c/c.h", "\"core/a/d.h"}}),
      AllOf(SizeIs(3), Contains("core/b lies on a loop")));
}

}  // namespace
}  // namespace skulk
