#pragma once

#include "runtime/data/state/tables.h"
#include "runtime/pack/migration/migrate.h"

namespace skulk {

/// What has become of each row of a level's tables in another version of it. Rows are paired by their ids.
class IdRemap {
 public:
  IdRemap(const LoadedLevel& before, const LoadedLevel& after, const LiveEdit* edit)
      : before(before), after(after), was(before.definitions), now(after.definitions), edit(edit) {}

  /// Of a table of Definitions.
  const IndexMap& rows(const Table& table);
  template <class Row>
  const IndexMap& of() {
    return rows(table_of<Row>);
  }

  /// A text is never lost: one that the new level lacks joins `new_texts`, which are numbered after its own.
  Index text_spelled(std::string_view letters);
  Index text(Index old) { return text_spelled(letters(old)); }
  /// An old text's letters, or the new id of the object that it named.
  [[nodiscard]] std::string_view letters(Index old) const { return renamed(was.texts[old].text); }
  /// Whether it is the id of an object that has gone.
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
