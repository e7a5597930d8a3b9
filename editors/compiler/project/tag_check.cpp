#include "editors/compiler/project/tag_check.h"

#include "core/assets/level_types.h"
#include "core/assets/lookup.h"
#include "core/assets/project_types.h"
#include "core/assets/query_types.h"

namespace skulk {

std::vector<std::string> tags_in(const Project& project) {
  std::vector<std::string> tags = setting_names(project, faction_table_type.of);
  tags.emplace_back(player_word);
  for (const Document& document : project.documents()) {
    for (const Handle handle :
         document.error ? std::vector<Handle>() : project.elements().subtree(document.root())) {
      for (const std::string_view word :
           split(project[handle].text(marker_type.tags.name).value_or(""), tag_separators))
        tags.emplace_back(word);
    }
  }
  return tags;
}

void check_tags(Report& report, Handle element, std::string_view words) {
  const Project& project = report.project;
  // A lone file, or one that cannot be read, may be where the tag is.
  if (project.document(project_file) == nullptr ||
      std::ranges::any_of(project.documents(), [](const Document& each) { return each.error.has_value(); }))
    return;
  for (const std::string_view word : split(words, tag_separators)) {
    if (word == player_word) continue;
    if (report.known_tags.empty())
      std::ranges::move(tags_in(project), std::inserter(report.known_tags, report.known_tags.end()));
    if (report.known_tags.contains(word)) continue;
    const std::vector<std::string_view> known(report.known_tags.begin(), report.known_tags.end());
    // A query is often written before any level has its markers.
    if (project[element].tag == tagged_spots_type.facts.tag && !closest_name(word, known)) continue;
    report.warning(element, "nothing has the tag {}; {}", in_quotes(word),
                   suggest(word, known, "give it to an archetype or a marker, or name another"));
  }
}

}  // namespace skulk
