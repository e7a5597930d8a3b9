#pragma once

#include "editors/compiler/brains/code_builder.h"
#include "editors/compiler/project/report.h"

namespace skulk {

/// Compiles the project's tables of rules, its inputs and its queries into the definitions, and looks things
/// up in them.
class RulesCompiler {
 public:
  RulesCompiler(Report& report, CodeBuilder& code);

  /// The traits of an archetype's row, or of an agent with its overrides. Handle::none gives the defaults.
  ArchetypeTraits traits_of(Handle holder);

  /// Converts tag names to a bit set, and assigns a bit to each new name.
  Tags tags_of(Handle holder, std::string_view words);

  /// Gives bits to tags that only brains name, while there is room, so that a run can say whom they left out.
  void add_spare_tags(const std::set<std::string>& words);

  [[nodiscard]] Index effect_named(std::string_view id) const { return index_by_id(rules_.effects, id); }

  /// The text index of a sound file's name, or no_index if the name is empty.
  Index sound_named(const std::string& file) { return file.empty() ? no_index : code_.text(file); }

 private:
  /// The rows of a table, once they have been checked.
  std::vector<const Element*> rows_of(const TableType& table);
  void add_attributes();
  void add_senses();
  void add_weapons();
  void take_sides(Handle holder, const Element& row, ArchetypeTraits& traits);

  Report& report_;
  const Project& project_;
  CodeBuilder& code_;
  Rules& rules_;
  /// The rows that were added to Definitions::senses for factions, by the row that they copy and what they
  /// notice.
  std::map<std::pair<Index, Tags>, Index> faction_senses_;
};

/// Checks a table of rules: its cells, its ids, and what its columns say together.
void check_rule_table(Report& report, const Document& table);

MovementDef compile_movement(const Element& row);

}  // namespace skulk
