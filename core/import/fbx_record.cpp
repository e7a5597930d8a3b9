#include "core/import/fbx_record.h"

#include <algorithm>
#include <bit>
#include <charconv>

#include <zlib.h>

#include "core/import/model.h"

namespace skulk {
namespace {

constexpr std::string_view binary_magic{"Kaydara FBX Binary  \0\x1a", 22};

void check_version(std::int64_t version) {
  if (version < 7000)
    throw ImportFault{fmt::format("it is FBX {}.{}, and Skulk reads FBX 7, as written since 2011",
                                  version / 1000, version / 100 % 10)};
}

void check_size(std::size_t values, int depth) {
  if (values > max_fbx_values) throw ImportFault{fmt::format("it has over {} values", max_fbx_values)};
  if (depth > max_fbx_depth)
    throw ImportFault{fmt::format("its records nest more than {} deep", max_fbx_depth)};
}

template <class T>
T from_file_order(const char* at, bool is_big_endian) {
  std::array<char, sizeof(T)> bytes{};
  std::copy_n(at, bytes.size(), bytes.begin());
  if (is_big_endian != (std::endian::native == std::endian::big)) std::ranges::reverse(bytes);
  return std::bit_cast<T>(bytes);
}

class BinaryParser {
 public:
  explicit BinaryParser(std::string_view bytes) : bytes_(bytes) {}

  FbxFile parse() {
    take(binary_magic.size());
    is_big_endian_ = read<char>() != 0;
    version_ = read<std::uint32_t>();
    check_version(version_);
    FbxFile file{.version = version_};
    read_children(file.root, bytes_.size(), 0);
    return file;
  }

 private:
  std::string_view take(std::uint64_t count) {
    if (count > bytes_.size() - at_) throw ImportFault{"it is cut short"};
    return bytes_.substr(std::exchange(at_, at_ + count), count);
  }
  template <class T>
  T read() {
    return from_file_order<T>(take(sizeof(T)).data(), is_big_endian_);
  }
  std::uint64_t read_size() { return version_ >= 7500 ? read<std::uint64_t>() : read<std::uint32_t>(); }

  FbxRecord::Value read_value() {
    switch (const char type = read<char>()) {
      case 'B':
      case 'C':
      case 'Z': return std::int64_t{read<std::uint8_t>()};
      case 'Y': return std::int64_t{read<std::int16_t>()};
      case 'I': return std::int64_t{read<std::int32_t>()};
      case 'L': return read<std::int64_t>();
      case 'F': return double{read<float>()};
      case 'D': return read<double>();
      case 'R':
      case 'S': return take(read<std::uint32_t>());
      default: {
        if (std::string_view("bcilfd").find(type) == std::string_view::npos)
          throw ImportFault{fmt::format("the value at byte {} is of no known type", at_)};
        const auto count = read<std::uint32_t>();
        const auto encoding =
            read<std::uint32_t>() == 0 ? FbxArray::Encoding::plain : FbxArray::Encoding::deflated;
        return FbxArray{take(read<std::uint32_t>()), count, encoding, type, is_big_endian_};
      }
    }
  }

  void read_children(FbxRecord& parent, std::size_t parent_end, int depth) {
    while (at_ < parent_end || depth == 0) {
      const std::uint64_t end = read_size();
      const std::uint64_t count = read_size();
      const std::uint64_t value_bytes = read_size();
      const std::string_view name = take(read<std::uint8_t>());
      if (end == 0) return;
      if (end > bytes_.size()) throw ImportFault{"it is cut short"};
      if (end > parent_end || end < at_ || value_bytes > end - at_ || count > value_bytes)
        throw ImportFault{fmt::format("the record at byte {} has impossible sizes", at_)};
      check_size(values_ += count + 1, depth);
      FbxRecord& record = parent.children.emplace_back(FbxRecord{name});
      const std::size_t values_end = at_ + value_bytes;
      record.values.reserve(count);
      for (std::uint64_t value = 0; value < count; ++value) record.values.push_back(read_value());
      at_ = values_end;
      read_children(record, end, depth + 1);
      at_ = end;
    }
  }

  std::string_view bytes_;
  std::size_t at_ = 0;
  std::size_t values_ = 0;
  std::uint32_t version_ = 0;
  bool is_big_endian_ = false;
};

class TextParser {
 public:
  explicit TextParser(std::string_view text) : text_(text), rest_(text) {}

  FbxFile parse() {
    FbxFile file{.is_text = true};
    read_children(file.root, 0);
    const FbxRecord& version = file.root["FBXHeaderExtension"]["FBXVersion"];
    if (!version) throw ImportFault{"it has no FBX 7 header"};
    check_version(file.version = version.integer());
    return file;
  }

 private:
  [[noreturn]] void fail(std::string message) const {
    throw ImportFault{std::move(message),
                      1 + count_line_breaks(text_.substr(0, text_.size() - rest_.size()))};
  }
  std::string_view take(std::size_t count) {
    const std::string_view taken = rest_.substr(0, count);
    rest_.remove_prefix(taken.size());
    return taken;
  }
  std::string_view take_through(char last) {
    const std::string_view taken = take(rest_.find(last));
    if (take(1).empty()) fail("it is cut short");
    return taken;
  }
  /// Commas separate values, and may also lead them, so they count as blanks.
  void skip_blanks() {
    take(rest_.find_first_not_of(" \t\r\n,"));
    while (rest_.starts_with(';')) {
      take(rest_.find_first_of("\r\n"));
      take(rest_.find_first_not_of(" \t\r\n,"));
    }
  }
  [[nodiscard]] std::size_t word_length() const {
    return std::min(rest_.find_first_of(" \t\r\n,;:{}\""), rest_.size());
  }
  [[nodiscard]] bool is_at_name() const { return rest_.substr(word_length()).starts_with(':'); }

  FbxRecord::Value read_value() {
    if (rest_.starts_with('"')) {
      take(1);
      return take_through('"');
    }
    const std::string_view word = take(word_length());
    if (word.starts_with('*')) {
      take_through('{');
      const std::string_view body = take_through('}');
      return FbxArray{body.substr(std::min(body.find(':'), body.size() - 1) + 1)};
    }
    std::int64_t whole = 0;
    if (const auto [end, error] = std::from_chars(word.data(), end_of(word), whole);
        error == std::errc{} && end == end_of(word))
      return whole;
    if (const auto number = parse_number(word)) return *number;
    return word;
  }

  void read_children(FbxRecord& parent, int depth) {
    for (skip_blanks(); !rest_.starts_with('}') || depth == 0; skip_blanks()) {
      if (rest_.empty() && depth == 0) return;
      if (rest_.empty()) fail("it is cut short");
      if (!is_at_name()) fail(fmt::format("{} is not FBX", in_quotes(rest_.substr(0, 20))));
      FbxRecord& record = parent.children.emplace_back(FbxRecord{take_through(':')});
      check_size(++values_, depth);
      for (skip_blanks(); !rest_.empty() && rest_[0] != '{' && rest_[0] != '}' && !is_at_name();
           skip_blanks()) {
        check_size(++values_, depth);
        record.values.push_back(read_value());
      }
      if (!rest_.starts_with('{')) continue;
      take(1);
      read_children(record, depth + 1);
    }
    take(1);
  }

  std::string_view text_;
  std::string_view rest_;
  std::size_t values_ = 0;
};

std::vector<double> numbers_in_text(std::string_view text) {
  std::vector<double> numbers;
  for (std::size_t at = 0; (at = text.find_first_not_of(" \t\r\n,", at)) < text.size();) {
    const bool is_comment = text[at] == ';';
    const std::string_view word =
        text.substr(at, text.find_first_of(is_comment ? "\r\n" : " \t\r\n,;", at) - at);
    at += word.size();
    if (!is_comment) numbers.push_back(parse_number(word).value_or(std::numeric_limits<double>::quiet_NaN()));
  }
  return numbers;
}

template <class T>
std::vector<double> numbers_in(const FbxArray& array) {
  /// Deflate can do no better, so a larger count is refused before any memory is spent on it.
  constexpr std::size_t best_compression = 1032;
  const std::size_t size = array.count * sizeof(T);
  std::string inflated;
  std::string_view bytes = array.bytes;
  if (array.encoding == FbxArray::Encoding::deflated && size > 0 &&
      size <= std::min<std::size_t>(max_model_bytes, bytes.size() * best_compression)) {
    inflated.resize(size);
    uLongf written = size;
    if (uncompress(reinterpret_cast<Bytef*>(inflated.data()), &written,
                   reinterpret_cast<const Bytef*>(bytes.data()), bytes.size()) != Z_OK)
      throw ImportFault{"a compressed array is damaged"};
    bytes = std::string_view(inflated).substr(0, written);
  }
  if (bytes.size() < size) throw ImportFault{"an array is shorter than it says"};
  std::vector<double> numbers(array.count);
  for (std::size_t at = 0; at < numbers.size(); ++at)
    numbers[at] = static_cast<double>(from_file_order<T>(&bytes[at * sizeof(T)], array.is_big_endian));
  return numbers;
}

}  // namespace

std::vector<double> FbxArray::decode() const {
  return encoding == Encoding::text ? numbers_in_text(bytes)
         : type == 'd'              ? numbers_in<double>(*this)
         : type == 'f'              ? numbers_in<float>(*this)
         : type == 'l'              ? numbers_in<std::int64_t>(*this)
         : type == 'i'              ? numbers_in<std::int32_t>(*this)
                                    : numbers_in<std::uint8_t>(*this);
}

const FbxRecord& FbxRecord::operator[](std::string_view child) const {
  static const FbxRecord none;
  const auto found = std::ranges::find(children, child, &FbxRecord::name);
  return found == children.end() ? none : *found;
}

std::string_view FbxRecord::text(std::size_t index) const {
  const auto* text = index < values.size() ? std::get_if<std::string_view>(&values[index]) : nullptr;
  return text != nullptr ? *text : "";
}

std::int64_t FbxRecord::integer(std::size_t index, std::int64_t otherwise) const {
  if (index >= values.size()) return otherwise;
  if (const auto* whole = std::get_if<std::int64_t>(&values[index])) return *whole;
  const auto* real = std::get_if<double>(&values[index]);
  return real != nullptr && std::abs(*real) < 0x1p62 ? static_cast<std::int64_t>(*real) : otherwise;
}

double FbxRecord::number(std::size_t index, double otherwise) const {
  if (index >= values.size()) return otherwise;
  if (const auto* whole = std::get_if<std::int64_t>(&values[index])) return static_cast<double>(*whole);
  const auto* real = std::get_if<double>(&values[index]);
  return real != nullptr ? *real : otherwise;
}

std::vector<double> FbxRecord::numbers() const {
  const auto* array = values.empty() ? nullptr : std::get_if<FbxArray>(values.data());
  return array != nullptr ? array->decode() : std::vector<double>();
}

FbxFile parse_fbx(std::string_view bytes) {
  return bytes.starts_with(binary_magic) ? BinaryParser(bytes).parse() : TextParser(bytes).parse();
}

}  // namespace skulk
