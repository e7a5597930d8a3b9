#pragma once

#include "editors/model/animation/animation_session.h"
#include "editors/qt/common/deferred.h"
#include "editors/qt/common/widgets.h"

namespace skulk {

/// The skeleton. Beside each joint stands the selected layer's mask, or the selected source's bone.
class JointTree final : public QWidget {
 public:
  explicit JointTree(AnimationSession& session);

 private:
  void refresh();
  void fill();
  void show_mask(Handle layer);
  void show_bone_map(Handle source);
  [[nodiscard]] std::vector<std::string> top_joints() const;
  void toggle(const QTreeWidgetItem& row);
  void offer(const QTreeWidgetItem& row);
  [[nodiscard]] const TypeDecl* selected_type() const;

  AnimationSession& session_;
  QLabel* heading_ = paragraph("");
  ItemList* list_ = new ItemList("The skeleton is listed here once the model has loaded.", 2);
  std::shared_ptr<const Model> model_;
  std::map<Joint, QTreeWidgetItem*> rows_;
  Deferred refresh_later_{[this] { refresh(); }};
  Subscription subscription_;
};

}  // namespace skulk
