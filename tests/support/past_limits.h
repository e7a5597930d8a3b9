#pragma once

#include <functional>
#include <vector>

#include <fmt/format.h>

#include "core/base/files.h"

namespace skulk {

/// A file for the starter project that `skulk check` must refuse.
struct PastLimit {
  std::string name;
  std::string file;
  std::function<std::string()> text;
  std::string cause;  ///< A part of the message.
};

inline std::string repeated(std::size_t count, std::string_view piece) {
  std::string text(piece);
  while (text.size() < count * piece.size()) text.append(text, 0, count * piece.size() - text.size());
  return text;
}

/// The pattern, with each number from 0 for `{0}` and the next for `{1}`.
inline std::string numbered(std::size_t count, std::string_view pattern) {
  std::string text;
  for (std::size_t i = 0; i < count; ++i) text += fmt::format(fmt::runtime(pattern), i, i + 1);
  return text;
}

inline std::vector<PastLimit> past_limits() {
  const std::string level = "levels/main.level";
  const std::string tree = "behaviours/guard.xml";
  const std::string chart = "behaviours/dog.scxml";
  const std::string table = "tables/archetypes.csv";
  const auto objects = [](const std::string& inner) {
    return "<level version='1'>\n<box id='ground' size='40 1 40'/>\n" + inner + "</level>\n";
  };
  const auto trees = [](const std::string& inner) {
    return "<root BTCPP_format='4' main_tree_to_execute='t0'>" + inner + "</root>";
  };
  const auto nodes = [=](const std::string& inner) {
    return trees("<BehaviorTree ID='t0'>" + inner + "</BehaviorTree>");
  };
  return {
      {"FileSize", level, [] { return std::string(max_document_bytes + 1, ' '); },
       "over the limit of 64 MiB"},
      {"Elements", level, [=] { return objects(repeated(15'000'000, "<a/>")); },
       "more than 1000000 elements"},
      {"Attributes", level,
       [=] { return objects("<marker id='m'" + numbered(1'000'000, " a{0}=''") + "/>"); },
       "more than 1000000 elements and attributes"},
      {"Rows", table, [] { return "id\n" + repeated(30'000'000, "a\n"); }, "more than 1000000 cells"},
      {"Columns", table, [] { return "id" + numbered(100'000, ",c{0}") + "\n"; }, "1024"},
      {"Nesting", level,
       [=] { return objects(repeated(1'000'000, "<group>") + repeated(1'000'000, "</group>")); }, "256"},
      {"Position", level, [=] { return objects("<marker id='m' position='200000 0 0'/>"); }, "100"},
      {"Extent", level, [=] { return objects("<box id='far' position='90000 0 90000'/>"); },
       "too large for 0.2 m cells"},
      {"Points", level,
       [=] {
         return objects("<zone id='z'>" + numbered(50'000, "<point position='{0} 0 {1}'/>") + "</zone>");
       },
       "1000"},
      {"Wave", level,
       [=] { return objects("<spawner id='s'><wave archetype='rat' count='10001'/></spawner>"); }, "10000"},
      {"Agents", level,
       [=] {
         return objects("<spawner id='s'>" + repeated(26, "<wave archetype='rat' count='10000'/>") +
                        "</spawner>");
       },
       "over the limit of 250000"},
      {"NotANumber", level, [=] { return objects("<box id='b' position='0 nan 0'/>"); }, "'0 nan 0'"},
      {"NotANumberInATable", table, [] { return "id,speed\nguard,NaN\n"; }, "'NaN'"},
      {"ScriptLength", tree,
       [=] { return nodes("<Script code='a := 1" + repeated(10'000'000, " + 1") + "'/>"); }, "4096"},
      {"ScriptNesting", tree,
       [=] { return nodes("<Script code='a := " + repeated(2000, "(") + "1" + repeated(2000, ")") + "'/>"); },
       "64"},
      {"RecursiveSubtree", tree, [=] { return nodes("<SubTree ID='t0'/>"); }, "calls itself"},
      {"DoublingSubtrees", tree,
       [=] {
         return trees(numbered(40,
                               "<BehaviorTree ID='t{0}'><Sequence><SubTree ID='t{1}'/><SubTree "
                               "ID='t{1}'/></Sequence></BehaviorTree>") +
                      "<BehaviorTree ID='t40'><AlwaysSuccess/></BehaviorTree>");
       },
       "100000"},
      {"Trees", tree,
       [=] { return trees(numbered(100'000, "<BehaviorTree ID='t{0}'><AlwaysSuccess/></BehaviorTree>")); },
       "more than 2000 trees"},
      {"ChainedSubtrees", tree,
       [=] {
         return trees(numbered(1900, "<BehaviorTree ID='t{0}'><SubTree ID='t{1}'/></BehaviorTree>") +
                      "<BehaviorTree ID='t1900'><AlwaysSuccess/></BehaviorTree>");
       },
       "1000"},
      {"EmptyLevel", level, [] { return ""; }, "empty"},
      {"EmptyTree", tree, [] { return ""; }, "empty"},
      {"EmptyChart", chart, [] { return ""; }, "empty"},
      {"EmptyTable", table, [] { return ""; }, "id"},
      {"TruncatedLevel", level, [=] { return objects("").substr(0, 40); }, "malformed"},
      {"TruncatedChart", chart, [] { return "<scxml><state id='a'>"; }, "not closed"},
      {"TruncatedTable", table, [] { return "id,tags\nguard,\"fo"; }, "quote"},
      {"ConflictMarkers", level, [=] { return objects("<<<<<<< ours\n=======\n>>>>>>> theirs\n"); },
       "conflict"},
      {"NewerVersion", level, [] { return "<level version='2'/>"; }, "newer"}};
}

}  // namespace skulk
