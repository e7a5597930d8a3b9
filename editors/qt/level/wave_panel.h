#pragma once

#include <QGridLayout>
#include <QScrollArea>

#include "editors/qt/common/deferred.h"
#include "editors/qt/common/property_field.h"
#include "editors/qt/common/widgets.h"
#include "editors/qt/level/wave_lane.h"

namespace skulk {

/// The selected spawner's waves: a table, and beside each row its lane of a timeline.
class WavePanel final : public QScrollArea {
 public:
  explicit WavePanel(Shell& shell);

 private:
  [[nodiscard]] Handle selected_spawner() const;
  void follow();
  void rebuild();
  void add_row(QGridLayout& grid, std::size_t index);

  Shell& shell_;
  Handle spawner_ = Handle::none;
  WaveTimeline timeline_;
  std::vector<PropertyField*> fields_;
  Deferred follow_later_{[this] { follow(); }};
  std::vector<Subscription> subscriptions_;
};

}  // namespace skulk
