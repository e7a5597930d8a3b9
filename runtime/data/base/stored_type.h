#pragma once

#include "core/storage/type_info.h"

/// Explicitly instantiates a large struct's serialisation, which is slow to compile. Headers pass `extern` as
/// `how`; stored_types.cpp passes nothing, and so compiles it once.
// NOLINTBEGIN(bugprone-macro-parentheses): a type cannot be put in parentheses.
#define SKULK_STORED_TYPE(how, Type)                            \
  how template std::size_t archive::size_in_bytes(const Type&); \
  how template char* archive::put(char*, const Type&);          \
  how template bool archive::read(std::string_view&, Type&);    \
  how template const TypeInfo& type_info<Type>()
// NOLINTEND(bugprone-macro-parentheses)

/// Declares a large struct's special member functions, so that they are not compiled in every file that uses
/// it. SKULK_DEFINE_OUT_OF_LINE defines them once.
// NOLINTBEGIN(bugprone-macro-parentheses)
#define SKULK_OUT_OF_LINE(Type)     \
  Type();                           \
  Type(const Type&);                \
  Type(Type&&) noexcept;            \
  Type& operator=(const Type&);     \
  Type& operator=(Type&&) noexcept; \
  ~Type();
#define SKULK_DEFINE_OUT_OF_LINE(Type)              \
  Type::Type() = default;                           \
  Type::Type(const Type&) = default;                \
  Type::Type(Type&&) noexcept = default;            \
  Type& Type::operator=(const Type&) = default;     \
  Type& Type::operator=(Type&&) noexcept = default; \
  Type::~Type() = default
// NOLINTEND(bugprone-macro-parentheses)
