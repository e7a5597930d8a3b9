#pragma once

#include <QGraphicsItem>
#include <QIcon>

#include "core/assets/project.h"
#include "runtime/behaviour/node_type.h"
#include "runtime/behaviour/status.h"

namespace skulk {

Colour colour_of(NodeKind kind);
Colour colour_of(Status status);
QRectF card_rect(Vec2 centre = {});
/// From a parent's connector to the top of a child.
QPainterPath link_path(QPointF from, QPointF to);

/// One node on the canvas.
class NodeCard final : public QGraphicsItem {
 public:
  NodeCard(const Project& project, Handle node);

  [[nodiscard]] QRectF boundingRect() const override { return card_rect().adjusted(-10, -10, 10, 10); }
  void paint(QPainter* painter, const QStyleOptionGraphicsItem* option = nullptr,
             QWidget* widget = nullptr) override;

  void show_problems(const Diagnostics& problems);

  bool selected = false;
  bool connector_hot = false;
  Status status = Status::idle;
  float glow = 0;  ///< How strongly the status shows, from 0 to 1.

 private:
  Handle node_;
  QString title_;
  QString summary_;
  QIcon icon_;
  Colour colour_;
  bool has_connector_;
  std::string help_;
  std::optional<Severity> problem_;
};

}  // namespace skulk
