#include "editors/model/base/selection.h"

#include <algorithm>

namespace skulk {

Selection::Selection(const Project& project, const History& history)
    : project_(project),
      subscriptions_{history.changed.subscribe(
                         [this](const Changes& changes, ChangeCause cause) { follow(changes, cause); }),
                     history.settled.subscribe([this] { announce(); })} {}

bool Selection::covers(Handle handle) const {
  for (const Element* element = project_.elements().find(handle); element != nullptr;
       element = project_.elements().find(element->parent)) {
    if (contains(element->handle)) return true;
  }
  return false;
}

std::vector<Handle> Selection::topmost_in(Handle root) const {
  if (empty() || project_.elements().root_of(handles_.front()) != root || contains(root)) return {};
  std::vector<Handle> topmost = handles_;
  std::erase_if(topmost, [&](Handle handle) { return covers(project_[handle].parent); });
  return topmost;
}

void Selection::set(const std::vector<Handle>& handles) {
  take(handles);
  announce();
}

void Selection::announce() {
  if (std::exchange(has_news_, false)) changed();
}

void Selection::take(const std::vector<Handle>& handles) {
  const ElementStore& elements = project_.elements();
  std::vector<Handle> kept = handles;
  std::erase_if(kept, [&](Handle handle) { return elements.find(handle) == nullptr; });
  const Handle root = kept.empty() ? Handle::none : elements.root_of(kept.back());
  std::unordered_set<Handle> members;
  std::erase_if(kept, [&](Handle handle) {
    return elements.root_of(handle) != root || !members.insert(handle).second;
  });
  if (kept == handles_) return;
  handles_ = std::move(kept);
  members_ = std::move(members);
  has_news_ = true;
}

void Selection::toggle(Handle handle) {
  std::vector<Handle> handles = handles_;
  if (std::erase(handles, handle) == 0) handles.push_back(handle);
  set(handles);
}

void Selection::follow(const Changes& changes, ChangeCause cause) {
  std::unordered_set<Handle> appeared;
  bool lost_any = false;
  for (const Change& change : changes) {
    if (!change.before && change.after) appeared.insert(change.handle);
    lost_any = lost_any || (!change.after && contains(change.handle));
  }
  if (!appeared.empty() && (cause == ChangeCause::undo || cause == ChangeCause::redo)) {
    std::vector<Handle> restored;
    for (const Change& change : changes) {
      if (appeared.contains(change.handle) && !appeared.contains(change.after->parent))
        restored.push_back(change.handle);
    }
    take(restored);
  } else if (lost_any) {
    take(handles_);
  }
}

}  // namespace skulk
