#include "runtime/pack/migration/node_pairing.h"

#include <algorithm>

#include "core/base/hash.h"
#include "runtime/pack/migration/alignment.h"

namespace skulk {
namespace {

struct Sibling {
  std::uint64_t kind = 0;
  std::uint64_t settings = 0;
  std::uint64_t branch = 0;
  std::string_view name;
  std::vector<std::uint64_t> below;  ///< The settings of its descendants, sorted.
};

void gather_below(const BrainHashes& hashes, const NodeDef& node, std::vector<std::uint64_t>& below) {
  for (Index child = node.first_child; child < node.first_child + node.child_count; ++child) {
    below.push_back(hashes.settings[child]);
    gather_below(hashes, hashes.brain.nodes[child], below);
  }
}

std::vector<Sibling> children_of(const BrainHashes& hashes, const NodeDef& parent) {
  std::vector<Sibling> children;
  for (Index node = parent.first_child; node < parent.first_child + parent.child_count; ++node) {
    Sibling& child = children.emplace_back(
        Sibling{hashes.kinds[node], hashes.settings[node], hashes.branches[node], hashes.name_of(node)});
    gather_below(hashes, hashes.brain.nodes[node], child.below);
    std::ranges::sort(child.below);
  }
  return children;
}

/// Zero if they cannot be the same node, and 1 if they share only their type.
float likeness(const Sibling& a, const Sibling& b) {
  if (a.kind != b.kind) return 0;
  std::vector<std::uint64_t> shared;
  std::ranges::set_intersection(a.below, b.below, std::back_inserter(shared));
  const auto overlap = static_cast<float>(shared.size()) /
                       static_cast<float>(std::max({a.below.size(), b.below.size(), std::size_t{1}}));
  const bool are_named_apart = !a.name.empty() && !b.name.empty() && a.name != b.name;
  if (are_named_apart && a.settings != b.settings && shared.empty()) return 0;
  return 1 + 4 * overlap + (a.settings == b.settings ? 2.0F : 0) +
         (!a.name.empty() && a.name == b.name ? 6.0F : 0) + (a.branch == b.branch ? 6.0F : 0);
}

/// Of those that are left, pairs the ones that have only changed places.
template <class Key>
void pair_moved(std::span<const Sibling> old, std::span<const Sibling> fresh, IndexMap& pairs,
                const Key& key_of) {
  const IndexMap taken = pairs.inverse(fresh.size());
  std::multimap<std::uint64_t, Index> free;
  for (Index b = 0; b < fresh.size(); ++b) {
    if (taken(b) == no_index && key_of(fresh[b]) != 0) free.emplace(key_of(fresh[b]), b);
  }
  for (Index a = 0; a < old.size(); ++a) {
    const auto found = free.lower_bound(key_of(old[a]));
    if (pairs(a) != no_index || found == free.end() || found->first != key_of(old[a])) continue;
    pairs.indices[a] = found->second;
    free.erase(found);
  }
}

}  // namespace

IndexMap pair_children(const BrainHashes& was, const NodeDef& old, const BrainHashes& now,
                       const NodeDef& fresh) {
  const std::vector<Sibling> before = children_of(was, old);
  const std::vector<Sibling> after = children_of(now, fresh);
  IndexMap pairs =
      align(size_of(before), size_of(after), [&](Index a, Index b) { return likeness(before[a], after[b]); });
  pair_moved(before, after, pairs, [](const Sibling& each) { return each.branch; });
  pair_moved(before, after, pairs,
             [](const Sibling& each) { return each.name.empty() ? 0 : hash_bytes(each.name, each.kind); });
  return pairs;
}

}  // namespace skulk
