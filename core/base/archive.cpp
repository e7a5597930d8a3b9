#include "core/base/archive.h"

#include "core/base/text.h"

namespace skulk::archive {
namespace {

constexpr std::string_view magic = "SKLK";

}  // namespace

std::string_view field_name(std::string_view names, std::size_t index) {
  return split(names, ", ").at(index);
}

std::string seal(std::string_view body, std::uint64_t layout) {
  std::string bytes(magic);
  write(bytes, layout);
  write(bytes, hash_bytes(body));
  return bytes.append(body);
}

Result<std::string_view> unseal(std::string_view bytes, std::uint64_t layout) {
  if (!bytes.starts_with(magic)) return failure("the data was not written by Skulk");
  bytes.remove_prefix(magic.size());
  std::uint64_t stored_layout = 0;
  std::uint64_t checksum = 0;
  if (!read(bytes, stored_layout) || !read(bytes, checksum) || checksum != hash_bytes(bytes)) {
    return failure("the data is damaged or cut short");
  }
  if (stored_layout != layout) return failure("the data was written by another version of Skulk");
  return bytes;
}

}  // namespace skulk::archive
