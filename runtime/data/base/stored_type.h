#pragma once

#include "core/storage/type_info.h"

/// Writing, reading and describing a large struct takes long to compile. With `extern` for `how`, this keeps
/// every file from doing so. stored_types.cpp then does it once, with nothing for `how`.
// NOLINTBEGIN(bugprone-macro-parentheses): a type cannot be put in parentheses.
#define SKULK_STORED_TYPE(how, Type)                            \
  how template std::size_t archive::size_in_bytes(const Type&); \
  how template char* archive::put(char*, const Type&);          \
  how template bool archive::read(std::string_view&, Type&);    \
  how template const TypeInfo& type_info<Type>()
// NOLINTEND(bugprone-macro-parentheses)
