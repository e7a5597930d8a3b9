#include "core/assets/element.h"

#include <algorithm>
#include <utility>

#include "core/base/assert.h"

namespace skulk {

const Attribute* Element::attribute(std::string_view name) const {
  const auto found = std::ranges::find(attributes, name, &Attribute::name);
  return found == attributes.end() ? nullptr : &*found;
}

std::optional<std::string_view> Element::text(std::string_view name) const {
  const Attribute* found = attribute(name);
  if (found == nullptr || trim(found->value).empty()) return std::nullopt;
  return found->value;
}

const Element* ElementStore::find(Handle handle) const {
  const auto index = static_cast<std::size_t>(handle);
  return index < elements_.size() ? elements_[index].get() : nullptr;
}

const Element& ElementStore::operator[](Handle handle) const {
  const Element* element = find(handle);
  expect(element != nullptr, "the element exists");
  return *element;
}

Handle ElementStore::root_of(Handle handle) const {
  while ((*this)[handle].parent != Handle::none) handle = (*this)[handle].parent;
  return handle;
}

std::size_t ElementStore::index_in_parent(Handle handle) const {
  const std::vector<Handle>& siblings = (*this)[(*this)[handle].parent].children;
  return static_cast<std::size_t>(std::ranges::find(siblings, handle) - siblings.begin());
}

bool ElementStore::is_within(Handle handle, Handle ancestor) const {
  for (const Element* element = find(handle); element != nullptr; element = find(element->parent)) {
    if (element->handle == ancestor) return true;
  }
  return false;
}

std::vector<Handle> ElementStore::subtree(Handle handle) const {
  std::vector<Handle> found;
  std::vector<Handle> pending{handle};
  while (!pending.empty()) {
    found.push_back(pending.back());
    pending.pop_back();
    const std::vector<Handle>& children = (*this)[found.back()].children;
    pending.insert(pending.end(), children.rbegin(), children.rend());
  }
  return found;
}

Handle ElementStore::new_handle() {
  elements_.emplace_back();
  return static_cast<Handle>(elements_.size() - 1);
}

ElementPtr ElementStore::swap(Handle handle, ElementPtr value) {
  return std::exchange(elements_.at(static_cast<std::size_t>(handle)), std::move(value));
}

}  // namespace skulk
