#pragma once

#include "runtime/data/base/index_map.h"
#include "runtime/data/state/tables.h"

namespace skulk {

/// A struct whose references depend on its other fields defines `bool visit_references(auto& visit)`. The
/// method calls `visit` with each live reference, and returns false if any call does.
template <class T>
concept VisitsItself =
    requires(T value, class ReferenceVisitor& visitor) { value.visit_references(visitor); };

/// Goes through every reference in a value, at any depth, and lets a subclass check it, note it or change it.
///
/// If the row of a Ref or a BindingRef has been removed, so is the nearest item that holds the reference: an
/// item in a list is erased, and one in an array, a PerRow or a Pool is reset to its default.
class ReferenceVisitor {
 public:
  explicit ReferenceVisitor(Scope scope) : scope(scope) {}
  virtual ~ReferenceVisitor() = default;

  /// Returns false if the value has lost a row that it requires. Unchanged references are not written to.
  template <class T>
  bool operator()(T&& value);

  /// Lets visit_references state an invariant of valid data, for a validating subclass to check.
  virtual void require(bool /*holds*/) {}

  /// Whether any reference lies in a T.
  template <class T>
  static constexpr bool finds_any_in();

  Scope scope;

 protected:
  /// Gives the row's new index, or no_index if it has gone.
  virtual Index follow(const Table& table, Index row) = 0;
  /// How the table's rows have moved, for updating a RefSet or a PerRowArray. Null if they have not.
  virtual const IndexMap* moves_in(const Table& /*table*/) { return nullptr; }
  /// Whether to go into an agent's rows, an archetype, a brain or an animation.
  virtual bool enters(const Table& /*table*/, Index /*row*/) { return true; }

 private:
  /// The member of Scope that a row of this type sets, if any.
  template <class Row>
  static constexpr Index Scope::* scope_of = std::is_same_v<Row, Identity>       ? &Scope::agent
                                             : std::is_same_v<Row, ArchetypeDef> ? &Scope::archetype
                                             : std::is_same_v<Row, BrainDef>     ? &Scope::brain
                                             : std::is_same_v<Row, AnimationDef> ? &Scope::animation
                                                                                 : nullptr;

  template <class R>
  bool visit(AsRef<R> ref) {
    if (R::kind != RefKind::required && ref.index == no_index) return true;
    const Index now = follow(table_of<typename R::Row>, ref.index);
    if constexpr (R::kind == RefKind::owning)
      visit_or_reset(tables::list_in<Pool<typename R::Row>>(*scope.state)[ref.index]);
    if (now != ref.index) ref.index = now;
    return now != no_index || R::kind == RefKind::optional;
  }

  template <class Row, RefKind Kind>
  bool visit(BasicRef<Row, Kind>& ref) {
    const Index row = ref;
    const bool is_whole = visit(AsRef<BasicRef<Row, Kind>>{ref.index});
    // Later fields are scoped to this agent or archetype: for example, a claim's node is in its agent's
    // brain.
    if constexpr (Kind == RefKind::required &&
                  (std::is_same_v<Row, Identity> || std::is_same_v<Row, ArchetypeDef>))
      scope.*scope_of<Row> = row;
    return is_whole;
  }

  template <class Row, class Bits, RefKind Kind>
  bool visit(RefSet<Row, Bits, Kind>& set) {
    const IndexMap* moves = moves_in(table_of<Row>);
    if (moves == nullptr || set.bits == 0 || set.bits == ~Bits{0}) return true;
    const Bits old = std::exchange(set.bits, 0);
    for (Index row = 0; row < moves->indices.size(); ++row) {
      if ((*moves)(row) != no_index) set.bits |= (old >> row & 1U) << (*moves)(row);
    }
    return set.bits != 0 || Kind == RefKind::optional;
  }

  template <class Row, class Item, std::size_t Most>
  bool visit(PerRowArray<Row, Item, Most>& items) {
    if (const IndexMap* moves = moves_in(table_of<Row>)) {
      const auto old = std::exchange(items, {});
      for (Index row = 0; row < moves->indices.size(); ++row) {
        if ((*moves)(row) != no_index) items[(*moves)(row)] = old[row];
      }
    }
    return (*this)(static_cast<std::array<Item, Most>&>(items));
  }

  template <class Row, class Item>
  bool visit(PerRow<Row, Item>& items) {
    visit_rows<Row>(items);
    return true;
  }

  template <class Item, std::size_t Count>
  bool visit(std::array<Item, Count>& items) {
    for (Item& item : items) visit_or_reset(item);
    return true;
  }

  template <class Item>
  bool visit(std::vector<Item>& items) {
    if constexpr (scope_of<Item> != nullptr) {
      visit_rows<Item>(items);
    } else {
      std::size_t kept = 0;
      for (Item& item : items) {
        const Scope outer = scope;
        if ((*this)(item) && &item != &items[kept++]) items[kept - 1] = std::move(item);
        scope = outer;
      }
      if (kept < items.size()) items.resize(kept);
    }
    return true;
  }

  bool visit(MechanicTables& tables) { return tables.visit_references(*this); }

  template <HasFields T>
  bool visit(T& value) {
    const Scope outer = scope;
    bool is_whole = true;
    if constexpr (VisitsItself<T>) {
      is_whole = value.visit_references(*this);
    } else {
      for_each_field(value, [&](auto& field) { is_whole = (*this)(field) && is_whole; });
    }
    scope = outer;
    return is_whole;
  }

  template <class Row, class Item>
  void visit_rows(std::vector<Item>& items) {
    const Scope outer = scope;
    for (Index row = 0; row < items.size(); ++row) {
      if constexpr (scope_of<Row> != nullptr) {
        if (!enters(table_of<Row>, row)) continue;
        scope.*scope_of<Row> = row;
      }
      visit_or_reset(items[row]);
    }
    scope = outer;
  }

  template <class Item>
  void visit_or_reset(Item& item) {
    if (!(*this)(item)) item = {};
  }
};

template <class T>
constexpr bool ReferenceVisitor::finds_any_in() {
  // A PerRow names its table, but is no reference itself.
  if constexpr (tables::is_a<T, AsRef> || VisitsItself<T> ||
                (requires { typename T::Row; } && !tables::is_a<T, PerRow>)) {
    return true;
  } else if constexpr (HasFields<T>) {
    return []<class... Field>(FieldTypes<Field...>* /*types*/) {
      return (finds_any_in<Field>() || ...);
    }(field_types<T>);
  } else if constexpr (std::ranges::range<T> && !tables::is_a<T, Pool> && !tables::is_a<T, BrainRuns>) {
    // Items in a Pool or in BrainRuns are visited through their agents.
    return finds_any_in<typename T::value_type>();
  } else {
    return false;
  }
}

template <class T>
bool ReferenceVisitor::operator()(T&& value) {
  if constexpr (finds_any_in<std::remove_cvref_t<T>>()) {
    return visit(value);
  } else {
    return true;
  }
}

}  // namespace skulk
