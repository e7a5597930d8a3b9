#pragma once

#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "core/base/handle.h"
#include "core/base/result.h"

// What the XML and CSV readers and writers have in common.
namespace skulk {

enum class Encoding : std::uint8_t { utf8, utf16_le, utf16_be, utf32_le, utf32_be, latin1 };

/// A file's conventions, which edits follow.
struct FileStyle {
  Encoding encoding = Encoding::utf8;
  std::string newline = "\n";
  char delimiter = ',';
  bool decimal_comma = false;
  std::vector<std::string> columns;
};

struct ParsedFile {
  Handle root = Handle::none;
  FileStyle style;
};

struct ReadError {
  int line = 1;
  std::string message;
};

using ReadResult = tl::expected<ParsedFile, ReadError>;
using LineMap = std::unordered_map<Handle, int>;

/// Converts to UTF-8. An error gives the line of the first letter that is not valid.
tl::expected<std::string, ReadError> to_utf8(std::string_view bytes, Encoding encoding);
/// The text must be valid, and hold only letters that the encoding has.
std::string from_utf8(std::string text, Encoding encoding);

/// The first line ending in the text, or LF.
std::string newline_of(std::string_view text);

/// An output buffer that tracks the current line number.
class LineCountingText {
 public:
  void operator+=(std::string_view piece) { text_.append(piece); }
  [[nodiscard]] int line();
  [[nodiscard]] const std::string& text() const { return text_; }

 private:
  std::string text_;
  std::size_t counted_ = 0;
  int line_ = 1;
};

}  // namespace skulk
