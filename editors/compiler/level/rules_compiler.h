#pragma once

#include "editors/compiler/brains/code_builder.h"
#include "editors/compiler/project/report.h"

namespace skulk {

/// Compiles the project's tables of rules, its inputs and its queries into the definitions, and looks things
/// up in them.
class RulesCompiler {
 public:
  RulesCompiler(Report& report, CodeBuilder& code);

  /// Of an archetype's row, or an agent that overrides some of one. With Handle::none, it has the defaults.
  ArchetypeTraits traits_of(Handle holder);

  /// Gives each new word a bit.
  Tags tags_of(Handle holder, std::string_view words);

  [[nodiscard]] Index effect_named(std::string_view id) const { return index_by_id(rules_.effects, id); }

  /// A text, or no_index for no file.
  Index sound_named(const std::string& file) { return file.empty() ? no_index : code_.text(file); }

 private:
  /// The rows of a table, once they have been checked.
  std::vector<const Element*> rows_of(const TableType& table);
  void add_attributes();
  void add_senses();

  Report& report_;
  const Project& project_;
  CodeBuilder& code_;
  Rules& rules_;
};

/// Checks a table of rules: its cells, its ids, and what its columns say together.
void check_rule_table(Report& report, const Document& table);

MovementDef compile_movement(const Element& row);
/// Checks a query as well.
QueryDef compile_query(Report& report, Handle query);

}  // namespace skulk
