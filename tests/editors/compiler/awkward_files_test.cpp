#include <clocale>
#include <regex>

#include <nlohmann/json.hpp>

#include "app/cli/commands/commands.h"
#include "editors/compiler/pack/shipping.h"
#include "tests/support/level_fixture.h"
#include "tests/support/past_limits.h"

namespace skulk {
namespace {

class FilePastALimit : public testing::TestWithParam<std::size_t> {};

TEST_P(FilePastALimit, IsNamedWithItsCauseAndLeftAlone) {
  const PastLimit limit = past_limits()[GetParam()];
  const ScratchProject files;
  const std::string text = limit.text();
  files.write(limit.file, text);
  const ProgramResult checked = run_program("skulk", {"check", files.path});
  EXPECT_EQ(checked.status, 1);
  EXPECT_THAT(split(checked.errors, "\n"),
              Contains(AllOf(HasSubstr(limit.file + ':'), HasSubstr(": error: "), HasSubstr(limit.cause))));
  run_program("skulk", {"format", files.path});
  EXPECT_TRUE(read_file(files.path / limit.file, text.size()) == text);
}

INSTANTIATE_TEST_SUITE_P(Each, FilePastALimit, testing::Range<std::size_t>(0, past_limits().size()),
                         [](const auto& each) { return past_limits()[each.param].name; });

std::string played_hash(const Path& folder) {
  const ProgramResult played = run_program("skulk", {"play", folder, "--seconds", "3", "--json"});
  EXPECT_EQ(played.errors, "");
  return nlohmann::json::parse(played.out).at("hash");
}

TEST(AwkwardFiles, TablesPlayAsTheCleanOneDoes) {
  const ScratchProject files;
  const std::string table = "tables/archetypes.csv";
  const std::string clean = replace_all(files.read(table), "guard.xml,,2,", "guard.xml,,2.25,");
  const std::string as_shipped = played_hash(files.path);
  files.write(table, clean);
  const std::string expected = played_hash(files.path);
  ASSERT_NE(expected, as_shipped);
  const std::string continental =
      std::regex_replace(replace_all(clean, ",", ";"), std::regex(R"((\d)\.(\d))"), "$1,$2");
  for (const std::string& text :
       {std::string(byte_order_mark) + replace_all(clean, "\n", "\r\n"), continental,
        replace_all(clean, ",", "\t"), std::regex_replace(clean, std::regex("[^,\n]+"), "\"$&\""),
        "Our enemies,,\n\n" + replace_all(clean, "\n", "\n,,,\n"),
        replace_all(replace_all(clean, "speed", " Speed "), "turn_rate", "Turn Rate"),
        replace_all(clean, "/", "\\")}) {
    files.write(table, text);
    EXPECT_EQ(played_hash(files.path), expected) << text;
  }
}

TEST(AwkwardFiles, EachEncodingAndAnyPathPlayTheSame) {
  const ScratchProject files;
  const std::string expected = played_hash(files.path);
  const std::string level = "<!-- café -->\n" + files.read(main_level);
  for (const char* encoding : {"UTF-16", "UTF-16BE", "UTF-32", "UTF-32BE", "ISO-8859-1"}) {
    files.write("clean", fmt::format("<?xml version='1.0' encoding='{}'?>\n{}", encoding, level));
    ASSERT_EQ(
        run_shell(files.path, fmt::format("iconv -f UTF-8 -t {} clean >{}", encoding, main_level)).status, 0);
    EXPECT_EQ(played_hash(files.path), expected) << encoding;
  }
  const ScratchFolder parent;
  const Path odd = parent.path / "Jeu d'été 守";
  std::filesystem::copy(files.path, odd, std::filesystem::copy_options::recursive);
  std::filesystem::rename(odd / guard_tree, odd / "behaviours/Wächter am Tor.xml");
  ASSERT_TRUE(write_file(
      odd / "tables/archetypes.csv",
      replace_all(files.read("tables/archetypes.csv"), guard_tree, "behaviours\\Wächter am Tor.xml")));
  EXPECT_EQ(played_hash(odd), expected);
}

TEST(AwkwardFiles, ALocaleWithDecimalCommasChangesNothing) {
  const auto everything_written = [] {
    const ScratchProject files;
    std::ostringstream said;
    const Console console{said, said};
    EXPECT_EQ(run_play({.source = {files.path}, .seconds = 3, .trace = files.path / "trace"}, console), 0);
    EXPECT_EQ(run_pack({.project = files.path, .out = files.path / "pack"}, console), 0);
    EXPECT_EQ(run_export({.source = {.project = files.path, .out = files.path / "export"}}, console), 0);
    return contents_of(files.path);
  };
  const auto expected = everything_written();

  const ScratchFolder locales;
  ASSERT_EQ(run_shell(locales.path, "localedef -i de_DE -f ISO-8859-1 ./commas").status, 0);
  set_environment("LOCPATH", locales.path.string());
  // As Qt does, and a game may.
  const char* const chosen = std::setlocale(LC_ALL, is_windows ? "German" : "commas");
  set_environment("LOCPATH", "");
  ASSERT_NE(chosen, nullptr);
  EXPECT_EQ(std::to_string(0.5), "0,500000");
  const auto written = everything_written();
  std::setlocale(LC_ALL, "C");
  for (const auto& [path, bytes] : expected) EXPECT_TRUE(written.at(path) == bytes) << path;
}

TEST(AwkwardFiles, ANameInTheWrongCaseGetsAHint) {
  const ScratchProject files;
  files.write_level("<mesh id='m' file='Models\\Biped.GLB'/>\n");
  run_shell(files.path, "mv tables/senses.csv tables/Senses.csv");
  EXPECT_THAT(run_program("skulk", {"check", files.path}).errors,
              AllOf(HasSubstr("did you mean 'models/biped.glb', in another case?"),
                    HasSubstr("tables/Senses.csv, in another case")));
  EXPECT_THAT(run_shell(files.path, "skulk check Levels/Main.level").errors,
              HasSubstr("there is levels/main.level, in another case"));
}

}  // namespace
}  // namespace skulk
