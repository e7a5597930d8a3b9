#include "editors/model/chart/editor_info.h"

#include "core/assets/chart_types.h"

namespace skulk {

namespace {

constexpr std::string_view info_tag = "qt:editorinfo";

Handle info_of(const Project& project, Handle element) {
  for (const Handle child : project[element].children) {
    if (project[child].tag == info_tag) return child;
  }
  return Handle::none;
}

std::vector<Vec2> pairs_in(const Project& project, Handle element, std::string_view attribute) {
  const Handle info = info_of(project, element);
  const auto numbers = parse_numbers(info == Handle::none ? "" : project[info].text(attribute).value_or(""))
                           .value_or(std::vector<double>());
  std::vector<Vec2> pairs;
  for (std::size_t i = 0; i + 1 < numbers.size(); i += 2)
    pairs.emplace_back(glm::clamp(glm::dvec2(numbers[i], numbers[i + 1]), -1e5, 1e5));
  return pairs;
}

std::string spell_pairs(Vec2 a, Vec2 b, Vec2 c) {
  return fmt::format("{};{};{};{};{};{}", format_number(a.x), format_number(a.y), format_number(b.x),
                     format_number(b.y), format_number(c.x), format_number(c.y));
}

}  // namespace

std::optional<StoredPlace> stored_place(const Project& project, Handle state) {
  const std::vector<Vec2> pairs = pairs_in(project, state, "geometry");
  if (pairs.size() != 3) return std::nullopt;
  return StoredPlace{pairs[0], Rect::sized(pairs[1], glm::max(pairs[2], Vec2(20)))};
}

StoredRoute stored_route(const Project& project, Handle transition) {
  const auto share = [&](std::string_view attribute) {
    const std::vector<Vec2> percent = pairs_in(project, transition, attribute);
    return percent.empty() ? std::nullopt : std::optional(glm::clamp(percent[0] / 100.0F, 0.0F, 1.0F));
  };
  return {share("startTargetFactors"), share("endTargetFactors"),
          pairs_in(project, transition, "localGeometry")};
}

void store_place(Transaction& edit, Handle state, const Rect& box, Vec2 origin, Vec2 parent_origin) {
  const Project& project = edit.project();
  const Handle root = project.elements().root_of(state);
  if (project[root].attribute("xmlns:qt") == nullptr)
    edit.set_text(root, "xmlns:qt", ChartType::qt_namespace);
  Handle info = info_of(project, state);
  if (info == Handle::none) info = edit.insert(state, 0, info_tag);
  edit.set_text(info, "geometry", spell_pairs(origin - parent_origin, box.min - origin, box.size()));
  if (project[info].attribute("scenegeometry") != nullptr)
    edit.set_text(info, "scenegeometry", spell_pairs(origin, box.min, box.size()));
}

void forget_route(Transaction& edit, Handle transition) {
  if (const Handle info = info_of(edit.project(), transition); info != Handle::none) edit.remove(info);
}

}  // namespace skulk
