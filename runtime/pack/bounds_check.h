#pragma once

#include "runtime/data/definitions/number_check.h"
#include "runtime/data/state/reference_visitor.h"
#include "runtime/pack/validator.h"

namespace skulk::validation {

/// Throws a Flaw for a reference that is out of range. It never writes, so it is safe on const data.
class BoundsCheck final : public ReferenceVisitor {
 public:
  using ReferenceVisitor::ReferenceVisitor;

  /// Checks the numbers and references in each field. A Flaw names the field at fault.
  template <HasFields T, class Skip>
  void check_fields(const T& value, const Skip& skips) {
    const T usual{};
    std::size_t index = 0;
    for_each_field(const_cast<T&>(value), usual, [&](auto& field, const auto& its_default) {
      part = field_name<T>(index++);
      if (!has_sound_numbers(field, its_default)) throw Flaw{fmt::format("a number in its {}", part)};
      if (!skips(&field)) (*this)(field);
    });
  }

  void require(bool holds) override {
    if (!holds) throw Flaw{fmt::format("a reference in its {}", part)};
  }

  /// How many of a pool's rows have an owner.
  [[nodiscard]] std::size_t owned_in(const Table& pool) {
    return static_cast<std::size_t>(std::ranges::count(is_owned_[&pool], true));
  }

  std::string_view part;

 private:
  Index follow(const Table& table, Index row) override {
    if (&table == &table_of<row::Owner> && row >= sequence_owner) return row;
    require(row < table.size(scope));
    if (&table == &table_of<ArchetypeDef>) require(!scope.level->archetypes[row].id.empty());
    if (table.is_pool) {
      std::vector<bool>& is_owned = is_owned_[&table];
      is_owned.resize(table.size(scope));
      require(!is_owned[row]);
      is_owned[row] = true;
    }
    return row;
  }

  std::map<const Table*, std::vector<bool>> is_owned_;
};

}  // namespace skulk::validation
