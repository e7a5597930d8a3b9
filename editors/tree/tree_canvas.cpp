#include "editors/tree/tree_canvas.h"

#include <QMimeData>
#include <QMouseEvent>

#include "editors/common/qt_values.h"
#include "editors/common/search_popup.h"
#include "editors/common/theme.h"
#include "editors/tree/node_palette.h"

namespace skulk {

namespace {
constexpr float half_card_height = node_card_size.y / 2;
}  // namespace

TreeCanvas::TreeCanvas(Shell& shell, Handle tree)
    : controller(shell.bench.project, shell.bench.history, shell.bench.selection, tree), shell_(shell) {
  setObjectName("tree-canvas");
  setAcceptDrops(true);
  subscriptions_ = {controller.layout_changed.subscribe([this] { rebuild(); }),
                    controller.gesture_changed.subscribe([this] { viewport()->update(); }),
                    shell.bench.problems_changed.subscribe([this] { show_marks(); }),
                    shell.bench.selection.changed.subscribe([this] { show_marks(); })};
  rebuild();
  frame_area(area_of(false));
}

QRectF TreeCanvas::area_of(bool only_selected) const {
  QRectF area;
  for (const auto& [node, card] : cards_) {
    if (card->selected || !only_selected) area |= card->sceneBoundingRect();
  }
  return area;
}

void TreeCanvas::frame() {
  const QRectF selected = area_of(true);
  follows_tree_ = selected.isEmpty();
  frame_area(follows_tree_ ? area_of(false) : selected);
}

void TreeCanvas::rebuild() {
  cards_.clear();
  for (const auto& [node, centre] : controller.layout()) {
    const auto& card = cards_[node] = std::make_unique<NodeCard>(shell_.bench.project, node);
    card->setPos(qt(centre));
    scene()->addItem(card.get());
  }
  show_marks();
  if (framed_ && follows_tree_) frame_area(area_of(false));
}

void TreeCanvas::show_marks() {
  for (const auto& [node, card] : cards_) {
    card->selected = shell_.bench.selection.contains(node);
    card->show_problems(shell_.bench.problems());
  }
  viewport()->update();
}

bool TreeCanvas::show_activity(const PlaySession* play, Handle agent) {
  constexpr double fade_seconds = 1.5;
  for (const auto& [node, card] : cards_) card->glow = 0;
  bool runs_it = false;
  const Index index = play != nullptr ? play->agent_of(agent) : no_index;
  for (const auto& activity :
       index != no_index ? play->activity_of(index) : std::vector<PlaySession::NodeActivity>()) {
    const auto found = cards_.find(activity.node);
    if (found == cards_.end()) continue;
    runs_it = true;
    NodeCard& card = *found->second;
    card.status = activity.status;
    card.glow = activity.status == Status::running ? 1
                : is_done(activity.status)
                    ? static_cast<float>(std::max(0.0, 1 - activity.age / fade_seconds))
                    : 0;
  }
  viewport()->update();
  return runs_it;
}

void TreeCanvas::drawBackground(QPainter* painter, const QRectF& area) {
  GraphView::drawBackground(painter, area);
  // The running links last, since links that leave one parent overlap.
  for (const bool running : {false, true}) {
    for (const auto& [node, card] : cards_) {
      if (node == controller.tree || running != (card->glow > 0 && card->status == Status::running)) continue;
      const Vec2 parent = controller.layout().at(shell_.bench.project[node].parent);
      painter->strokePath(
          link_path(qt(parent + Vec2(0, half_card_height)), card->pos() - QPointF(0, half_card_height)),
          QPen(qt(running ? colours::hot : colours::faint), running ? 3 : 1.6));
    }
  }
}

void TreeCanvas::draw_slot(QPainter& painter, Slot slot) const {
  const std::vector<Handle>& children = shell_.bench.project[slot.parent].children;
  const Vec2 parent = controller.layout().at(slot.parent);
  const Vec2 pitch = node_card_size + node_card_gap;
  Vec2 place = parent + Vec2(0, pitch.y);
  if (!children.empty()) {
    const bool is_last = slot.index == children.size();
    place = controller.layout().at(children[is_last ? slot.index - 1 : slot.index]) +
            Vec2(pitch.x / (is_last ? 2.0F : -2.0F), 0);
  }
  const QPointF top = qt(place - Vec2(0, half_card_height));
  painter.strokePath(link_path(qt(parent + Vec2(0, half_card_height)), top),
                     QPen(qt(colours::accent), 2, Qt::DashLine));
  painter.setPen(QPen(qt(colours::accent), 5, Qt::SolidLine, Qt::RoundCap));
  painter.drawLine(top, qt(place + Vec2(0, half_card_height)));
}

void TreeCanvas::drawForeground(QPainter* painter, const QRectF& /*area*/) {
  using Gesture = TreeController::Gesture;
  const Gesture gesture = controller.gesture();
  const QPointF pointer = qt(controller.pointer());
  if (gesture == Gesture::box) {
    painter->setPen(QPen(qt(colours::accent), 0));
    painter->setBrush(qt(colours::accent, 0.15F));
    painter->drawRect(QRectF(qt(controller.start()), pointer).normalized());
  } else if (gesture == Gesture::connect) {
    const QPointF from = cards_.at(controller.held())->pos() + QPointF(0, half_card_height);
    painter->strokePath(link_path(from, pointer), QPen(qt(colours::accent), 2.5));
  } else if (gesture == Gesture::move) {
    NodeCard& card = *cards_.at(controller.held());
    painter->save();
    painter->translate(card.pos() + pointer - qt(controller.start()));
    painter->setOpacity(0.7);
    card.paint(painter);
    painter->restore();
  }
  if (controller.slot() && gesture != Gesture::connect && gesture != Gesture::none)
    draw_slot(*painter, *controller.slot());
}

Vec2 TreeCanvas::point_at(QPointF pixel) const {
  return to_vec(mapToScene(pixel.toPoint()));
}

void TreeCanvas::offer_nodes(std::optional<Slot> slot) {
  std::vector<SearchChoice> choices;
  for (const NodeType* type : sorted_node_types(shell_.bench.library)) {
    choices.push_back({icon(type->facts.icon, colour_of(type->kind)), qt(type->label()),
                       qt(name_of(type->kind)), qt(type->facts.help),
                       [this, type, slot] { slot ? controller.add(*type, *slot) : controller.add(*type); }});
  }
  const QPoint corner = underMouse() ? QCursor::pos() : mapToGlobal(QPoint(20, 20));
  show_search_popup(*this, {corner, QSize(320, 420)}, "Add a node", std::move(choices));
}

void TreeCanvas::show_menu(QPoint position) {
  const Handle node = controller.card_at(point_at(position));
  if (!shell_.bench.selection.contains(node)) shell_.bench.selection.set({node});
  if (node == Handle::none) {
    offer_nodes(slot_at(shell_.bench.project, controller.layout(), point_at(position), Handle::none));
  } else {
    shell_.show_selection_menu(mapToGlobal(position));
  }
}

void TreeCanvas::mousePressEvent(QMouseEvent* event) {
  GraphView::mousePressEvent(event);
  if (event->button() == Qt::LeftButton)
    controller.press(point_at(event->position()),
                     event->modifiers().testAnyFlags(Qt::ShiftModifier | Qt::ControlModifier));
}

void TreeCanvas::mouseMoveEvent(QMouseEvent* event) {
  GraphView::mouseMoveEvent(event);
  controller.move(point_at(event->position()));
  const Handle hot = controller.connector_at(controller.pointer());
  for (const auto& [node, card] : cards_) card->connector_hot = node == hot;
  shell_.show_hint(controller.hint());
}

void TreeCanvas::mouseReleaseEvent(QMouseEvent* event) {
  GraphView::mouseReleaseEvent(event);
  if (event->button() != Qt::LeftButton) return;
  if (const auto slot = controller.release()) offer_nodes(slot);
}

void TreeCanvas::mouseDoubleClickEvent(QMouseEvent* event) {
  if (event->button() != Qt::LeftButton) {
    mousePressEvent(event);
  } else if (controller.card_at(point_at(event->position())) == Handle::none) {
    show_menu(event->pos());
  } else {
    shell_.commands["rename"]->trigger();
  }
}

void TreeCanvas::keyPressEvent(QKeyEvent* event) {
  const int key = event->key();
  const glm::ivec2 arrow(static_cast<int>(key == Qt::Key_Right) - static_cast<int>(key == Qt::Key_Left),
                         static_cast<int>(key == Qt::Key_Down) - static_cast<int>(key == Qt::Key_Up));
  if (key == Qt::Key_Escape) {
    if (!controller.cancel()) shell_.bench.selection.set({});
  } else if (arrow != glm::ivec2(0)) {
    controller.walk(arrow);
    ensureVisible(area_of(true), 10, 10);
  } else {
    event->ignore();
  }
}

void TreeCanvas::dragMoveEvent(QDragMoveEvent* event) {
  event->setAccepted(event->mimeData()->hasFormat(node_mime_type));
  if (!event->isAccepted()) return;
  controller.drag_in(point_at(event->position()));
  shell_.show_hint(controller.hint());
}

void TreeCanvas::dropEvent(QDropEvent* event) {
  controller.drag_in(point_at(event->position()));
  if (const NodeType* type = shell_.bench.library.find(event->mimeData()->data(node_mime_type).toStdString()))
    controller.drop(*type);
  event->acceptProposedAction();
  setFocus();
}

}  // namespace skulk
