#include "core/storage/type_info.h"

namespace skulk {

TypeInfo::Field& TypeInfo::add_field(std::string_view name, const TypeInfo& type, std::size_t offset) {
  return fields.emplace_back(Field{name, &type, offset});
}

std::string_view detail::take_field_name(std::string_view& names) {
  const std::string_view name = names.substr(0, names.find(','));
  names.remove_prefix(std::min(name.size() + std::string_view(", ").size(), names.size()));
  return name;
}

}  // namespace skulk
