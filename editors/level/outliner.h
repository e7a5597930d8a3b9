#pragma once

#include "editors/common/shell.h"
#include "editors/common/widgets.h"

namespace skulk {

/// The open level's objects as a searchable list, which shares the selection.
class Outliner final : public QWidget {
 public:
  explicit Outliner(Shell& shell);

 private:
  void rebuild();
  void follow(const Changes& changes);
  void sync_children(Handle parent);
  void forget(QTreeWidgetItem& item);
  void describe(Handle handle);
  void show_selection();
  void take_selection();

  Workbench& bench_;
  QLineEdit* search_ = search_box("Search the level");
  ItemList* list_ =
      new ItemList("Nothing here yet. Import a mesh, or place something with the tools at the top.", 2);
  std::unordered_map<Handle, QTreeWidgetItem*> items_;
  bool syncing_ = false;
  std::vector<Subscription> subscriptions_;
};

}  // namespace skulk
