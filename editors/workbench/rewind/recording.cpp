#include "editors/workbench/rewind/recording.h"

#include <zstd.h>

#include "core/base/archive.h"

namespace skulk {

Snapshot Snapshot::of(const State& state, const Afterglow& afterglow, RefereeState referee) {
  constexpr int quick_level = -3;  // Below zero, literals are not entropy-coded.
  std::string plain;
  plain.reserve(bytes_in(state));
  archive::write(plain, state);
  archive::write(plain, afterglow);
  std::string packed(ZSTD_compressBound(plain.size()), '\0');
  const std::size_t size =
      ZSTD_compress(packed.data(), packed.size(), plain.data(), plain.size(), quick_level);
  expect(ZSTD_isError(size) == 0, "a snapshot fits its bound");
  return {state.step, packed.substr(0, size), std::move(referee)};
}

std::pair<State, Afterglow> Snapshot::unpack() const {
  std::string plain(ZSTD_getFrameContentSize(bytes.data(), bytes.size()), '\0');
  const std::size_t size = ZSTD_decompress(plain.data(), plain.size(), bytes.data(), bytes.size());
  std::pair<State, Afterglow> both;
  std::string_view rest = plain;
  expect(size == plain.size() && archive::read(rest, both.first) && archive::read(rest, both.second),
         "a snapshot is whole");
  return both;
}

Step Recording::earliest() const {
  return std::ranges::find(stretches, false, [](const Stretch& each) { return each.snapshots.empty(); })
      ->snapshots.front()
      .step;
}

std::size_t Recording::snapshot_bytes() const {
  std::size_t bytes = 0;
  for (const Stretch& stretch : stretches) {
    for (const Snapshot& snapshot : stretch.snapshots) bytes += snapshot.bytes.size();
  }
  return bytes;
}

std::size_t Recording::forget_oldest() {
  for (Stretch& stretch : stretches) {
    if (stretch.snapshots.size() <= (&stretch == &stretches.back() ? 1 : 0)) continue;
    const std::size_t bytes = stretch.snapshots.front().bytes.size();
    stretch.snapshots.erase(stretch.snapshots.begin());
    return bytes;
  }
  return 0;
}

}  // namespace skulk
