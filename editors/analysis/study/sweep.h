#pragma once

#include "core/editing/history.h"
#include "editors/compiler/level/playable_level.h"

namespace skulk {

/// One value of a project that runs may vary, named as TABLE.ROW.COLUMN. For the table "level", the row is an
/// object's id, or SPAWNER#N for its Nth wave. For "playtest", it is "bot".
struct Parameter {
  std::string table;
  std::string row;
  std::string column;

  /// Nothing unless the text has the three parts.
  static std::optional<Parameter> parse(std::string_view text);
  /// The table and row that name an element, if runs can vary it.
  static std::optional<Parameter> of(const Project& project, Handle element);

  [[nodiscard]] std::string label() const { return fmt::format("{}.{}", row, column); }
  /// Fails unless the project has the row, and the row can have this column.
  [[nodiscard]] Result<Handle> find_row(const Project& project, const Document& playtest) const;
};

/// All the elements whose values runs of a playtest can vary.
std::vector<Handle> variable_elements(const Project& project, const Document& playtest);

/// A parameter, and the values to try.
struct Sweep {
  static constexpr std::size_t most_values = 100;
  /// At once. Their results fit a heat map.
  static constexpr std::size_t most_sweeps = 2;

  Parameter parameter;
  std::vector<std::string> values;

  /// "TABLE.ROW.COLUMN=a,b,c".
  static Result<Sweep> parse(std::string_view text);
  static Result<std::vector<std::string>> values_in(std::string_view list);
};

using Setting = std::pair<Parameter, std::string>;

/// Writes each value into its row. It changes nothing if a row is missing.
Result<> write_settings(Transaction& edit, const Document& playtest, std::span<const Setting> settings);

/// A playtest compiled with some values changed. Loading it needs no access to the documents.
struct Variant {
  std::string playtest;
  std::string label;
  std::optional<PreparedLevel> level;  ///< Nothing if it has errors.
  Diagnostics problems;
};

/// The values are applied as a preview, so the documents and the undo history are unchanged.
Result<Variant> prepare_variant(const Project& project, History& history, const Document& playtest,
                                std::span<const Setting> settings, const NodeLibrary& library,
                                ModelLibrary& models);

/// One for each combination of the sweeps' values, with the first sweep's changing fastest.
Result<std::vector<Variant>> prepare_variants(const Project& project, History& history,
                                              const Document& playtest, std::span<const Sweep> sweeps,
                                              const NodeLibrary& library, ModelLibrary& models);

}  // namespace skulk
