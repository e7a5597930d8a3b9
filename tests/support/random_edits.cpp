#include "tests/support/random_edits.h"

#include "core/assets/lookup.h"

namespace skulk {

void edit_at_random(Workbench& bench, std::span<const Handle> parts, Random& random) {
  const Project& project = bench.project;
  const LevelSession& level = bench.level()->session;
  std::vector<Handle> elements(parts.begin(), parts.end());
  if (const std::uint64_t kind = random.below(5); kind == 0 || elements.empty()) {
    elements = project.elements().subtree(level.root);
    std::erase_if(elements,
                  [&](Handle each) { return level.scene.shapes().contains(each) && random.below(8) != 0; });
  } else if (kind == 1) {
    elements = archetypes_of(project);
  } else if (kind == 2) {
    elements.clear();
    for (const Document& document : project.documents()) {
      if (document.path.ends_with(".csv"))
        std::ranges::copy(project.elements().subtree(document.root()), std::back_inserter(elements));
    }
  }
  const Element* chosen = project.elements().find(elements[random.below(elements.size())]);
  if (chosen == nullptr || chosen->parent == Handle::none || chosen->is_derived()) return;
  const Element element = *chosen;
  bench.history.apply("Edit", [&](Transaction& change) {
    const std::uint64_t how = random.below(5);
    if (how <= 1) return change.remove(element.handle);
    if (how == 2)
      return change.move(element.handle, element.parent,
                         random.below(project[element.parent].children.size()));
    if (how == 3) {
      const Handle copy = change.insert_copy(element.parent, 0, project.elements(), element.handle);
      if (!element.id().empty()) change.set_text(copy, "id", fmt::format("a{}", random.below(1000)));
      return;
    }
    for (const Attribute& attribute : element.attributes) {
      if (const auto number = parse_number(attribute.value))
        change.set_text(element.handle, attribute.name, format_number(std::ceil(*number / 2)));
      if (const auto numbers = parse_numbers(attribute.value); numbers && attribute.name == "position")
        change.set_text(element.handle, "position",
                        format_vector(position_of(project, element.handle) + Vec3(1.5F, 0, -1)));
    }
  });
}

}  // namespace skulk
