#pragma once

#include "editors/model/properties/completion.h"
#include "editors/model/workbench/workbench.h"

namespace skulk {

/// One property of one or many elements, as a field of the inspector edits it.
/// The property need not be one that their type declares.
class PropertyBinding {
 public:
  PropertyBinding(Workbench& bench, std::vector<Handle> handles, const PropertyDecl& property)
      : bench(bench), property(property), handles_(std::move(handles)) {}

  /// The handles of the elements that still exist.
  [[nodiscard]] std::vector<Handle> handles() const;
  /// Whether the property is a tree node's port, which may hold a {key} in place of a value.
  [[nodiscard]] bool is_port() const;
  /// The text that all the elements have, if they agree. With an axis, that component of a vector.
  [[nodiscard]] std::optional<std::string> text(std::optional<int> axis = {}) const;
  /// Whether any of the elements has a value other than the default.
  [[nodiscard]] bool differs_from_default() const;
  /// The row that would give the value, if the first element had none. Handle::none if there is none.
  [[nodiscard]] Handle inherited_from() const;
  /// Whether any of the elements has a value of its own where it would inherit one.
  [[nodiscard]] bool is_overridden() const;

  /// One undo step, or no change and the reason. A blank text means the default.
  [[nodiscard]] Result<> set(std::string_view text, std::optional<int> axis = {}) const;
  /// Previews adding to each element's number, within its range.
  void preview_offset(double offset, std::optional<int> axis = {}) const;

  [[nodiscard]] std::vector<std::string> options() const;
  /// The property's text after choosing an option. If the property holds several names, the option is
  /// toggled.
  [[nodiscard]] std::string after_choosing(const std::string& option) const;
  [[nodiscard]] bool is_among_several(const std::string& option) const;
  /// The names usable in the tree or chart that contains the elements. Outside those, only a script has any.
  [[nodiscard]] std::optional<Vocabulary> vocabulary() const;
  /// What is wrong so far with a script or a {key} that is still being typed.
  [[nodiscard]] Result<> check_typing(std::string_view text) const;
  /// The element that the value names, if any.
  [[nodiscard]] Handle target() const;
  /// Lets the next click in the viewport choose the value.
  void pick_in_level() const;

  Workbench& bench;
  const PropertyDecl& property;

 private:
  [[nodiscard]] const PropertyDecl& property_of(Handle handle) const;
  [[nodiscard]] std::string component(Handle handle, std::optional<int> axis) const;
  [[nodiscard]] std::string with_component(Handle handle, std::string_view text,
                                           std::optional<int> axis) const;

  std::vector<Handle> handles_;
};

}  // namespace skulk
