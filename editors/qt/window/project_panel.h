#pragma once

#include "editors/qt/common/deferred.h"
#include "editors/qt/common/shell.h"
#include "editors/qt/common/widgets.h"

namespace skulk {

/// The project's levels, behaviours, archetypes, models and settings.
class ProjectPanel final : public QWidget {
 public:
  explicit ProjectPanel(Shell& shell);

 private:
  void rebuild();
  QTreeWidgetItem* add_group(const QString& title, const char* add_command);
  void add_documents(QTreeWidgetItem* group, DocumentKind kind);
  QTreeWidgetItem* add_element(QTreeWidgetItem* group, Handle handle, const std::string& name);
  void choose(const QTreeWidgetItem& item);
  void show_selection();

  Shell& shell_;
  QLineEdit* search_ = search_box("Search the project");
  ItemList* list_ = new ItemList("", 2);
  Deferred rebuild_later_{[this] { rebuild(); }};
  std::vector<Subscription> subscriptions_;
};

}  // namespace skulk
