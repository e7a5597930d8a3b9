#pragma once

#include <QToolBar>

#include "editors/qt/common/deferred.h"
#include "editors/qt/common/shell.h"
#include "editors/qt/common/theme.h"
#include "editors/qt/common/widgets.h"

namespace skulk {

/// The tab for a file that is a list of steps. Each reads as a sentence, and the inspector edits it.
class ListPane : public Pane {
 public:
  ListPane(Shell& shell, const Document& document);

  [[nodiscard]] std::string hint() const override;
  void select_all() override { shell_.bench.selection.set(shell_.bench.project[root].children); }

 protected:
  /// What stands to the right of a row, or of the heading.
  struct Remark {
    std::string text;
    Colour colour = colours::dim;
    std::string detail;  ///< On a line below the row.
  };
  [[nodiscard]] virtual Remark remark_on(Handle element) const = 0;
  [[nodiscard]] virtual std::string heading() const = 0;

  /// A button that offers the types which `belongs` accepts.
  void add_menu_of(const QString& title, const std::function<bool(const TypeDecl&)>& belongs);
  void refresh_soon() { refresh_later_.request(); }

  Shell& shell_;
  QToolBar* bar_ = new QToolBar;
  QLabel* footer_ = paragraph("");
  std::vector<Subscription> subscriptions_;

 private:
  void add(const TypeDecl& type);
  void shift_selected(int places);
  void refresh();

  ItemList* list_ = new ItemList("", 2);
  bool is_refreshing_ = false;
  Deferred refresh_later_{[this] { refresh(); }};
};

}  // namespace skulk
