#pragma once

#include <unordered_map>
#include <vector>

#include "core/assets/project.h"

namespace skulk {

/// One element's value before and after. Null means that it does not exist.
struct Change {
  Handle handle = Handle::none;
  ElementPtr before;
  ElementPtr after;
};

using Changes = std::vector<Change>;

/// The only way to change a project; History hands one out. Each call takes effect at once, and references to
/// elements stay valid until the transaction ends.
class Transaction {
 public:
  static constexpr std::size_t at_end = std::numeric_limits<std::size_t>::max();

  [[nodiscard]] const Project& project() const { return project_; }

  void set_text(Handle handle, std::string_view name, std::string_view value);
  void unset(Handle handle, std::string_view name);
  void set_tag(Handle handle, std::string_view tag);
  /// Renames an existing attribute, keeping its position and value. Replaces any attribute called `new_name`.
  void rename_attribute(Handle handle, std::string_view name, std::string_view new_name);
  /// Sets a property, but leaves the file alone if its text or the default already gives that value. A
  /// missing position is always written, and so is a missing number that has no default.
  template <class T, PropertyKind Kind>
  void set(Handle handle, const Property<T, Kind>& property, const std::type_identity_t<T>& value) {
    const std::string text = property.text_of(value);
    const auto old = project_[handle].text(property.name);
    const bool stands = old ? property.parse(*old).has_value()
                            : Kind != PropertyKind::position &&
                                  (Kind != PropertyKind::number || !property.facts.default_value.empty());
    if (!stands || property.text_of(property.value_of(old)) != text) set_text(handle, property.name, text);
  }

  Handle insert(Handle parent, std::size_t index, std::string_view tag);
  /// Copies an element and all below it, from any store, without the comments around it. The copy of an
  /// instance gets its objects when the transaction ends.
  Handle insert_copy(Handle parent, std::size_t index, const ElementStore& source, Handle original);
  /// `index` counts the new parent's children without the moved one.
  void move(Handle handle, Handle parent, std::size_t index);
  /// Removes an element and its descendants. Comments on the lines above it stay.
  void remove(Handle handle);

  /// Updates an element derived from a prefab: replaces its source, tag and attributes, but not its parent or
  /// children.
  void derive(Handle handle, Handle source, std::string_view tag, const std::vector<Attribute>& attributes);

  /// Makes a document's elements those of a text, which must be readable. Elements that the text still has
  /// keep their handles. Gives the text's style, which is not part of any element.
  FileStyle rewrite(const Document& document, std::string_view text);

  /// Says that the edit has put everything where it belongs, so that no door or marker follows by itself.
  void keep_verbatim() { is_verbatim_ = true; }
  [[nodiscard]] bool is_verbatim() const { return is_verbatim_; }

  /// What has been done so far.
  [[nodiscard]] const Changes& changes() const { return changes_; }

 private:
  friend class History;

  explicit Transaction(Project& project) : project_(project) {}

  /// This transaction's own copy of an element.
  Element& edit(Handle handle);
  void store(Handle handle, const std::shared_ptr<Element>& value);
  void attach(Handle handle, Handle parent, std::size_t index);
  void detach(Handle handle);
  Handle copy_detached(const ElementStore& source, Handle original, Handle parent);
  [[nodiscard]] Changes finish();

  Project& project_;
  bool is_verbatim_ = false;
  Changes changes_;
  std::unordered_map<Handle, std::size_t> change_of_;
  std::unordered_map<Handle, std::shared_ptr<Element>> copies_;
};

}  // namespace skulk
