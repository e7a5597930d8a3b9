#include "editors/analysis/study/sweep.h"

#include "core/assets/level_types.h"
#include "core/assets/playtest_types.h"
#include "editors/compiler/project/property_check.h"

namespace skulk {

namespace {

constexpr std::string_view level_word = "level";
constexpr std::string_view playtest_word = "playtest";

/// All variants share one navmesh, so nothing that shapes it can vary.
bool can_vary_in_level(const TypeDecl* type) {
  return type != nullptr && dynamic_cast<const SolidType*>(type) == nullptr && !traits_of(type).is_baked &&
         (type == &wave_type || dynamic_cast<const ObjectType*>(type) != nullptr) &&
         std::ranges::any_of(type->properties(), &PropertyDecl::is_quantity);
}

}  // namespace

std::optional<Parameter> Parameter::parse(std::string_view text) {
  const std::size_t first = text.find('.');
  const std::size_t second = first == std::string_view::npos ? first : text.find('.', first + 1);
  if (second == std::string_view::npos) return std::nullopt;
  const std::string table(trim(text.substr(0, first)));
  const std::string_view column = trim(text.substr(second + 1));
  // Only a table's headings are read in any case.
  return Parameter{table, std::string(trim(text.substr(first + 1, second - first - 1))),
                   table == level_word ? std::string(column) : lower_case(column)};
}

std::optional<Parameter> Parameter::of(const Project& project, Handle element) {
  const Document& document = project.document_of(element);
  const Element& own = project[element];
  if (project.type_of(element) == &bot_cue_type) return Parameter{std::string(playtest_word), own.tag};
  if (document.kind == DocumentKind::table && !own.id().empty())
    return Parameter{document.name(), std::string(own.id())};
  if (document.kind != DocumentKind::level || !can_vary_in_level(project.type_of(element)))
    return std::nullopt;
  return Parameter{std::string(level_word), project.type_of(element) == &wave_type
                                                ? fmt::format("{}#{}", project[own.parent].id(),
                                                              number_among_its_kind(project, element))
                                                : std::string(own.id())};
}

std::vector<Handle> variable_elements(const Project& project, const Document& playtest) {
  std::vector<Handle> all;
  const Document* level =
      playtest.error ? nullptr : project.document(level_path(playtest_level(project, playtest.root())));
  const auto add = [&](const Document& document) {
    if (document.error) return;
    std::ranges::copy_if(project.elements().subtree(document.root()), std::back_inserter(all),
                         [&](Handle element) { return Parameter::of(project, element).has_value(); });
  };
  for (const Document& document : project.documents()) {
    if (document.kind == DocumentKind::table) add(document);
  }
  add(playtest);
  if (level != nullptr) add(*level);
  return all;
}

Result<Handle> Parameter::find_row(const Project& project, const Document& playtest) const {
  const bool is_table = table != level_word && table != playtest_word;
  const std::string place = is_table ? fmt::format("tables/{}.csv", table) : "the " + table;
  if (const Document* document = project.document(place);
      is_table && (document == nullptr || document->error))
    return failure(
        "there is no readable table {}; name one in the tables folder, without .csv, or level or playtest",
        in_quotes(table));
  std::vector<std::string> rows;
  Handle found = Handle::none;
  for (const Handle element : variable_elements(project, playtest)) {
    const Parameter own = *of(project, element);
    if (own.table == table) rows.push_back(own.row);
    if (own.table == table && own.row == row && found == Handle::none) found = element;
  }
  if (found == Handle::none)
    return failure(
        "{} has no row {}; {}", place, in_quotes(row),
        suggest(row, std::vector<std::string_view>(rows.begin(), rows.end()),
                is_table ? "give a row's id"
                : table == playtest_word
                    ? "add a bot"
                    : "give SPAWNER#N for a wave, or the id of an object that does not shape the navmesh"));
  const TypeDecl* type = project.type_of(found);
  std::vector<std::string_view> columns;
  for (const PropertyDecl* property : type->properties()) {
    if (!property->holds_vector()) columns.push_back(property->name);
  }
  const bool has_keys = type == &archetype_type || type == &agent_type || type == &spawner_type;
  const bool is_open_ended =
      (has_keys && column.starts_with(key_override_prefix)) ||
      (has_keys && type != &spawner_type && column.starts_with(attribute_column_prefix));
  if (std::ranges::count(columns, column) == 0 && !is_open_ended)
    return failure("{} has no column {}; {}", is_table ? place : in_quotes(row), in_quotes(column),
                   suggest(column, columns, "the reference lists them"));
  return found;
}

Result<Sweep> Sweep::parse(std::string_view text) {
  const std::size_t equals = text.find('=');
  const std::optional<Parameter> parameter = Parameter::parse(text.substr(0, equals));
  if (equals == std::string_view::npos || !parameter)
    return failure("write the sweep like archetypes.guard.speed=1,1.5,2");
  return values_in(text.substr(equals + 1)).map([&](std::vector<std::string> values) {
    return Sweep{*parameter, std::move(values)};
  });
}

Result<std::vector<std::string>> Sweep::values_in(std::string_view list) {
  std::vector<std::string> values;
  for (const std::string_view value : split(list, ",")) {
    if (!trim(value).empty()) values.emplace_back(trim(value));
  }
  if (values.empty() || values.size() > most_values)
    return failure("give from 1 to {} values, with commas between them", most_values);
  return values;
}

Result<> write_settings(Transaction& edit, const Document& playtest, std::span<const Setting> settings) {
  std::vector<std::pair<Handle, std::string_view>> cells;
  for (const auto& [parameter, value] : settings) {
    const Result<Handle> row = parameter.find_row(edit.project(), playtest);
    if (!row) return tl::unexpected(row.error());
    if (std::ranges::count(cells, std::pair(*row, std::string_view(parameter.column))) > 0)
      return failure("{} is varied twice; choose two different values", parameter.label());
    cells.emplace_back(*row, parameter.column);
  }
  for (std::size_t index = 0; index < cells.size(); ++index)
    edit.set_text(cells[index].first, cells[index].second, settings[index].second);
  return {};
}

Result<Variant> prepare_variant(const Project& project, History& history, const Document& playtest,
                                std::span<const Setting> settings, const NodeLibrary& library,
                                ModelLibrary& models) {
  Result<> written;
  if (!settings.empty())
    history.preview("Sweep", [&](Transaction& edit) { written = write_settings(edit, playtest, settings); });
  Result<Variant> variant = written.map([&] {
    std::vector<std::string> labels;
    for (const auto& [parameter, value] : settings)
      labels.push_back(fmt::format("{}={}", parameter.label(), value));
    Report report(project);
    auto level = PreparedLevel::of_playtest(report, playtest, library, models);
    return Variant{playtest.path, fmt::format("{}", fmt::join(labels, ", ")), std::move(level),
                   report.finish()};
  });
  if (!settings.empty()) history.cancel_preview();
  return variant;
}

Result<std::vector<Variant>> prepare_variants(const Project& project, History& history,
                                              const Document& playtest, std::span<const Sweep> sweeps,
                                              const NodeLibrary& library, ModelLibrary& models) {
  constexpr std::size_t most_variants = 400;
  std::size_t count = 1;
  for (const Sweep& sweep : sweeps) count *= sweep.values.size();
  if (count > most_variants)
    return failure("the sweeps make {} combinations, and can make {}; give fewer values", count,
                   most_variants);
  std::vector<Variant> variants;
  for (std::size_t index = 0; index < count; ++index) {
    std::vector<Setting> settings;
    for (std::size_t rest = index; const Sweep& sweep : sweeps)
      settings.emplace_back(
          sweep.parameter,
          sweep.values[std::exchange(rest, rest / sweep.values.size()) % sweep.values.size()]);
    Result<Variant> variant = prepare_variant(project, history, playtest, settings, library, models);
    if (!variant) return tl::unexpected(variant.error());
    variants.push_back(std::move(*variant));
  }
  return variants;
}

}  // namespace skulk
