#include "editors/compiler/brains/script_tokens.h"

#include <algorithm>
#include <array>
#include <charconv>

#include "core/base/text.h"

namespace skulk {
namespace {

// Longer ones first.
constexpr std::array<std::string_view, 31> symbols{
    ":=", "+=", "-=", "*=", "/=", "==", "!=", "<=", ">=", "&&", "||", "..", "+", "-", "*", "/",
    "<",  ">",  "=",  "!",  "~",  "&",  "|",  "^",  "?",  ":",  ";",  "(",  ")", ",", "%"};

bool is_digit(char letter) {
  return letter >= '0' && letter <= '9';
}

bool is_name_letter(char letter) {
  return is_digit(letter) || letter == '_' || (letter >= 'a' && letter <= 'z') ||
         (letter >= 'A' && letter <= 'Z');
}

Result<Token> read_number(std::string_view rest) {
  const bool hex = rest.starts_with("0x") || rest.starts_with("0X");
  std::size_t length = 1;
  for (; length < rest.size(); ++length) {
    const char letter = rest[length];
    const bool point = letter == '.' && !rest.substr(length).starts_with("..");
    const bool exponent_sign =
        !hex && (letter == '-' || letter == '+') && (rest[length - 1] == 'e' || rest[length - 1] == 'E');
    if (!is_name_letter(letter) && !point && !exponent_sign) break;
  }
  const std::string_view spelling = rest.substr(0, length);
  std::optional<double> number = spelling.ends_with('.') ? std::nullopt : parse_number(spelling);
  if (std::uint64_t bits = 0; hex) {
    const auto [end, error] = std::from_chars(spelling.data() + 2, end_of(spelling), bits, 16);
    if (error == std::errc{} && end == end_of(spelling)) number = static_cast<double>(bits);
  }
  if (!number) return failure("{} is not a number; write it like 2 or 0.5", in_quotes(spelling));
  return Token{TokenKind::number, spelling, *number};
}

Result<Token> read_token(std::string_view rest) {
  if (is_digit(rest[0])) return read_number(rest);
  if (is_name_letter(rest[0]) || rest[0] == '@') {
    return Token{TokenKind::name,
                 {rest.begin(), std::find_if_not(rest.begin() + 1, rest.end(), is_name_letter)}};
  }
  if (rest[0] == '\'') {
    const std::size_t close = rest.find('\'', 1);
    if (close == std::string_view::npos) return failure("a text is not closed; end it with '");
    return Token{TokenKind::text, rest.substr(1, close - 1)};
  }
  const auto symbol =
      std::ranges::find_if(symbols, [&](std::string_view each) { return rest.starts_with(each); });
  if (symbol != symbols.end()) return Token{TokenKind::symbol, *symbol};
  if (rest[0] == '.') return Token{TokenKind::symbol, "."};
  const std::string_view word = rest.substr(0, rest.find_first_of(blanks));
  if (rest[0] == '"') return failure("texts take single quotes; write 'like this'");
  if (rest[0] == '{')
    return failure("scripts name keys without braces; remove them from {}", in_quotes(word));
  return failure("{} means nothing in a script; remove it", in_quotes(word));
}

}  // namespace

Result<std::vector<Token>> tokenise(std::string_view script) {
  std::vector<Token> tokens;
  for (std::size_t at = script.find_first_not_of(blanks); at != std::string_view::npos;) {
    auto token = read_token(script.substr(at));
    if (!token) return tl::unexpected(token.error());
    token->offset = at;
    tokens.push_back(*token);
    at = script.find_first_not_of(blanks,
                                  at + token->spelling.size() + (token->kind == TokenKind::text ? 2 : 0));
  }
  tokens.push_back({.offset = script.size()});
  return tokens;
}

}  // namespace skulk
