#include "core/assets/text_file.h"

#include <array>

#include <utf8.h>

#include "core/base/assert.h"
#include "core/base/text.h"

namespace skulk {
namespace {

struct CodeUnits {
  std::string_view name;
  std::size_t bytes = 1;
  bool is_big_endian = false;

  [[nodiscard]] std::size_t shift(std::size_t byte) const {
    return 8 * (is_big_endian ? bytes - 1 - byte : byte);
  }
};

const CodeUnits& units_of(Encoding encoding) {
  static constexpr std::array<CodeUnits, 6> units{{{"UTF-8"},
                                                   {"UTF-16LE", 2},
                                                   {"UTF-16BE", 2, true},
                                                   {"UTF-32LE", 4},
                                                   {"UTF-32BE", 4, true},
                                                   {"ISO-8859-1"}}};
  return units.at(static_cast<std::size_t>(encoding));
}

}  // namespace

tl::expected<std::string, ReadError> to_utf8(std::string_view bytes, Encoding encoding) {
  const CodeUnits& units = units_of(encoding);
  std::string text;
  const auto fault = [&] {
    return tl::unexpected(
        ReadError{1 + count_line_breaks(text),
                  fmt::format("this line is not valid {}; save the file as UTF-8", units.name)});
  };
  if (encoding == Encoding::utf8) {
    text.assign(bytes.begin(), utf8::find_invalid(bytes.begin(), bytes.end()));
    if (text.size() < bytes.size()) return fault();
    return text;
  }
  std::u32string codes(bytes.size() / units.bytes, 0);
  for (std::size_t at = 0; at < codes.size() * units.bytes; ++at)
    codes[at / units.bytes] |= char32_t{static_cast<unsigned char>(bytes[at])}
                               << units.shift(at % units.bytes);
  try {
    units.bytes == 2 ? utf8::utf16to8(codes.begin(), codes.end(), std::back_inserter(text))
                     : utf8::utf32to8(codes.begin(), codes.end(), std::back_inserter(text));
  } catch (const utf8::exception&) {
    return fault();
  }
  if (bytes.size() % units.bytes != 0) return fault();
  return text;
}

std::string from_utf8(std::string text, Encoding encoding) {
  if (encoding == Encoding::utf8) return text;
  const CodeUnits& units = units_of(encoding);
  std::u32string codes;
  units.bytes == 2 ? utf8::utf8to16(text.begin(), text.end(), std::back_inserter(codes))
                   : utf8::utf8to32(text.begin(), text.end(), std::back_inserter(codes));
  std::string bytes;
  for (const char32_t code : codes) {
    expect(units.bytes > 1 || code <= 0xFF, "the writer spells every letter in the file's encoding");
    for (std::size_t byte = 0; byte < units.bytes; ++byte)
      bytes += static_cast<char>(code >> units.shift(byte));
  }
  return bytes;
}

std::string newline_of(std::string_view text) {
  const std::size_t at = text.find_first_of("\r\n");
  if (at == std::string_view::npos) return "\n";
  return std::string(text.substr(at, text.substr(at).starts_with("\r\n") ? 2 : 1));
}

int LineCountingText::line() {
  line_ += count_line_breaks(std::string_view(text_).substr(counted_));
  counted_ = text_.size();
  return line_;
}

}  // namespace skulk
