#pragma once

#include <QScrollArea>
#include <QVBoxLayout>

#include "editors/qt/common/deferred.h"
#include "editors/qt/common/property_field.h"
#include "editors/qt/common/widgets.h"

namespace skulk {

/// Edits the selection. Its fields are generated from the declarations, so it names no type.
class Inspector final : public QScrollArea {
 public:
  explicit Inspector(Shell& shell);

  /// Puts the cursor in the field that names the selected element.
  void begin_renaming();
  /// Focuses the field with this name, or else the first that is not a name or a comment. Enter in that field
  /// returns the focus to the tab.
  void begin_editing(const QString& name = {});

 private:
  void rebuild();
  void refresh();
  void add_heading(QVBoxLayout& layout, std::span<const Handle> handles);
  void add_fields(QVBoxLayout& layout, const std::vector<Handle>& handles);

  Shell& shell_;
  std::vector<PropertyField*> fields_;
  QLabel* problems_ = nullptr;
  bool shows_conditions_ = false;
  Deferred refresh_later_{[this] { refresh(); }};
  std::vector<Subscription> subscriptions_;
};

}  // namespace skulk
