#pragma once

#include <unordered_set>

#include "core/editing/history.h"

namespace skulk {

/// The elements that the inspector and the commands act on, all in one file. It follows the history: what is
/// removed leaves it, and what an undo brings back is selected.
class Selection {
 public:
  Selection(const Project& project, const History& history);

  [[nodiscard]] const std::vector<Handle>& handles() const { return handles_; }
  [[nodiscard]] bool empty() const { return handles_.empty(); }
  [[nodiscard]] bool contains(Handle handle) const { return members_.contains(handle); }
  /// Whether an element, or any of its ancestors, is selected.
  [[nodiscard]] bool covers(Handle handle) const;
  /// The selected elements of one file that lie below no other selected one, leaving out its root.
  [[nodiscard]] std::vector<Handle> topmost_in(Handle root) const;

  /// Leaves out duplicates, removed elements, and elements from a different file than the last handle's.
  void set(const std::vector<Handle>& handles);
  void toggle(Handle handle);

  /// After an edit this is sent last, so a listener may read the scene and the layouts.
  Signal<> changed;

 private:
  void take(const std::vector<Handle>& handles);
  void announce();
  void follow(const Changes& changes, ChangeCause cause);

  const Project& project_;
  std::vector<Handle> handles_;
  std::unordered_set<Handle> members_;
  bool has_news_ = false;
  std::vector<Subscription> subscriptions_;
};

}  // namespace skulk
