#pragma once

#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "core/storage/type_info.h"

namespace skulk {

// State and Definitions each hold the mechanics' tables without knowing their types. To files, hashes and
// validation, each such table is one more field of its holder. A mechanic declares one as a MechanicTable.

class ReferenceVisitor;

/// A std::vector of rows of some type.
class AnyRows {
 public:
  virtual ~AnyRows() = default;

  [[nodiscard]] virtual std::unique_ptr<AnyRows> copy() const = 0;
  /// The std::vector itself.
  [[nodiscard]] virtual void* list() = 0;
  [[nodiscard]] virtual const TypeInfo& type() const = 0;
  [[nodiscard]] virtual std::size_t size_in_bytes() const = 0;
  virtual char* put(char* out) const = 0;
  virtual bool read(std::string_view& in) = 0;
  /// `other` must have rows of the same type.
  [[nodiscard]] virtual std::optional<std::string> first_difference(const AnyRows& other) const = 0;
  [[nodiscard]] virtual bool has_sound_numbers() const = 0;
  virtual void visit_references(ReferenceVisitor& visitor) = 0;
};

/// Identifies one table. Keys are compared by address.
struct MechanicTableKey {
  std::string_view name;         ///< The table's name in files.
  std::string_view former_name;  ///< Its name in older files, if it has been renamed.
  const AnyRows& (*no_rows)();
};

class MechanicTables {
 public:
  using Keys = std::span<const MechanicTableKey* const>;

  MechanicTables() = default;
  MechanicTables(const MechanicTables& other);
  MechanicTables(MechanicTables&& other) noexcept = default;
  MechanicTables& operator=(const MechanicTables& other) { return *this = MechanicTables(other); }
  MechanicTables& operator=(MechanicTables&& other) noexcept = default;
  ~MechanicTables() = default;

  [[nodiscard]] const AnyRows& rows(const MechanicTableKey& key) const;
  /// Adds the table on first use, so only the serial parts of a step may call it.
  AnyRows& rows_to_change(const MechanicTableKey& key);

  [[nodiscard]] bool has_sound_numbers() const;
  bool visit_references(ReferenceVisitor& visitor);

 protected:
  // Each of these handles the tables that `keys` lists, in that order.
  [[nodiscard]] std::size_t size_in_bytes(Keys keys) const;
  char* put(Keys keys, char* out) const;
  bool read(Keys keys, std::string_view& in);
  [[nodiscard]] std::optional<std::string> first_difference(Keys keys, const MechanicTables& other) const;
  static void describe(Keys keys, TypeInfo& holder, std::size_t offset);

 private:
  std::vector<std::pair<const MechanicTableKey*, std::unique_ptr<AnyRows>>> tables_;
};

/// The mechanics' tables in a `Holder`, which is State or Definitions.
template <class Holder>
class MechanicTablesOf : public MechanicTables {
 public:
  static constexpr bool has_dynamic_fields = true;

  /// The key of every table that a mechanic declares. Defined beside the list of mechanics, in runtime/world.
  static Keys keys();

  [[nodiscard]] std::size_t size_in_bytes() const { return MechanicTables::size_in_bytes(keys()); }
  char* put(char* out) const { return MechanicTables::put(keys(), out); }
  bool read(std::string_view& in) { return MechanicTables::read(keys(), in); }
  [[nodiscard]] std::optional<std::string> first_difference(const MechanicTables& other) const {
    return MechanicTables::first_difference(keys(), other);
  }
  static void describe(TypeInfo& holder, std::size_t offset) {
    MechanicTables::describe(keys(), holder, offset);
  }
};

struct Definitions;
struct State;
template <>
MechanicTables::Keys MechanicTablesOf<Definitions>::keys();
template <>
MechanicTables::Keys MechanicTablesOf<State>::keys();

}  // namespace skulk
