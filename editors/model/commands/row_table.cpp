#include "editors/model/commands/row_table.h"

#include "core/assets/animation_lookup.h"
#include "core/assets/archetype_rows.h"
#include "core/assets/project_types.h"
#include "core/editing/naming.h"
#include "editors/compiler/level/animation_binding.h"
#include "editors/compiler/project/property_check.h"
#include "editors/model/properties/property_edits.h"

namespace skulk {

namespace {

/// The key of a row's brain that a column sets, if it has one.
const KeyDef* key_for(const Workbench& bench, Handle row, std::string_view column) {
  Report ignored(bench.project);
  const auto brain =
      std::ranges::find(bench.brains(), BrainRecipe::of_archetype(ignored, row), &BrainSources::recipe);
  if (brain == bench.brains().end()) return nullptr;
  const auto key = std::ranges::find(brain->keys.keys, column.substr(key_override_prefix.size()),
                                     [](const KeyDef& each) { return lower_case(each.name); });
  return key == brain->keys.keys.end() ? nullptr : &*key;
}

}  // namespace

const PropertyDecl& RowTable::column_named(const std::string& name) {
  if (const auto known = std::ranges::find(columns_, name, &PropertyDecl::name); known != columns_.end())
    return **known;
  const std::string& kept = names_.emplace_back(name);
  const bool is_key = name.starts_with(key_override_prefix);
  columns_.push_back(&declarations_.emplace_back(
      &loose_, PropertyKind::text, kept,
      PropertyFacts{.label = kept,
                    .help = is_key ? "The first value of this key of its brain."
                            : name.starts_with(attribute_column_prefix)
                                ? "Its most of this attribute, which it also starts with."
                                : "A column of your own. Skulk keeps it, and does not read it."}));
  return *columns_.back();
}

void RowTable::refresh() {
  const Project& project = bench_.project;
  rows_ = settings_of(project, type_.of);
  ids_ = IdIndex(project, rows_);
  if (columns_.empty()) {
    columns_.assign(type_.row.properties().begin(), type_.row.properties().end());
  }
  if (const Document* table = project.document(type_.path)) {
    for (const std::string& name : table->file.style.columns) {
      if (!name.starts_with('#')) column_named(name);
    }
  }
  for (const Handle row : rows_) {
    for (const Attribute& cell : project[row].attributes) {
      if (!trim(cell.value).empty()) column_named(cell.name);
    }
  }
}

Result<> RowTable::check_cell(Handle row, const PropertyDecl& column) const {
  const Project& project = bench_.project;
  const Element& element = project[row];
  if (Result<> fine = check_value(project, element, column, {.archetypes = &ids_});
      !fine || !element.text(column.name))
    return fine;
  if (&column == id_column_ && ids_.find(element.id()) != row)
    return failure("another row has this id; rename one of them");
  if (&column == &archetype_type.parent) return check_parents(project, row);
  const std::string text(trim(*element.text(column.name)));
  if (column.kind == PropertyKind::file &&
      std::ranges::count(options_for(project, column, Handle::none),
                         std::get<std::string>(*column.parse(text))) == 0 &&
      (project.document(text) == nullptr || &column != &archetype_type.tree))
    return failure("{} is not its kind of file; choose one from the list", in_quotes(text));
  if (const auto character = &column == &archetype_type.body.wears
                                 ? bench_.models.characters.get(project, animation_for(project, row))
                                 : nullptr;
      character && character->model) {
    for (const std::string_view name : extras_in(text)) {
      if (!character->extras.contains(name))
        return failure("its animation has no extra {}; choose from the list", in_quotes(name));
    }
  }
  if (column.name.starts_with(attribute_column_prefix))
    return attribute_type.max.parse(text).map([](const PropertyValue& /*sound*/) {});
  if (!column.name.starts_with(key_override_prefix)) return {};
  const KeyDef* key = key_for(bench_, row, column.name);
  if (key == nullptr) return failure("its brain has no such key; add the key, or remove the value");
  Definitions scratch;
  CodeBuilder code(scratch);
  return parse_key_value(key->type, text, code).map([](Value /*unused*/) {});
}

RowTable::Cell RowTable::cell(Handle row, const PropertyDecl& column) const {
  const Project& project = bench_.project;
  const Handle giver = giver_of(project, row, column.name);
  const Result<> fine = check_cell(row, column);
  return {shown_text(project, row, column), giver,
          giver == row && inherits(project, row, column.name) && lineage_of(project, row).size() > 1,
          fine ? "" : fine.error()};
}

std::vector<std::string> RowTable::unused_key_columns() const {
  std::set<std::string> names;
  for (const BrainSources& brain : bench_.brains()) {
    for (const Blackboard::Name& name : brain.keys.names) {
      if (name.scope == Blackboard::outermost && name.declaration != Handle::none)
        names.insert(std::string(key_override_prefix) + lower_case(name.spelling));
    }
  }
  for (const std::string& id : setting_names(bench_.project, attribute_table_type.of))
    names.insert(std::string(attribute_column_prefix) + lower_case(id));
  if (&type_ != &archetype_table_type) return {};
  for (const PropertyDecl* column : columns_) names.erase(std::string(column->name));
  return {names.begin(), names.end()};
}

Result<> RowTable::add_column(std::string_view heading) {
  const std::string name = column_name(heading);
  if (name.empty() || name.starts_with('#')) return failure("a column needs a name; write one such as notes");
  if (std::ranges::count(columns_, name, &PropertyDecl::name) > 0)
    return failure("there is a column {} already; choose another name", in_quotes(name));
  column_named(name);
  return {};
}

Result<> RowTable::apply(const std::string& label, std::vector<Change> changes) {
  const Project& project = bench_.project;
  // Judged before any change, so that a value that was inherited when it was copied stays so.
  std::erase_if(changes, [&](const Change& change) {
    return change.row != Handle::none &&
           trim(change.text) == trim(shown_text(project, change.row, *change.column));
  });
  std::set<std::string_view> new_ids;
  for (const Change& change : changes) {
    if (change.column != id_column_) continue;
    const std::string_view id = trim(change.text);
    if (const auto parsed = change.column->parse(id); !parsed) return tl::unexpected(parsed.error());
    if (ids_.find(id) != Handle::none || !new_ids.insert(id).second)
      return failure("{} is taken; choose another id", in_quotes(id));
  }
  // Ids last, so that a parent that is named in the same paste follows a rename.
  std::ranges::stable_partition(changes, [&](const Change& change) { return change.column != id_column_; });
  bench_.history.apply(label, [&](Transaction& edit) {
    std::map<std::size_t, Handle> added;
    for (const Change& change : changes) {
      if (change.row == Handle::none) added[change.new_row] = Handle::none;
    }
    for (auto& [number, row] : added)
      row = edit.insert(project.document(type_.path)->root(), Transaction::at_end, archetype_type.facts.tag);
    for (const auto& [row, column, text, new_row] : changes) {
      if (row != Handle::none && column == id_column_) {
        rename(edit, row, text);
      } else if (const Handle target = row != Handle::none ? row : added[new_row]; trim(text).empty()) {
        edit.unset(target, column->name);
      } else {
        edit.set_text(target, column->name, trim(text));
      }
    }
    for (const auto& [number, row] : added) {
      if (project[row].id().empty())
        edit.set(row, *id_column_, numbered_id(type_.of, IdIndex(project, settings_of(project, type_.of))));
    }
  });
  refresh();
  return {};
}

Result<> RowTable::set(Handle row, const PropertyDecl& column, const std::string& text) {
  return apply(&column == id_column_ ? "Rename" : "Set " + lower_case(column.label()),
               {{row, &column, text}});
}

Result<> RowTable::fill_down(const Block& block) {
  if (block.rows.size() < 2) return failure("select a cell and those below it first");
  std::vector<Change> changes;
  for (const PropertyDecl* column : block.columns) {
    for (const Handle row : std::span(block.rows).subspan(1)) {
      if (column != id_column_)
        changes.push_back({row, column, shown_text(bench_.project, block.rows[0], *column)});
    }
  }
  return apply("Fill down", std::move(changes));
}

void RowTable::clear(const Block& block) {
  bench_.history.apply("Clear cells", [&](Transaction& edit) {
    for (const Handle row : block.rows) {
      for (const PropertyDecl* column : block.columns) {
        if (column != id_column_ && bench_.project[row].text(column->name)) edit.unset(row, column->name);
      }
    }
  });
}

std::string RowTable::copy(const Block& block, bool with_headings) const {
  Cells cells(with_headings ? 1 : 0);
  for (const PropertyDecl* column : std::span(block.columns).first(with_headings ? block.columns.size() : 0))
    cells[0].emplace_back(column->name);
  for (const Handle row : block.rows) {
    std::vector<std::string>& line = cells.emplace_back();
    for (const PropertyDecl* column : block.columns) line.push_back(shown_text(bench_.project, row, *column));
  }
  return write_cells(cells);
}

std::vector<RowTable::Change> RowTable::changes_by_heading(const Cells& cells) {
  std::vector<const PropertyDecl*> columns;
  for (const std::string& heading : cells[0]) {
    // "Speed (m/s)", as the table shows it.
    const std::string plain = column_name(heading.substr(0, heading.find('(')));
    columns.push_back(plain.empty()
                          ? nullptr
                          : &column_named(type_.row.find(plain) != nullptr ? plain : column_name(heading)));
  }
  const auto id_column = static_cast<std::size_t>(std::ranges::find(columns, id_column_) - columns.begin());
  std::vector<Change> changes;
  for (std::size_t line = 1; line < cells.size(); ++line) {
    if (std::ranges::all_of(cells[line], [](const std::string& cell) { return trim(cell).empty(); }))
      continue;
    const Handle row =
        id_column < cells[line].size() ? ids_.find(trim(cells[line][id_column])) : Handle::none;
    for (std::size_t place = 0; place < std::min(columns.size(), cells[line].size()); ++place) {
      if (columns[place] != nullptr) changes.push_back({row, columns[place], cells[line][place], line});
    }
  }
  return changes;
}

Result<> RowTable::paste(std::string_view text, const Block& selected, const Block& onward) {
  constexpr std::size_t most_bytes = 4 * mebibyte;
  if (text.size() > most_bytes)
    return failure("the clipboard holds more than {} MB; copy fewer cells", most_bytes / mebibyte);
  const Cells cells = read_cells(text);
  if (cells.empty()) return failure("the clipboard has no cells; copy some first");
  if (cells.size() > 1 && std::ranges::count(cells[0], id_column_->name, column_name) > 0)
    return apply("Paste", changes_by_heading(cells));

  std::vector<Change> changes;
  if (cells.size() == 1 && cells[0].size() == 1) {
    for (const Handle row : selected.rows) {
      for (const PropertyDecl* column : selected.columns) changes.push_back({row, column, cells[0][0]});
    }
    if (!changes.empty()) return apply("Paste", std::move(changes));
  }
  for (std::size_t line = 0; line < cells.size(); ++line) {
    if (cells[line].size() > onward.columns.size())
      return failure(
          "the cells are {} wide, and there is room for {}; paste further left, or copy them with their "
          "headings",
          cells[line].size(), onward.columns.size());
    for (std::size_t place = 0; place < cells[line].size(); ++place)
      changes.push_back({line < onward.rows.size() ? onward.rows[line] : Handle::none, onward.columns[place],
                         cells[line][place], line});
  }
  return apply("Paste", std::move(changes));
}

}  // namespace skulk
