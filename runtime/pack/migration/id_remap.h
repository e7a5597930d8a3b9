#pragma once

#include "runtime/data/state/tables.h"
#include "runtime/pack/migration/migrate.h"

namespace skulk {

/// Maps the rows of a level's tables to those of another version of the level, pairing them by stable id.
class IdRemap {
 public:
  IdRemap(const LoadedLevel& before, const LoadedLevel& after, const LiveEdit* edit)
      : before(before), after(after), was(before.definitions), now(after.definitions), edit(edit) {}

  /// The map from old rows to new for a table in Definitions.
  const IndexMap& rows(const Table& table);
  template <class Row>
  const IndexMap& of() {
    return rows(table_of<Row>);
  }

  /// The text's index in the new level. A text that the level lacks is added to `new_texts`, which are
  /// numbered after the level's own.
  Index text_spelled(std::string_view letters);
  Index text(Index old) { return text_spelled(letters(old)); }
  /// An old text's string, or the new id if it named an object that has been renamed.
  [[nodiscard]] std::string_view letters(Index old) const { return renamed(was.texts[old].text); }
  /// Whether `old` is the id of an object that has been removed.
  [[nodiscard]] bool names_lost_object(const Value& old) const;

  const LoadedLevel& before;
  const LoadedLevel& after;
  const Definitions& was;
  const Definitions& now;
  const LiveEdit* const edit;
  std::vector<std::string> new_texts;

 private:
  /// Waves have no ids, so those of a spawner are paired by their order and likeness.
  IndexMap pair_waves();
  [[nodiscard]] std::string_view renamed(const std::string& id) const;

  std::map<const Table*, IndexMap> tables_;
  std::map<std::string, Index, std::less<>> new_text_indices_;
};

}  // namespace skulk
