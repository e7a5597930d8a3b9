#include "editors/compiler/brains/near_miss_check.h"

#include <regex>

#include "editors/compiler/brains/built_in_events.h"
#include "runtime/systems/senses/hearing.h"

namespace skulk {

namespace {

void add_names(std::map<std::string, std::set<std::string>, std::less<>>& names, const Project& project,
               const Element& element) {
  static const std::regex sharing(R"(\bshare\s*\(\s*['"]([^'"]+))");
  const TypeDecl* type = project.type_of(element.handle);
  for (const auto& [port, kind] : {std::pair{"stimulus", "stimulus"}, {"what", "claim"}}) {
    if (const PropertyDecl* property = type != nullptr ? type->find(port) : nullptr)
      names[kind].emplace(element.text(port).value_or(property->facts.default_value));
  }
  for (const Attribute& attribute : element.attributes) {
    if (attribute.value.find("share") == std::string::npos) continue;
    for (std::sregex_iterator each(attribute.value.begin(), attribute.value.end(), sharing);
         each != std::sregex_iterator(); ++each)
      names["squad key"].insert(each->str(1));
  }
}

void find_names(Report& report) {
  const Project& project = report.project;
  std::ranges::move(built_in_stimuli(),
                    std::inserter(report.loose_names["stimulus"], report.loose_names["stimulus"].end()));
  for (const Document& document : project.documents()) {
    const bool gives_names = document.kind == DocumentKind::tree || document.kind == DocumentKind::chart;
    if (document.error || !gives_names) continue;
    for (const Handle handle : project.elements().subtree(document.root()))
      add_names(report.loose_names, project, project[handle]);
  }
}

}  // namespace

void check_near_miss(Report& report, Handle element, std::string_view kind, std::string_view name) {
  if (report.loose_names.empty()) find_names(report);
  std::vector<std::string_view> known;
  for (const std::string_view given : report.loose_names[std::string(kind)]) {
    if (is_kind_of(given, name)) return;
    known.insert(known.end(), {given, given.substr(0, given.find('.'))});
  }
  // With one letter changed, a short word is just another word, as hunt is beside hurt.
  const bool is_short = name.size() - (name.rfind('.') + 1) < 5;
  if (const auto meant = closest_name(name, known); meant && (!is_short || meant->size() != name.size()))
    report.warning(element, "nothing in the project gives the {} {}; did you mean {}?", kind, in_quotes(name),
                   in_quotes(*meant));
}

}  // namespace skulk
