#include "editors/compiler/project/key_names.h"

#include <algorithm>

#include "core/assets/lookup.h"
#include "core/assets/project_types.h"
#include "core/editing/naming.h"

namespace skulk {

bool is_key_name(std::string_view key) {
  const std::string name = lower_case(trim(key));
  return name.size() == 1 ? (name[0] >= 'a' && name[0] <= 'z') || (name[0] >= '0' && name[0] <= '9')
                          : std::ranges::count(named_keys, name, lower_case) > 0;
}

std::string caption_of_key(std::string_view key) {
  const std::string name = with_capital(lower_case(trim(key)));
  return name == "Left" || name == "Middle" || name == "Right" ? name + " click" : name;
}

std::vector<Binding> bindings_of(const Project& project) {
  const Document* settings = project.document(project_file);
  const Element top = settings != nullptr && !settings->error ? project[settings->root()] : Element();
  std::vector<Binding> bindings;
  for (const prop::Text* key : project_type.movement_keys())
    bindings.push_back({top.handle, key, "", fmt::format("Move {}", key->name), lower_case(trim(top[*key]))});
  for (const Handle handle : settings_of(project, input_type.facts.tag)) {
    const Element& input = project[handle];
    const std::string id(input.id());
    bindings.push_back({handle, &input_type.key, id, input.given(input_type.label).value_or(with_capital(id)),
                        lower_case(trim(input[input_type.key]))});
  }
  return bindings;
}

void rebind(Transaction& edit, const Binding& binding, const std::string& key) {
  const std::string old = edit.project()[binding.holder][*binding.property];
  for (const Binding& other : bindings_of(edit.project())) {
    if (other.key == lower_case(key)) edit.set(other.holder, *other.property, old);
  }
  edit.set(binding.holder, *binding.property, key);
}

Handle add_input(Transaction& edit) {
  const Project& project = edit.project();
  const std::vector<Binding> bindings = bindings_of(project);
  const IdIndex ids(project, settings_of(project, input_type.facts.tag));
  const Handle input = edit.insert(bindings.front().holder, Transaction::at_end, input_type.facts.tag);
  edit.set_text(input, input_type.id.name,
                ids.find("action") == Handle::none ? "action" : numbered_id("action", ids));
  constexpr std::string_view nearest_first = "efqrcxzvgtb1234567890hyunjimkolp";
  const auto free = std::ranges::find_if(nearest_first, [&](char key) {
    return std::ranges::count(bindings, std::string(1, key), &Binding::key) == 0;
  });
  if (free != nearest_first.end()) edit.set(input, input_type.key, with_capital({*free}));
  return input;
}

}  // namespace skulk
