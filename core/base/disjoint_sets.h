#pragma once

#include <cstdint>
#include <numeric>
#include <vector>

namespace skulk {

/// Union-find. A set's leader is its lowest member.
class DisjointSets {
 public:
  explicit DisjointSets(std::size_t count) : leaders_(count) {
    std::iota(leaders_.begin(), leaders_.end(), 0);
  }

  std::uint32_t leader_of(std::uint32_t member) {
    while (leaders_[member] != member) member = leaders_[member] = leaders_[leaders_[member]];
    return member;
  }

  void join(std::uint32_t a, std::uint32_t b) {
    a = leader_of(a);
    b = leader_of(b);
    leaders_[std::max(a, b)] = std::min(a, b);
  }

 private:
  std::vector<std::uint32_t> leaders_;
};

}  // namespace skulk
