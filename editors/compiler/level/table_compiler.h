#pragma once

#include <functional>

#include "editors/compiler/level/rules_compiler.h"

namespace skulk {

/// Compiles the objects of the types that name a mechanic's table in their traits. Each field of a row is
/// filled by its name:
///
/// - `yaw` from the object's rotation; `from` and `to` from its first two points; `points` from all of them.
/// - Any other from the property of that name. A number, flag, choice or vector is copied, and tags become
/// bits.
///   An effect, or an object of one type, becomes its row. Every other text, such as `id`, becomes an
///   InternedName.
///
/// An object that lacks its points or a required object gets no row. Checking has reported that.
class TableCompiler {
 public:
  /// The row that the object in a property has become, or no_index.
  using RowOf = std::function<Index(const Element&, const prop::Object&)>;

  TableCompiler(const Project& project, CodeBuilder& code, RulesCompiler& rules, RowOf row_of)
      : project_(project), code_(code), rules_(rules), row_of_(std::move(row_of)) {}

  /// Does nothing for other objects.
  void add(const Element& object);

 private:
  [[nodiscard]] bool is_complete(const Element& object, const TypeDecl& type) const;
  void fill(const Element& object, const TypeDecl& type, const TypeInfo::Field& field, void* place);
  double number_for_text(const Element& object, const PropertyDecl& property, const std::string& text);

  const Project& project_;
  CodeBuilder& code_;
  RulesCompiler& rules_;
  RowOf row_of_;
};

}  // namespace skulk
