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

GradualCompression::GradualCompression()
    : context_(ZSTD_createCCtx(), ZSTD_freeCCtx), room_(ZSTD_CStreamOutSize(), '\0') {
  if (!context_) throw std::bad_alloc();
}

void GradualCompression::start(std::string_view bytes, Compression level) {
  ZSTD_CCtx_reset(context_.get(), ZSTD_reset_session_only);
  ZSTD_CCtx_setParameter(context_.get(), ZSTD_c_compressionLevel, static_cast<int>(level));
  ZSTD_CCtx_setPledgedSrcSize(context_.get(), bytes.size());
  left_ = bytes;
  packed_.clear();
}

void GradualCompression::advance(std::size_t bytes) {
  ZSTD_inBuffer in{left_.data(), std::min(bytes, left_.size()), 0};
  left_.remove_prefix(in.size);
  for (bool has_more = true; has_more;) {
    ZSTD_outBuffer out{room_.data(), room_.size(), 0};
    const std::size_t unwritten =
        ZSTD_compressStream2(context_.get(), &out, &in, is_done() ? ZSTD_e_end : ZSTD_e_continue);
    if (ZSTD_isError(unwritten) != 0) throw std::bad_alloc();
    packed_.append(room_, 0, out.pos);
    has_more = is_done() ? unwritten > 0 : in.pos < in.size;
  }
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
