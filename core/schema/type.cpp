#include "core/schema/type.h"

#include <algorithm>

namespace skulk {

const PropertyDecl* TypeDecl::find(std::string_view name) const {
  const auto found = std::ranges::find(properties_, name, &PropertyDecl::name);
  return found == properties_.end() ? nullptr : *found;
}

const TypeDecl* TypeDecl::child_type(std::string_view tag) const {
  const auto found =
      std::ranges::find(facts.children, tag, [](const TypeDecl* type) { return type->facts.tag; });
  return found == facts.children.end() ? nullptr : *found;
}

}  // namespace skulk
