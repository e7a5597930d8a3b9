#pragma once

#include <array>
#include <type_traits>
#include <vector>

#include "runtime/data/base/row_types.h"
#include "runtime/data/base/units.h"

// Field types that say which table they belong to. A table is named by the type of its rows: Ref<PropDef> is
// an index into Definitions::props. Validation, migration and the clean-up after agents all follow from these
// types, through ReferenceVisitor.
namespace skulk {

enum class RefKind : std::uint8_t { required, optional, binding, owning };

template <class TableRow, RefKind Kind>
struct BasicRef {
  using Row = TableRow;
  using Number = Index;
  static constexpr RefKind kind = Kind;

  constexpr BasicRef() = default;
  constexpr BasicRef(Index index) : index(index) {}
  template <RefKind Other>
  constexpr BasicRef(BasicRef<Row, Other> other) : index(other.index) {}
  constexpr operator Index() const { return index; }

  Index index = Kind == RefKind::required ? 0 : no_index;
};

/// Always names a row. If the row is removed, so is the item that holds the reference.
template <class Row>
using Ref = BasicRef<Row, RefKind::required>;

/// May be no_index, and is reset to no_index if its row is removed.
template <class Row>
using OptionalRef = BasicRef<Row, RefKind::optional>;

/// May be no_index. If it names a row that is removed, the item that holds the reference is removed too.
template <class Row>
using BindingRef = BasicRef<Row, RefKind::binding>;

/// Names a Pool row that one agent owns, and that is freed with the agent. May be no_index.
template <class Row>
using OwningRef = BasicRef<Row, RefKind::owning>;

/// Wraps a plain index, so that a struct's visit_references can have it treated as a reference of type `R`.
template <class R>
struct AsRef {
  Index& index;
};

/// A bit for each row of a small table. With RefKind::binding, the item that holds the set is removed once
/// all the set's rows are.
template <class TableRow, class Bits, RefKind Kind = RefKind::optional>
struct RefSet {
  using Row = TableRow;
  using Number = Bits;

  constexpr RefSet(Bits bits = 0) : bits(bits) {}
  constexpr operator Bits() const { return bits; }

  Bits bits;
};

/// An item for each row of a table. It grows, shrinks and is reordered with that table.
template <class TableRow, class Item>
struct PerRow : std::vector<Item> {
  using Row = TableRow;
  using std::vector<Item>::vector;
};

/// A fixed-size PerRow, for a table that has at most `Most` rows.
template <class TableRow, class Item, std::size_t Most>
struct PerRowArray : std::array<Item, Most> {
  using Row = TableRow;
};

template <class Item>
using PerAgent = PerRow<Identity, Item>;

/// Rows that only some agents need. Each belongs to one OwningRef.
template <class Item>
struct Pool : std::vector<Item> {};

/// A contiguous range of items for each agent, sized for its brains. brain_memory.h gives the layout.
template <class Item>
struct BrainRuns : std::vector<Item> {};

}  // namespace skulk

// These let std::ranges compare references with indices, and with each other.
// NOLINTBEGIN(bugprone-std-namespace-modification): the standard allows specialising common_type.
template <class Row, skulk::RefKind Kind>
struct std::common_type<skulk::BasicRef<Row, Kind>, skulk::Index> : std::type_identity<skulk::Index> {};
template <class Row, skulk::RefKind Kind>
struct std::common_type<skulk::Index, skulk::BasicRef<Row, Kind>> : std::type_identity<skulk::Index> {};
template <class Row, skulk::RefKind A, skulk::RefKind B>
  requires(A != B)
struct std::common_type<skulk::BasicRef<Row, A>, skulk::BasicRef<Row, B>> : std::type_identity<skulk::Index> {
};
// NOLINTEND(bugprone-std-namespace-modification)
