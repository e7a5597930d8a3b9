#pragma once

#include <string_view>
#include <vector>

#include "core/base/result.h"

namespace skulk {

enum class TokenKind : std::uint8_t { number, text, name, symbol, end };

struct Token {
  TokenKind kind = TokenKind::end;
  std::string_view spelling;  ///< The token's source text. A string literal's quotes are left out.
  double number = 0;
  std::size_t offset = 0;
};

/// The tokens of a script, closed by one of kind `end`.
Result<std::vector<Token>> tokenise(std::string_view script);

}  // namespace skulk
