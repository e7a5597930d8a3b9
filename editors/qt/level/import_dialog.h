#pragma once

#include <QCheckBox>
#include <QComboBox>
#include <QLineEdit>
#include <QTimer>

#include "editors/model/level/mesh_placement.h"
#include "editors/model/workbench/workbench.h"
#include "editors/qt/common/dialogs.h"
#include "editors/qt/level/part_list.h"
#include "editors/qt/level/scene_view.h"

namespace skulk {

/// Shows a model beside a person, so that its scale and up axis can be put right before it enters the level.
class ImportDialog final : public FormDialog {
 public:
  ImportDialog(QWidget& parent, Workbench& bench, Path file, Vec3 position);

 private:
  [[nodiscard]] Result<ModelPlacement> placement() const;
  void poll();
  void take(Model model);
  void set_uses(const PartUses& uses);
  void show_preview();

  Path file_;
  Vec3 position_;
  Job<ImportResult> loading_;
  std::shared_ptr<const Model> model_;
  PartUses uses_;
  std::shared_ptr<const Geometry> geometry_;
  PartList* parts_ = new PartList([this](const PartUses& uses) { set_uses(uses); });
  QCheckBox* markers_ = new QCheckBox;
  QTimer poll_timer_;
  SceneView* preview_ = new SceneView;
  QLineEdit* scale_ = new QLineEdit("1");
  QComboBox* up_axis_ = new QComboBox;
  QLabel* size_;
};

}  // namespace skulk
