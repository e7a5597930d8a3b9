#pragma once

#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "core/base/handle.h"
#include "core/base/result.h"

// What the XML and CSV readers and writers have in common.
namespace skulk {

/// A file's conventions, which edits follow.
struct FileStyle {
  std::string encoding = "UTF-8";  ///< As iconv names it.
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

/// Converts between encodings. An error gives the line of the first letter that does not convert.
tl::expected<std::string, ReadError> transcode(std::string_view bytes, const std::string& from,
                                               const std::string& to);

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
