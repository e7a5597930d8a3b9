#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "core/schema/object_traits.h"
#include "core/schema/property.h"

/// Declares the one instance of a type, with its constructor's arguments. Only type_instances.cpp constructs
/// them, which saves compiling every constructor again in every file.
#ifdef SKULK_CONSTRUCT_TYPES
#define SKULK_TYPE(Type, name, ...) \
  extern const Type name;           \
  const Type name {                 \
    __VA_ARGS__                     \
  }
#else
#define SKULK_TYPE(Type, name, ...) extern const Type name
#endif

namespace skulk {

class TypeDecl;

struct TypeFacts {
  std::string_view tag;    ///< The element's name in files.
  std::string_view label;  ///< Its name in the editor; the tag if left out.
  std::string_view icon;
  std::string_view shortcut;  ///< The keyboard shortcut of the tool that places this type.
  std::string_view shelf;     ///< Types on one shelf share a toolbar button.
  Colour colour{0xa9b1bd};
  std::vector<const TypeDecl*> children;
  /// Template for an element's summary, as shown on a graph node. {port} is replaced by that property's
  /// value, and a part in [] appears only if its properties are set.
  std::string_view sentence;
  std::string_view help;
  ObjectTraits traits;  ///< Only for level objects.
};

/// A kind of element. Derive from it and declare each property as a member: that one declaration drives
/// reading, checking, renaming, the inspector, the viewport's handles and the reference page.
class TypeDecl {
 public:
  explicit TypeDecl(TypeFacts facts) : facts(std::move(facts)) {}
  TypeDecl(const TypeDecl&) = delete;
  TypeDecl& operator=(const TypeDecl&) = delete;
  virtual ~TypeDecl() = default;

  [[nodiscard]] std::string_view label() const { return facts.label.empty() ? facts.tag : facts.label; }
  [[nodiscard]] std::span<const PropertyDecl* const> properties() const { return properties_; }
  [[nodiscard]] const PropertyDecl* find(std::string_view name) const;
  [[nodiscard]] const TypeDecl* child_type(std::string_view tag) const;

  /// Whether a property may hold a {key} or an "= expression" in place of a value.
  [[nodiscard]] virtual bool is_port(const PropertyDecl& /*property*/) const { return false; }

  /// The first property of a kind, as in `find<prop::Position>()`.
  template <class P>
  [[nodiscard]] const P* find() const {
    for (const PropertyDecl* property : properties_) {
      if (property->kind == kind_of(static_cast<const P*>(nullptr))) return static_cast<const P*>(property);
    }
    return nullptr;
  }

  const TypeFacts facts;

 private:
  friend class PropertyDecl;

  template <class T, PropertyKind Kind>
  static constexpr PropertyKind kind_of(const Property<T, Kind>* /*unused*/) {
    return Kind;
  }

  std::vector<const PropertyDecl*> properties_;
};

}  // namespace skulk
