#pragma once

#include "editors/model/animation/animation_session.h"
#include "editors/qt/common/deferred.h"
#include "editors/qt/common/shell.h"
#include "editors/qt/common/widgets.h"

namespace skulk {

/// All that an animation file holds, by kind, with a box that searches it.
class MemberList final : public QWidget {
 public:
  MemberList(AnimationSession& session, Shell& shell);

 private:
  void rebuild();
  void choose(const QTreeWidgetItem& row, int column);
  void show_selection();

  AnimationSession& session_;
  Shell& shell_;
  QLineEdit* search_ = search_box("Search clips");
  ItemList* list_ = new ItemList("", 2);
  std::shared_ptr<const Character> listed_;
  Deferred rebuild_later_{[this] { rebuild(); }};
  std::vector<Subscription> subscriptions_;
};

}  // namespace skulk
