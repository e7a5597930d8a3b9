#include "editors/qt/query/query_pane.h"

#include "core/assets/query_types.h"
#include "editors/qt/common/qt_values.h"

namespace skulk {

QueryPane::QueryPane(Shell& shell, const Document& document) : ListPane(shell, document) {
  add_menu_of("Points",
              [](const TypeDecl& type) { return dynamic_cast<const GeneratorType*>(&type) != nullptr; });
  add_menu_of("Filter",
              [](const TypeDecl& type) { return dynamic_cast<const FilterType*>(&type) != nullptr; });
  add_menu_of("Score", [](const TypeDecl& type) { return &type == &score_type; });
  add_menu_of("Parameter", [](const TypeDecl& type) { return &type == &query_parameter_type; });
  subscriptions_.push_back(shell.bench.level_opened.subscribe([this] {
    preview_subscription_ = nullptr;
    if (isVisible()) preview(root);
  }));
}

void QueryPane::preview(Handle query) {
  OpenLevel* level = shell_.bench.level();
  // Another query's tab may have come to the front before this one was hidden.
  if (level == nullptr || (query == Handle::none && level->queries.shown() != root)) {
    preview_subscription_ = nullptr;
    return;
  }
  preview_subscription_ = query == Handle::none ? nullptr : level->queries.changed.subscribe([this, level] {
    footer_->setText(qt(level->session.query_preview.summary));
    refresh_soon();
  });
  level->queries.show(query);
}

std::string QueryPane::heading() const {
  constexpr std::array picks{"Pick the best point", "Pick one of the best quarter", "Pick any point"};
  return picks.at(static_cast<std::size_t>(shell_.bench.project[root][query_type.pick]));
}

ListPane::Remark QueryPane::remark_on(Handle element) const {
  if (shell_.bench.level() == nullptr ||
      dynamic_cast<const FilterType*>(shell_.bench.project.type_of(element)) == nullptr)
    return {};
  const QueryPreview& shown = shell_.bench.level()->session.query_preview;
  const auto step = static_cast<Index>(std::ranges::find(shown.steps, element) - shown.steps.begin());
  return {shown.points.empty()
              ? ""
              : fmt::format("drops {}", std::ranges::count(shown.points, step, &QueryPoint::dropped_by))};
}

}  // namespace skulk
