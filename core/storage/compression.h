#pragma once

#include <cstdint>
#include <memory>

#include "core/base/result.h"

struct ZSTD_CCtx_s;

namespace skulk {

/// Zstandard's levels.
enum class Compression : std::int8_t {
  fastest = -3,  ///< For data that is compressed while a game runs.
  fast = 3,
  small = 12,
};

std::string compress(std::string_view bytes, Compression level);

/// Compresses a part at a time, so that no one frame of a game pays for it all. `decompress` reads the
/// result.
class GradualCompression {
 public:
  GradualCompression();

  /// `bytes` must stay as they are until it is done.
  void start(std::string_view bytes, Compression level);
  /// Takes up to this many more bytes.
  void advance(std::size_t bytes);
  [[nodiscard]] bool is_done() const { return left_.empty(); }
  /// The result, once it is done.
  std::string take() { return std::move(packed_); }

 private:
  std::shared_ptr<ZSTD_CCtx_s> context_;
  std::string_view left_;
  std::string room_;
  std::string packed_;
};

/// Fails if the decompressed size would exceed `most_bytes`.
Result<std::string> decompress(std::string_view bytes, std::uint64_t most_bytes);

}  // namespace skulk
