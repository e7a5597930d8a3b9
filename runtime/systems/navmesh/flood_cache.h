#pragma once

#include <algorithm>
#include <array>

#include "runtime/systems/navmesh/flood.h"

namespace skulk {

/// The latest floods, so that one which is asked for step after step goes on where it stopped.
class FloodCache {
 public:
  static constexpr std::size_t size = 8;

  /// It stays valid for the next `size - 1` calls.
  Flood& to(const NavMesh& mesh, NavPoint root, const NavRules& rules) {
    auto entry = std::ranges::find_if(
        entries_, [&](const Entry& each) { return each.flood.is_from(mesh, root, rules); });
    if (entry == entries_.end()) {
      entry = std::ranges::min_element(entries_, {}, &Entry::last_used);
      entry->flood.start(mesh, root, rules);
    }
    entry->last_used = ++uses_;
    return entry->flood;
  }

 private:
  struct Entry {
    Flood flood;
    std::uint64_t last_used = 0;
  };

  std::array<Entry, size> entries_;
  std::uint64_t uses_ = 0;
};

}  // namespace skulk
