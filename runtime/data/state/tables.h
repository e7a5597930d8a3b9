#pragma once

#include <string>

#include "runtime/data/state/state.h"

// Finds the table that a reference points into, by the type of its rows.
namespace skulk {

/// The context of a reference, which decides whose brain and animation it points into.
struct Scope {
  const Definitions* level = nullptr;
  State* state = nullptr;  ///< Null within definitions.
  Index agent = no_index;
  Index archetype = no_index;
  Index brain = no_index;
  Index animation = no_index;
  const NodeDef* node = nullptr;  ///< Set while a node's memory is being visited.

  // Each is null if there is none, or if a damaged file names one that is not there.
  [[nodiscard]] const ArchetypeDef* archetype_def() const;
  [[nodiscard]] const BrainDef* brain_def() const;
  [[nodiscard]] const AnimationDef* animation_def() const;
  /// The number of parts in the archetype's brain and director together.
  [[nodiscard]] Index parts() const;
};

/// What names a row in every version of a level: its id, or the ids of what it connects.
using StableId = std::vector<std::string>;

struct Table {
  std::size_t (*size)(const Scope&) = nullptr;
  /// Lists the rows' stable ids. Null unless the table is in Definitions. If its rows have no ids, the list
  /// is empty and none of them is migrated.
  std::vector<StableId> (*ids)(const Definitions&) = nullptr;
  bool is_pool = false;
};

// A row's stable id is its `id` field, unless its type has one of these overloads.
StableId stable_id(const Definitions& level, const InternedName& text);
StableId stable_id(const Definitions& level, const LineDef& line);
StableId stable_id(const Definitions& level, const WireDef& wire);
StableId stable_id(const Definitions& level, const PieceDef& piece);
StableId stable_id(const Definitions& level, const Tether& leash);

namespace tables {

template <class T, template <class...> class Template>
inline constexpr bool is_a = false;
template <class... Arguments, template <class...> class Template>
inline constexpr bool is_a<Template<Arguments...>, Template> = true;

/// Whether a struct has a `List`, directly or in a struct of its own.
template <class List, class Holder>
constexpr bool holds() {
  if constexpr (HasFields<Holder>) {
    return []<class... Field>(FieldTypes<Field...>* /*types*/) {
      return (holds<List, Field>() || ...);
    }(field_types<Holder>);
  } else {
    return std::is_same_v<List, Holder>;
  }
}

/// The first field of type `List` in `holder`, at any depth.
template <class List, class Holder>
auto& list_in(Holder& holder) {
  if constexpr (HasFields<Holder>) {
    std::conditional_t<std::is_const_v<Holder>, const List, List>* first = nullptr;
    for_each_field(holder, [&]<class Field>(Field& field) {
      if constexpr (holds<List, std::remove_const_t<Field>>())
        first = first != nullptr ? first : &list_in<List>(field);
    });
    return *first;
  } else {
    return holder;
  }
}

template <class Row>
std::vector<StableId> ids_of(const Definitions& level) {
  std::vector<StableId> ids;
  for ([[maybe_unused]] const Row& row : list_in<std::vector<Row>>(level)) {
    if constexpr (requires { stable_id(level, row); }) {
      ids.push_back(stable_id(level, row));
    } else if constexpr (requires { level.texts[row.id]; }) {
      ids.push_back({level.texts[row.id].text});
    } else if constexpr (requires { row.id; }) {
      ids.push_back({row.id});
    }
  }
  return ids;
}

template <class List, class Holder>
std::size_t size_in(const Holder* holder) {
  return holder == nullptr ? 0 : list_in<List>(*holder).size();
}

template <class Row>
constexpr Table locate() {
  using List = std::vector<Row>;
  if constexpr (holds<List, Definitions>()) {
    return {[](const Scope& scope) { return size_in<List>(scope.level); }, &ids_of<Row>};
  } else if constexpr (holds<List, BrainDef>()) {
    return {[](const Scope& scope) { return size_in<List>(scope.brain_def()); }};
  } else if constexpr (holds<List, AnimationDef>()) {
    return {[](const Scope& scope) { return size_in<List>(scope.animation_def()); }};
  } else if constexpr (std::is_same_v<Row, Identity>) {
    return {[](const Scope& scope) { return size_in<PerAgent<Identity>>(scope.state); }};
  } else {
    static_assert(holds<Pool<Row>, State>(), "no table has rows of this type");
    return {[](const Scope& scope) { return size_in<Pool<Row>>(scope.state); }, nullptr, true};
  }
}

/// A table of names.
template <const std::vector<std::string>& (*Names)(const Definitions&)>
inline constexpr Table of_names{[](const Scope& scope) { return Names(*scope.level).size(); },
                                [](const Definitions& level) {
                                  std::vector<StableId> ids;
                                  for (const std::string& name : Names(level)) ids.push_back({name});
                                  return ids;
                                }};

inline const std::vector<std::string>& functions(const Definitions& level) {
  return level.functions;
}
inline const std::vector<std::string>& inputs(const Definitions& level) {
  return level.rules.inputs;
}
inline const std::vector<std::string>& node_types(const Definitions& level) {
  return level.node_types;
}
inline const std::vector<std::string>& tags(const Definitions& level) {
  return level.rules.tags;
}

}  // namespace tables

/// Calls `visit` with each non-struct field, at any depth. Given two holders, it passes the matching field of
/// each.
template <class Visit, class Holder, class... Other>
void for_each_list(const Visit& visit, Holder& holder, Other&... other) {
  if constexpr (HasFields<Holder>) {
    for_each_field(holder, other..., [&](auto&... field) { for_each_list(visit, field...); });
  } else {
    visit(holder, other...);
  }
}

template <class Visit>
void for_each_agent_table(State& state, const Visit& visit) {
  for_each_list(
      [&]<class List>(List& list) {
        if constexpr (tables::is_a<List, PerRow>) {
          if constexpr (std::is_same_v<typename List::Row, Identity>) visit(list);
        }
      },
      state);
}

/// The table whose rows have the type `Row`. Tables are compared by address.
template <class Row>
inline constexpr Table table_of = tables::locate<Row>();

template <>
inline constexpr Table table_of<row::Function> = tables::of_names<tables::functions>;
template <>
inline constexpr Table table_of<row::Input> = tables::of_names<tables::inputs>;
template <>
inline constexpr Table table_of<row::NodeTag> = tables::of_names<tables::node_types>;
template <>
inline constexpr Table table_of<row::Tag> = tables::of_names<tables::tags>;
template <>
inline constexpr Table table_of<row::Child>{
    [](const Scope& scope) -> std::size_t { return scope.node->child_count; }};
template <>
inline constexpr Table table_of<row::ChildOrEnd>{
    [](const Scope& scope) -> std::size_t { return scope.node->child_count + 1; }};
template <>
inline constexpr Table table_of<row::Part>{[](const Scope& scope) -> std::size_t { return scope.parts(); }};
template <>
inline constexpr Table table_of<row::Owner> = table_of<row::Part>;
template <>
inline constexpr Table table_of<row::KeptText>{[](const Scope& scope) -> std::size_t {
  return scope.state == nullptr || scope.brain == no_index ? 0 : scope.brain_def()->text_count;
}};

}  // namespace skulk
