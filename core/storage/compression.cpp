#include "core/storage/compression.h"

#include <new>

#include <zstd.h>

namespace skulk {

std::string compress(std::string_view bytes, Compression level) {
  std::string packed(ZSTD_compressBound(bytes.size()), '\0');
  const std::size_t size =
      ZSTD_compress(packed.data(), packed.size(), bytes.data(), bytes.size(), static_cast<int>(level));
  if (ZSTD_isError(size) != 0) throw std::bad_alloc();
  return packed.substr(0, size);
}

Result<std::string> decompress(std::string_view bytes, std::uint64_t most_bytes) {
  // A block gives 128 KiB at most, and takes four bytes at least. So a false size claims little memory.
  constexpr std::uint64_t best_ratio = ZSTD_BLOCKSIZE_MAX / 4;
  const std::uint64_t size = ZSTD_getFrameContentSize(bytes.data(), bytes.size());
  if (size > std::min(most_bytes, best_ratio * bytes.size())) return failure("the data is damaged");
  std::string plain(size, '\0');
  if (ZSTD_decompress(plain.data(), plain.size(), bytes.data(), bytes.size()) != size)
    return failure("the data is damaged");
  return plain;
}

}  // namespace skulk
