#include "editors/analysis/recording/recording.h"

#include "core/base/archive.h"
#include "core/storage/compression.h"
#include "core/storage/storage.h"

namespace skulk {

Snapshot Snapshot::of(const State& state, const DebugHistory& debug_history, RefereeState referee) {
  std::string plain;
  plain.reserve(bytes_in(state));
  archive::write(plain, state);
  archive::write(plain, debug_history);
  return {state.step, compress(plain, Compression::fastest), std::move(referee)};
}

SnapshotContents Snapshot::unpack() const {
  auto contents = decompress(bytes, most_bytes).and_then([](const std::string& plain) {
    return decode<SnapshotContents>(plain, schema_of<SnapshotContents>());
  });
  expect(contents.has_value(), "a snapshot is whole");
  return std::move(*contents);
}

Step Recording::earliest() const {
  return std::ranges::find(segments, false, [](const Segment& each) { return each.snapshots.empty(); })
      ->snapshots.front()
      .step;
}

std::pair<std::size_t, const Snapshot&> Recording::snapshot_before(Step step) const {
  const auto segment = std::prev(std::ranges::upper_bound(segments, step, {}, &Segment::start));
  return {static_cast<std::size_t>(segment - segments.begin()), up_to(segment->snapshots, step).back()};
}

Fidelity Recording::fidelity_at(Step step) const {
  const Snapshot& last = snapshot_before(step).second;
  return last.fidelity == Fidelity::stored && last.step != step ? Fidelity::approximate : last.fidelity;
}

std::size_t Recording::snapshot_bytes() const {
  std::size_t bytes = 0;
  for (const Segment& segment : segments) {
    for (const Snapshot& snapshot : segment.snapshots) bytes += snapshot.bytes.size();
  }
  return bytes;
}

std::size_t Recording::forget_oldest() {
  for (Segment& segment : segments) {
    if (segment.snapshots.size() <= (&segment == &segments.back() ? 1 : 0)) continue;
    const std::size_t bytes = segment.snapshots.front().bytes.size();
    segment.snapshots.erase(segment.snapshots.begin());
    return bytes;
  }
  return 0;
}

}  // namespace skulk
