#pragma once

#include <QComboBox>
#include <QLineEdit>
#include <QTimer>

#include "editors/common/dialogs.h"
#include "editors/level/scene_view.h"
#include "editors/workbench/workbench.h"

namespace skulk {

/// Shows a model beside a person, so that its scale and up axis can be put right before it enters the level.
class ImportDialog final : public FormDialog {
 public:
  ImportDialog(QWidget& parent, Workbench& bench, Path file);

 private:
  [[nodiscard]] Result<ModelPlacement> placement() const;
  void poll();
  void show_preview();

  Path file_;
  Job<ImportResult> loading_;
  std::shared_ptr<const Mesh> mesh_;
  QTimer poll_timer_;
  SceneView* preview_ = new SceneView;
  QLineEdit* scale_ = new QLineEdit("1");
  QComboBox* up_axis_ = new QComboBox;
  QLabel* size_;
};

}  // namespace skulk
