#pragma once

#include "runtime/data/definitions/number_check.h"
#include "runtime/data/state/reference_visitor.h"

namespace skulk {

/// A mechanic's own list of rows in State, or in Definitions. `Row` has SKULK_FIELDS, and is stored, hashed,
/// validated and migrated like any other. A row is erased when what one of its `Ref`s names has gone.
///
///   inline constexpr MechanicTable<TrailMark> trail_marks{"trails"};
template <HasFields Row, class Holder = State>
class MechanicTable : public MechanicTableKey {
 public:
  explicit constexpr MechanicTable(std::string_view name, std::string_view former_name = "")
      : MechanicTableKey{name, former_name, &Rows::none} {}

  [[nodiscard]] const std::vector<Row>& in(const Holder& holder) const {
    return static_cast<const Rows&>(holder.mechanics.rows(*this)).rows;
  }
  /// Do not call this in the parallel phases of a step: use AgentContext::at_commit.
  std::vector<Row>& edit(Holder& holder) const {
    return static_cast<Rows&>(holder.mechanics.rows_to_change(*this)).rows;
  }

 private:
  struct Rows final : AnyRows {
    static const AnyRows& none() {
      static const Rows empty;
      return empty;
    }

    [[nodiscard]] std::unique_ptr<AnyRows> copy() const override { return std::make_unique<Rows>(*this); }
    [[nodiscard]] void* list() override { return &rows; }
    [[nodiscard]] const TypeInfo& type() const override { return type_info<std::vector<Row>>(); }
    [[nodiscard]] std::size_t size_in_bytes() const override { return archive::size_in_bytes(rows); }
    char* put(char* out) const override { return archive::put(out, rows); }
    bool read(std::string_view& in) override { return archive::read(in, rows); }
    [[nodiscard]] std::optional<std::string> first_difference(const AnyRows& other) const override {
      return skulk::first_difference(rows, static_cast<const Rows&>(other).rows);
    }
    [[nodiscard]] bool has_sound_numbers() const override { return skulk::has_sound_numbers(rows); }
    void visit_references(ReferenceVisitor& visitor) override { visitor(rows); }

    std::vector<Row> rows{};
  };
};

}  // namespace skulk
