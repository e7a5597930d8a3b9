#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/handle.h"
#include "core/schema/property.h"

namespace skulk {

/// Values stay text until they are read, so that unknown and invalid ones survive a save.
struct Attribute {
  std::string name;
  std::string value;
  std::string lead;                     ///< In XML, all that precedes the value: ` name = "`. Empty if new.
  std::optional<std::string> spelling;  ///< The value as its file had it, until it is edited.
};

/// The source text around an element. It travels with the element, so undo restores a file's very bytes.
struct Layout {
  bool from_file = false;  ///< Otherwise the writer lays the element out.
  int depth = 0;           ///< In its file. An element now at another depth is indented afresh.
  std::string before;      ///< Line breaks, indentation and comments above it.
  std::string tag_space;   ///< Blanks at the end of the start tag.
  std::string head;        ///< The rest of the start tag's line.
  std::string tail;        ///< All between the last child and the end tag.
  std::string end_tag;     ///< Empty if the start tag closes itself.
  std::string after;       ///< The rest of its last line.
};

/// An XML element or a table row: an object, a route point, a tree node, an archetype.
struct Element {
  Handle handle = Handle::none;
  Handle parent = Handle::none;
  std::string tag;
  std::vector<Attribute> attributes;
  std::vector<Handle> children;
  Layout layout;
  /// For a part of a prefab's instance, the element that it is made from. Such an element is never saved.
  Handle source = Handle::none;

  [[nodiscard]] bool is_derived() const { return source != Handle::none; }

  [[nodiscard]] const Attribute* attribute(std::string_view name) const;
  /// An attribute's value. A blank one counts as left out.
  [[nodiscard]] std::optional<std::string_view> text(std::string_view name) const;
  [[nodiscard]] std::string_view id() const { return trim(text("id").value_or("")); }

  template <class T, PropertyKind Kind>
  [[nodiscard]] T operator[](const Property<T, Kind>& property) const {
    return property.value_of(text(property.name));
  }

  /// For a property that has no default.
  template <class T, PropertyKind Kind>
  [[nodiscard]] std::optional<T> given(const Property<T, Kind>& property) const {
    return text(property.name) ? std::optional((*this)[property]) : std::nullopt;
  }
};

/// Elements never change once stored; an edit swaps in a changed copy.
using ElementPtr = std::shared_ptr<const Element>;

/// Every element of a project, by handle.
class ElementStore {
 public:
  /// Null if the element has been removed.
  [[nodiscard]] const Element* find(Handle handle) const;
  [[nodiscard]] const Element& operator[](Handle handle) const;
  [[nodiscard]] Handle root_of(Handle handle) const;
  [[nodiscard]] std::size_t index_in_parent(Handle handle) const;
  /// True also of the element itself.
  [[nodiscard]] bool is_within(Handle handle, Handle ancestor) const;
  /// The element and all below it, in file order.
  [[nodiscard]] std::vector<Handle> subtree(Handle handle) const;

  Handle new_handle();
  /// Stores a value, or null to remove, and returns the one that it replaces.
  ElementPtr swap(Handle handle, ElementPtr value);

 private:
  std::vector<ElementPtr> elements_{nullptr};
};

}  // namespace skulk
