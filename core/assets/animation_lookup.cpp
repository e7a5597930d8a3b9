#include "core/assets/animation_lookup.h"

#include <algorithm>

#include "core/assets/lookup.h"

namespace skulk {

bool is_member(const TypeDecl* type, std::string_view of) {
  return of == "motion" ? type == &clip_type || type == &blend_type
                        : type != nullptr && type == animation_type.child_type(of);
}

std::vector<Handle> members_of(const Project& project, Handle animation, std::string_view of) {
  std::vector<Handle> members = project[animation].children;
  std::erase_if(members,
                [&](Handle each) { return !is_member(animation_type.child_type(project[each].tag), of); });
  return members;
}

Handle member_named(const Project& project, Handle animation, std::string_view of, std::string_view id) {
  const std::vector<Handle> members = members_of(project, animation, of);
  const auto found = std::ranges::find(members, id, [&](Handle each) { return project[each].id(); });
  return id.empty() || found == members.end() ? Handle::none : *found;
}

std::vector<Handle> animations_of(const Project& project) {
  std::vector<Handle> roots;
  for (const Document& document : project.documents()) {
    if (document.kind == DocumentKind::animation && !document.error) roots.push_back(document.root());
  }
  return roots;
}

Handle animation_at(const Project& project, std::string_view path) {
  const Document* document = project.document(path);
  return document != nullptr && document->kind == DocumentKind::animation ? document->root() : Handle::none;
}

Handle director_of(const Project& project, Handle animation) {
  const Document* document = project.document(project[animation][animation_type.chart]);
  return document != nullptr && document->kind == DocumentKind::chart ? document->root() : Handle::none;
}

std::vector<std::string_view> extras_in(std::string_view wears) {
  std::vector<std::string_view> names = split(wears, "+");
  std::ranges::transform(names, names.begin(), trim);
  std::erase(names, "");
  return names;
}

Handle follower_of(const Project& project, Handle object) {
  for (; object != Handle::none; object = project[object].parent) {
    if (project[object].text(box_type.follows.name) &&
        dynamic_cast<const PlacedType*>(project.type_of(object)) != nullptr)
      break;
  }
  return object;
}

}  // namespace skulk
