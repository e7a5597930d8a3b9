#include "runtime/pack/file_format.h"

#include "core/base/text.h"

namespace skulk {

std::string FileFormat::heading() const {
  std::string bytes(magic);
  archive::write(bytes, version);
  archive::write(bytes, std::uint64_t{0});
  return bytes;
}

void FileFormat::set_length(std::string& bytes) const {
  const std::size_t place = magic.size() + sizeof version;
  archive::put(&bytes[place], std::uint64_t{bytes.size() - place - sizeof(std::uint64_t)});
}

std::string FileFormat::wrap(std::string_view envelope) const {
  std::string bytes = heading().append(envelope);
  set_length(bytes);
  return bytes;
}

Result<std::string_view> FileFormat::unwrap(std::string_view bytes) const {
  const std::size_t size = bytes.size();
  for (const auto& [other, kind] : {std::pair{"SKULKPAK", "a pack"},
                                    {"SKULKSAV", "a saved state"},
                                    {"SKULKREC", "a game's recording"},
                                    {"SKULKRUN", "the editor's recording"}}) {
    if (other != magic && bytes.starts_with(other))
      return failure("this is not a Skulk {}, but {}", noun, kind);
  }
  if (!bytes.starts_with(magic) && !magic.starts_with(bytes))
    return failure("this is not a Skulk {}; {}", noun, remedy);
  bytes.remove_prefix(std::min(size, magic.size()));
  std::uint32_t stored_version = 0;
  std::uint64_t length = 0;
  if (!archive::read(bytes, stored_version) || !archive::read(bytes, length))
    return failure("the {} is cut short, at {} bytes; copy it again", noun, size);
  if (stored_version > version)
    return failure(
        "the {} has version {}, from a newer Skulk, and this one reads up to version {}; update the library",
        noun, stored_version, version);
  if (stored_version == 0)
    return failure("the {} has the unknown version {}; {}", noun, stored_version, remedy);
  if (bytes.size() < length)
    return failure("the {} is cut short, by {} bytes; copy it again, as a binary file", noun,
                   length - bytes.size());
  if (bytes.size() > length)
    return failure("the {} is damaged: it is {} too long; copy it again, as a binary file", noun,
                   counted(bytes.size() - length, "byte"));
  return bytes;
}

std::string FileFormat::refusal(std::string_view why) const {
  return fmt::format("the {} cannot be used, since {}; {}", noun, why, remedy);
}

}  // namespace skulk
