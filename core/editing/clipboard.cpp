#include "core/editing/clipboard.h"

#include <map>

#include "core/assets/level_types.h"
#include "core/assets/lookup.h"
#include "core/assets/project_types.h"
#include "core/assets/xml_file.h"
#include "core/editing/naming.h"

namespace skulk {
namespace {

/// Without layout, and with an instance's objects left to be derived again.
Handle copy_into(ElementStore& store, Handle parent, const ElementStore& source, const Element& model) {
  auto copy =
      std::make_shared<Element>(Element{.handle = store.new_handle(), .parent = parent, .tag = model.tag});
  for (const Attribute& attribute : model.attributes)
    copy->attributes.push_back({attribute.name, attribute.value});
  for (const Handle child : model.children) {
    if (source[child].is_derived() == model.is_derived())
      copy->children.push_back(copy_into(store, copy->handle, source, source[child]));
  }
  store.swap(copy->handle, copy);
  return copy->handle;
}

void follow_new_ids(Transaction& edit, Handle copy,
                    const std::map<std::string, std::string, std::less<>>& new_ids) {
  const Project& project = edit.project();
  const TypeDecl* type = project.type_of(copy);
  for (const PropertyDecl* property :
       type == nullptr ? std::span<const PropertyDecl* const>() : type->properties()) {
    const std::string_view id = trim(project[copy].text(property->name).value_or(""));
    if (property->kind != PropertyKind::object) continue;
    // An object of an instance is named after the instance.
    const auto found = new_ids.find(new_ids.contains(id) ? id : id.substr(0, id.find('/')));
    if (found != new_ids.end())
      edit.set_text(copy, property->name, found->second + std::string(id.substr(found->first.size())));
  }
}

}  // namespace

std::vector<Handle> insert_copies(Transaction& edit, const ElementStore& source,
                                  std::span<const Handle> originals,
                                  const std::function<Handle(Handle original)>& parent_for, Random& random) {
  const Project& project = edit.project();
  std::vector<Handle> copies;
  if (originals.empty()) return copies;
  IdIndex taken(project, objects_of(project, project.elements().root_of(parent_for(originals.front()))));
  std::map<std::string, std::string, std::less<>> new_ids;
  const auto claim = [&](std::string_view old_id) {
    std::string id =
        taken.find(old_id) == Handle::none ? std::string(old_id) : fresh_id(old_id, taken, random);
    taken.add(id, originals.front());
    return new_ids[std::string(old_id)] = id;
  };

  for (const Handle original : originals) {
    const Handle parent = parent_for(original);
    const std::string id = source[original].id().empty() ? "" : claim(source[original].id());
    const bool is_beside = id.empty() && &source == &project.elements() && source[original].parent == parent;
    copies.push_back(edit.insert_copy(
        parent, is_beside ? source.index_in_parent(original) + 1 : index_in_id_order(project, parent, id),
        source, original));
    if (!id.empty()) edit.set_text(copies.back(), "id", id);
    for (const Handle inner : holds_objects(project.type_of(copies.back()))
                                  ? objects_of(project, copies.back())
                                  : std::vector<Handle>()) {
      if (!project[inner].id().empty()) edit.set_text(inner, "id", claim(project[inner].id()));
    }
  }
  for (const Handle copy : copies) {
    for (const Handle each : project.elements().subtree(copy)) follow_new_ids(edit, each, new_ids);
  }
  return copies;
}

std::string copy_as_text(const Project& project, std::span<const Handle> objects, const TypeDecl& top) {
  ElementStore store;
  auto root = std::make_shared<Element>(Element{.handle = store.new_handle(),
                                                .tag = std::string(top.facts.tag),
                                                .attributes = {{"version", std::to_string(format_version)}}});
  for (const Handle object : objects)
    root->children.push_back(copy_into(store, root->handle, project.elements(), project[object]));
  store.swap(root->handle, root);
  return write_xml(store, {root->handle}) + '\n';
}

std::string copy_as_xml(const Project& project, std::span<const Handle> elements) {
  ElementStore store;
  std::string text;
  for (const Handle element : elements)
    text += write_xml(store, {copy_into(store, Handle::none, project.elements(), project[element])}) + '\n';
  return text;
}

Result<std::vector<Handle>> paste_text(Transaction& edit, std::string_view text, Handle parent,
                                       Random& random) {
  const Project& project = edit.project();
  ElementStore store;
  auto file = read_document(DocumentKind::level, text, store);
  if (!file) file = read_xml(fmt::format("<level>{}</level>", text), store);
  if (!file) return failure("the clipboard holds no objects; {}", file.error().message);

  // A layer can lie only at the top of a level.
  const Handle root = project.elements().root_of(parent);
  const auto parent_for = [&](Handle original) {
    return store[original].tag == layer_type.facts.tag ? root : parent;
  };
  std::vector<Handle> objects = store[file->root].children;
  std::erase_if(objects, [&](Handle object) {
    return project.type_of(parent_for(object))->child_type(store[object].tag) == nullptr;
  });
  if (objects.empty()) return failure("the clipboard holds no objects that can go here; copy some first");
  return insert_copies(edit, store, objects, parent_for, random);
}

}  // namespace skulk
