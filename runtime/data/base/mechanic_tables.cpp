#include "runtime/data/base/mechanic_tables.h"

#include <algorithm>

namespace skulk {

MechanicTables::MechanicTables(const MechanicTables& other) {
  tables_.reserve(other.tables_.size());
  for (const auto& [key, rows] : other.tables_) tables_.emplace_back(key, rows->copy());
}

const AnyRows& MechanicTables::rows(const MechanicTableKey& key) const {
  for (const auto& [own, rows] : tables_) {
    if (own == &key) return *rows;
  }
  return key.no_rows();
}

AnyRows& MechanicTables::rows_to_change(const MechanicTableKey& key) {
  for (const auto& [own, rows] : tables_) {
    if (own == &key) return *rows;
  }
  return *tables_.emplace_back(&key, key.no_rows().copy()).second;
}

bool MechanicTables::has_sound_numbers() const {
  return std::ranges::all_of(tables_, [](const auto& table) { return table.second->has_sound_numbers(); });
}

bool MechanicTables::visit_references(ReferenceVisitor& visitor) {
  for (const auto& [key, rows] : tables_) rows->visit_references(visitor);
  return true;
}

std::size_t MechanicTables::size_in_bytes(Keys keys) const {
  std::size_t size = 0;
  for (const MechanicTableKey* key : keys) size += rows(*key).size_in_bytes();
  return size;
}

char* MechanicTables::put(Keys keys, char* out) const {
  for (const MechanicTableKey* key : keys) out = rows(*key).put(out);
  return out;
}

bool MechanicTables::read(Keys keys, std::string_view& in) {
  return std::ranges::all_of(keys,
                             [&](const MechanicTableKey* key) { return rows_to_change(*key).read(in); });
}

std::optional<std::string> MechanicTables::first_difference(Keys keys, const MechanicTables& other) const {
  for (const MechanicTableKey* key : keys) {
    if (const auto inner = rows(*key).first_difference(other.rows(*key)))
      return fmt::format(".{}{}", key->name, *inner);
  }
  return std::nullopt;
}

void MechanicTables::describe(Keys keys, TypeInfo& holder, std::size_t offset) {
  for (const MechanicTableKey* key : keys) {
    holder.add_field(key->name, key->no_rows().type(), offset).reach = [key](void* tables) {
      return static_cast<MechanicTables*>(tables)->rows_to_change(*key).list();
    };
    if (!key->former_name.empty()) holder.former_names.push_back({key->name, key->former_name});
  }
}

}  // namespace skulk
