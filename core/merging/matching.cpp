#include "core/merging/matching.h"

#include <algorithm>
#include <deque>
#include <map>
#include <set>

#include "core/base/hash.h"
#include "core/base/text.h"

namespace skulk {
namespace {

using Handles = std::vector<Handle>;

/// The name by which a whole file knows an element. Empty if it has none.
std::string_view name_in_file(const ElementStore& store, const Element& element) {
  const bool is_declared = element.tag == "BehaviorTree" ||
                           (element.parent != Handle::none && store[element.parent].tag == "TreeNodesModel");
  return is_declared ? element.text("ID").value_or("") : element.id();
}

class Matcher {
 public:
  Matcher(const ElementStore& store, DocumentKind kind, Handle old_root, Handle new_root) : store_(store) {
    const Handles olds = store.subtree(old_root);
    const Handles news = store.subtree(new_root);
    hash_all(old_root);
    hash_all(new_root);
    matches.add(old_root, new_root);
    const auto name = [&](Handle handle) { return std::string(name_in_file(store, store[handle])); };
    match_unique(olds, news,
                 [&](Handle each) { return name(each).empty() ? "" : store[each].tag + ' ' + name(each); });
    match_unique(olds, news, name);
    // A tree's nodes move between parents, and have nothing but their content to be known by.
    if (kind == DocumentKind::tree)
      match_unique(olds, news, [&](Handle each) { return std::to_string(hashes_.at(each).whole); });
    for (const Handle old : olds) {
      if (matches.has(old)) match_children(store[old].children, store[matches[old]].children);
    }
  }

  Matches matches;

 private:
  struct Hashes {
    std::uint64_t values = 0;  ///< Of its attributes, but for its name.
    std::uint64_t below = 0;
    std::uint64_t whole = 0;
  };

  static std::uint64_t hash_attribute(const Attribute& attribute) {
    return hash_bytes(attribute.value, hash_bytes(attribute.name));
  }

  std::uint64_t hash_all(Handle handle) {
    const Element& element = store_[handle];
    const std::string_view name = name_in_file(store_, element);
    Hashes hashes;
    for (const Attribute& attribute : element.attributes) {
      const bool is_name = !name.empty() && lower_case(attribute.name) == "id";
      if (!is_name && value_in(element, attribute.name)) hashes.values += hash_attribute(attribute);
    }
    for (const Handle child : element.children)
      hashes.below = hash_bytes(std::to_string(hash_all(child)), hashes.below);
    hashes.whole = hash_bytes(fmt::format("{} {} {}", element.tag, hashes.values, name), hashes.below);
    return (hashes_[handle] = hashes).whole;
  }

  [[nodiscard]] Handles unmatched(Handles handles) const {
    std::erase_if(handles, [&](Handle handle) { return matches.has(handle); });
    return handles;
  }

  /// Matches those whose key occurs once on each side. An empty key is none.
  template <class Key>
  void match_unique(const Handles& olds, const Handles& news, const Key& key) {
    std::unordered_map<std::string, std::pair<Handles, Handles>> by_key;
    for (const Handle handle : unmatched(olds)) by_key[key(handle)].first.push_back(handle);
    for (const Handle handle : unmatched(news)) by_key[key(handle)].second.push_back(handle);
    for (const auto& [text, found] : by_key) {
      if (!text.empty() && found.first.size() == 1 && found.second.size() == 1)
        matches.add(found.first[0], found.second[0]);
    }
  }

  void match_children(const Handles& olds, const Handles& news) {
    if (unmatched(olds).empty() || unmatched(news).empty()) return;
    match_unique(olds, news, [&](Handle each) { return sibling_key(store_, store_[each]); });
    match_equal_ends(olds, news);
    match_unique(olds, news, [&](Handle each) { return std::to_string(hashes_.at(each).whole); });
    // Renamed, and otherwise as it was.
    match_unique(olds, news, [&](Handle each) {
      const Hashes& hashes = hashes_.at(each);
      return hashes.values + hashes.below == 0
                 ? ""
                 : fmt::format("{} {} {}", store_[each].tag, hashes.values, hashes.below);
    });
    match_unique(keyless(olds), keyless(news), [&](Handle each) {
      const auto position = position_in(store_[each]);
      return position ? store_[each].tag + format_vector(*position) : "";
    });
    match_in_place(olds, news);
    match_similar(keyless(olds), keyless(news));
    match_in_place(olds, news);
    // Replaced by another kind of node, over the same children.
    match_unique(keyless(olds), keyless(news), [&](Handle each) {
      return store_[each].children.empty() ? "" : std::to_string(hashes_.at(each).below);
    });
    drop_doubtful_points(olds, news);
  }

  /// Whether moving a whole line explains more of its points than have kept their places, though some have.
  /// On a grid, a moved point often lands where another was.
  [[nodiscard]] bool has_moved_onto_itself(const Handles& olds, const Handles& news) const {
    const auto place = [&](Handle point) { return position_in(store_[point]).value_or(Vec3(0)); };
    std::set<std::string> places;
    for (const Handle point : news) places.insert(format_vector(place(point)));
    const auto explained_by = [&](Vec3 shift) {
      return std::ranges::count_if(
          olds, [&](Handle point) { return places.contains(format_vector(place(point) + shift)); });
    };
    const auto stayed = explained_by({});
    // The first point may have been added or removed.
    for (const auto& [old, now] : {std::pair{0U, 0U}, {0, 1}, {1, 0}, {1, 1}}) {
      if (stayed > 0 && old < olds.size() && now < news.size() &&
          explained_by(place(news[now]) - place(olds[old])) > stayed)
        return true;
    }
    return false;
  }

  /// Points that have moved are known by their order alone, which misleads if one was also added and one
  /// removed.
  void drop_doubtful_points(Handles olds, Handles news) {
    constexpr std::size_t most_pairs = 250'000;
    const auto place = [&](Handle point) { return position_in(store_[point]).value_or(Vec3(0)); };
    const auto stayed = [&](Handle point) {
      return matches.has(point) && place(point) == place(matches[point]);
    };
    for (Handles* list : {&olds, &news})
      std::erase_if(*list, [&](Handle each) { return store_[each].tag != "point"; });
    if (has_moved_onto_itself(olds, news)) {
      for (const Handle point : olds) matches.remove(point);
      return;
    }
    const auto is_alone_in_moving = [&](const Handles& list, Handle point) {
      const auto at = std::ranges::find(list, point);
      return (at == list.begin() || stayed(at[-1])) && (at + 1 >= list.end() || stayed(at[1]));
    };
    Handles moved = olds;
    std::erase_if(moved, [&](Handle point) { return !matches.has(point) || stayed(point); });
    const auto shift = [&](Handle point) { return place(matches[point]) - place(point); };
    if (moved.size() > 1 && std::ranges::all_of(moved, [&](Handle point) {
          return glm::distance(shift(point), shift(moved[0])) < 0.005F;
        }))
      return;
    const auto is_nearest = [&](Handle point, const Handles& others) {
      return std::ranges::none_of(others, [&](Handle other) {
        return other != matches[point] && !stayed(other) &&
               glm::distance(place(other), place(point)) <= glm::length(shift(point));
      });
    };
    if (moved.size() * (olds.size() + news.size()) <= most_pairs) {
      std::erase_if(moved, [&](Handle point) {
        return (is_alone_in_moving(olds, point) && is_alone_in_moving(news, matches[point])) ||
               (is_nearest(point, news) && is_nearest(matches[point], olds));
      });
    }
    for (const Handle point : moved) matches.remove(point);
  }

  [[nodiscard]] Handles keyless(const Handles& handles) const {
    Handles found = unmatched(handles);
    std::erase_if(found, [&](Handle handle) { return !sibling_key(store_, store_[handle]).empty(); });
    return found;
  }

  void match_equal_ends(const Handles& olds, const Handles& news) {
    const auto match_run = [&](auto old, const auto& old_end, auto now, const auto& now_end) {
      for (; old != old_end && now != now_end; ++old, ++now) {
        if (matches[*old] == *now) continue;
        if (matches.has(*old) || matches.has(*now) || hashes_.at(*old).whole != hashes_.at(*now).whole)
          return;
        matches.add(*old, *now);
      }
    };
    match_run(olds.begin(), olds.end(), news.begin(), news.end());
    match_run(olds.rbegin(), olds.rend(), news.rbegin(), news.rend());
  }

  /// Sorted hashes of every tag and attribute in and below an element.
  [[nodiscard]] std::vector<std::uint64_t> traits_of(Handle handle) const {
    std::vector<std::uint64_t> traits;
    for (const Handle each : store_.subtree(handle)) {
      if (each != handle) traits.push_back(hash_bytes(store_[each].tag));
      std::ranges::transform(store_[each].attributes, std::back_inserter(traits), hash_attribute);
    }
    std::ranges::sort(traits);
    return traits;
  }

  /// Those with one tag that share over half their traits, the most alike first.
  void match_similar(const Handles& olds, const Handles& news) {
    constexpr std::size_t most_pairs = 1'000'000;
    if (olds.empty() || olds.size() * news.size() > most_pairs) return;
    std::vector<std::vector<std::uint64_t>> new_traits;
    for (const Handle now : news) new_traits.push_back(traits_of(now));
    std::multimap<double, std::pair<Handle, Handle>, std::greater<>> candidates;
    for (const Handle old : olds) {
      const std::vector<std::uint64_t> traits = traits_of(old);
      for (std::size_t i = 0; i < news.size(); ++i) {
        if (store_[old].tag != store_[news[i]].tag) continue;
        std::vector<std::uint64_t> shared;
        std::ranges::set_intersection(traits, new_traits[i], std::back_inserter(shared));
        const std::size_t total = traits.size() + new_traits[i].size();
        if (4 * shared.size() > total)
          candidates.insert(
              {static_cast<double>(shared.size()) / static_cast<double>(total), {old, news[i]}});
      }
    }
    for (const auto& [likeness, pair] : candidates) {
      if (!matches.has(pair.first) && !matches.has(pair.second)) matches.add(pair.first, pair.second);
    }
  }

  /// After a matched sibling, as many of one tag as there were before are the same ones, edited.
  void match_in_place(const Handles& olds, const Handles& news) {
    std::map<std::pair<Handle, std::string_view>, std::pair<Handles, Handles>> gaps;
    for (const bool is_old : {true, false}) {
      Handle after = Handle::none;
      for (const Handle handle : is_old ? olds : news) {
        if (matches.has(handle)) {
          after = is_old ? handle : matches[handle];
        } else if (sibling_key(store_, store_[handle]).empty()) {
          auto& gap = gaps[{after, store_[handle].tag}];
          (is_old ? gap.first : gap.second).push_back(handle);
        }
      }
    }
    for (const auto& [place, gap] : gaps) {
      if (gap.first.size() != gap.second.size()) continue;
      for (std::size_t i = 0; i < gap.first.size(); ++i) matches.add(gap.first[i], gap.second[i]);
    }
  }

  const ElementStore& store_;
  std::unordered_map<Handle, Hashes> hashes_;
};

}  // namespace

void Matches::add(Handle one, Handle other) {
  partners_[one] = other;
  partners_[other] = one;
}

void Matches::remove(Handle one) {
  partners_.erase((*this)[one]);
  partners_.erase(one);
}

Handle Matches::operator[](Handle handle) const {
  const auto found = partners_.find(handle);
  return found == partners_.end() ? Handle::none : found->second;
}

Matches match_versions(const ElementStore& store, DocumentKind kind, Handle old_root, Handle new_root) {
  return Matcher(store, kind, old_root, new_root).matches;
}

std::string sibling_key(const ElementStore& store, const Element& element) {
  constexpr std::array single{"TreeNodesModel", "datamodel", "initial", "onentry", "onexit", "qt:editorinfo"};
  if (std::ranges::count(single, element.tag) > 0) return '<' + element.tag;
  if (element.tag.ends_with("_port")) return std::string(element.text("name").value_or(""));
  // These are settings for something else, which they name.
  for (const auto& [tag, name] : {std::pair{"part", "node"},
                                  {"part", "material"},
                                  {"cost", "archetype"},
                                  {"mask", "joint"},
                                  {"bone", "joint"},
                                  {"rest", "joint"},
                                  {"extra", "part"}}) {
    if (element.tag == tag && element.text(name))
      return fmt::format("{} {} {}", tag, name, *element.text(name));
  }
  if (element.tag == "override") return std::string(element.text("of").value_or(""));
  return std::string(name_in_file(store, element));
}

std::optional<Vec3> position_in(const Element& element) {
  const auto numbers = parse_numbers(element.text("position").value_or(""));
  return numbers && numbers->size() == 3 ? std::optional(Vec3((*numbers)[0], (*numbers)[1], (*numbers)[2]))
                                         : std::nullopt;
}

std::optional<std::string_view> value_in(const Element& element, std::string_view name) {
  const Attribute* attribute = element.attribute(name);
  if (attribute == nullptr || (element.tag == "row" && attribute->value.empty())) return std::nullopt;
  return attribute->value;
}

std::vector<std::string_view> attribute_names(const Element& first, const Element& second) {
  std::vector<std::string_view> names;
  for (const Attribute& attribute : first.attributes) names.emplace_back(attribute.name);
  for (const Attribute& attribute : second.attributes) {
    if (first.attribute(attribute.name) == nullptr) names.emplace_back(attribute.name);
  }
  return names;
}

bool has_same_values(const Element& one, const Element& other) {
  return one.tag == other.tag && std::ranges::all_of(attribute_names(one, other), [&](std::string_view name) {
           return value_in(one, name) == value_in(other, name);
         });
}

bool has_same_contents(const ElementStore& store, Handle one, Handle other) {
  return has_same_values(store[one], store[other]) &&
         std::ranges::equal(store[one].children, store[other].children,
                            [&](Handle a, Handle b) { return has_same_contents(store, a, b); });
}

std::string describe_element(const ElementStore& store, Handle handle) {
  const Element& element = store[handle];
  if (element.parent == Handle::none) return "the " + (element.tag == "root" ? "file" : element.tag);
  const std::string_view name = name_in_file(store, element);
  if (!name.empty()) return fmt::format("{} {}", element.tag, in_quotes(name));
  Handle owner = element.parent;
  while (store[owner].parent != Handle::none && name_in_file(store, store[owner]).empty())
    owner = store[owner].parent;
  Handles alike = store.subtree(owner);
  std::erase_if(alike, [&](Handle each) { return store[each].tag != element.tag; });
  const std::string which = element.text("name") ? ' ' + in_quotes(*element.text("name"))
                            : alike.size() > 1
                                ? fmt::format(" {}", std::ranges::find(alike, handle) - alike.begin() + 1)
                                : "";
  return fmt::format("{}{} of {}", element.tag, which, describe_element(store, owner));
}

std::string describe_value(std::optional<std::string_view> value) {
  return value ? in_quotes(*value) : "nothing";
}

}  // namespace skulk
