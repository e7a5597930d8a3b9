#include "core/assets/text_file.h"

#include <iconv.h>

#include "core/base/text.h"

namespace skulk {

tl::expected<std::string, ReadError> transcode(std::string_view bytes, const std::string& from,
                                               const std::string& to) {
  std::string input(bytes);
  std::string output(input.size() * 4, '\0');
  char* read = input.data();
  char* write = output.data();
  std::size_t unread = input.size();
  std::size_t room = output.size();
  iconv_t converter = iconv_open(to.c_str(), from.c_str());
  iconv(converter, &read, &unread, &write, &room);
  iconv_close(converter);
  output.resize(output.size() - room);
  if (unread == 0) return output;
  return tl::unexpected(ReadError{1 + count_line_breaks(output),
                                  fmt::format("this line is not valid {}; save the file as UTF-8", from)});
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
