#include "editors/qt/tree/tree_canvas.h"

#include <QMimeData>
#include <QMouseEvent>
#include <QTimer>

#include "editors/compiler/project/node_text.h"
#include "editors/qt/common/commands.h"
#include "editors/qt/common/dialogs.h"
#include "editors/qt/common/theme.h"
#include "editors/qt/tree/tree_painter.h"

namespace skulk {

TreeCanvas::TreeCanvas(Shell& shell, Handle tree)
    : GraphCanvas(shell, tree),
      controller(shell.bench.project, shell.bench.history, shell.bench.selection, tree) {
  setObjectName("tree-canvas");
  setAcceptDrops(true);
  constexpr std::size_t most_cards_unfolded = 400;
  if (controller.layout().cards().size() > most_cards_unfolded) controller.show_at_most(40);
  subscriptions_.push_back(controller.layout_changed.subscribe([this] { follow_layout(); }));
  subscriptions_.push_back(controller.gesture_changed.subscribe([this] { viewport()->update(); }));
}

void TreeCanvas::showEvent(QShowEvent* event) {
  GraphCanvas::showEvent(event);
  // Once the tab has its size.
  if (!std::exchange(has_direction_, true)) QTimer::singleShot(0, this, [this] { choose_direction(); });
}

/// From left to right, if that makes a large tree much easier to read.
void TreeCanvas::choose_direction() {
  if (shell_.bench.project.elements().find(graph) == nullptr) return;
  const double downwards = zoom_to_fit(qt(bounds()).size());
  if (downwards > 0.7 ||
      zoom_to_fit(qt(TreeLayout(shell_.bench.project, graph, TreeDirection::right).bounds()).size()) <
          1.15 * downwards)
    return;
  controller.set_direction(TreeDirection::right);
  if (!follows_graph_) frame();
}

void TreeCanvas::turn() {
  controller.set_direction(controller.direction() == TreeDirection::down ? TreeDirection::right
                                                                         : TreeDirection::down);
  if (!framed_ || !follows_graph_) frame();
}

Rect TreeCanvas::bounds_of(Handle element) const {
  const Card* card = controller.layout().find(element);
  return card != nullptr ? card->box : Rect();
}

void TreeCanvas::frame() {
  controller.uncover_selection();
  GraphCanvas::frame();
}

void TreeCanvas::select_all() {
  std::vector<Handle> nodes = shell_.bench.project.elements().subtree(graph);
  std::erase(nodes, graph);
  shell_.bench.selection.set(nodes);
}

std::string TreeCanvas::tip_for(Handle element) const {
  const Card& card = controller.layout()[element];
  const TypeDecl* type = shell_.bench.project.type_of(element);
  return std::string(trim(fmt::format("{}\n{}\n\n{}: {}", card.comment, card.sentence,
                                      node_id(shell_.bench.project[element]),
                                      type != nullptr ? type->facts.help : "not one of Skulk's nodes.")));
}

void TreeCanvas::paint_graph(QPainter& painter, const Rect& area, const GraphMarks& marks) const {
  if (&marks == &marks_) shade_abortable(painter);
  paint_tree(painter, shell_.bench.project, controller.layout(), area, marks);
}

void TreeCanvas::shade_abortable(QPainter& painter) const {
  for (const Handle branch : controller.abortable()) {
    const bool is_own = shell_.bench.project[branch].parent == controller.selected_node();
    QPainterPath shade;
    shade.setFillRule(Qt::WindingFill);
    for (const Handle node : shell_.bench.project.elements().subtree(branch)) {
      if (!bounds_of(node).empty()) shade.addRoundedRect(qt(bounds_of(node).grown(9)), 11, 11);
    }
    painter.fillPath(shade, qt(is_own ? Colour{0x35c8b8} : Colour{0xff8a4d}, 0.5F));
  }
}

void TreeCanvas::draw_slot(QPainter& painter, Slot slot) const {
  const TreeLayout& layout = controller.layout();
  const std::vector<Handle>& children = shell_.bench.project[slot.parent].children;
  const Vec2 outlet = layout.outlet(layout[slot.parent]);
  Vec2 place = outlet + layout.onward() * 50.0F;
  if (!children.empty() && layout[slot.parent].hidden == 0) {
    const bool is_last = slot.index == children.size();
    const Card& neighbour = layout[children[is_last ? slot.index - 1 : slot.index]];
    place = layout.inlet(neighbour) +
            layout.across() * (neighbour.box.size() / 2.0F + 7.0F) * (is_last ? 1.0F : -1.0F);
  }
  painter.strokePath(link_path(layout, outlet, place), QPen(qt(colours::accent), 2, Qt::DashLine));
  painter.setPen(QPen(qt(colours::accent), 5, Qt::SolidLine, Qt::RoundCap));
  painter.drawLine(qt(place), qt(place + layout.onward() * 42.0F));
}

void TreeCanvas::drawForeground(QPainter* painter, const QRectF& /*area*/) {
  using Gesture = TreeController::Gesture;
  const TreeLayout& layout = controller.layout();
  const Gesture gesture = controller.gesture();
  const auto dot = [&](Vec2 place) {
    painter->setPen(QPen(qt(colours::sunken), 2));
    painter->setBrush(qt(colours::accent));
    painter->drawEllipse(qt(place), 7.5, 7.5);
  };
  if (layout.cards().size() == 1 && layout.cards()[0].hidden == 0)
    paint_text(*painter, qt(Rect::around(layout.outlet(layout.cards()[0]) + Vec2(0, 50), {280, 30})),
               "Type a node's name, or click the dot, to begin.",
               {colours::dim, 12, QFont::Normal, Qt::AlignHCenter});
  if (gesture == Gesture::none) {
    if (const Handle hot = layout.connector_at(controller.pointer());
        hot != Handle::none && layout[hot].hidden == 0 && underMouse())
      dot(layout.outlet(layout[hot]));
  } else if (gesture == Gesture::box) {
    paint_selection_box(*painter, controller.start(), controller.pointer());
  } else if (gesture == Gesture::connect) {
    painter->strokePath(link_path(layout, layout.outlet(layout[controller.held()]), controller.pointer()),
                        QPen(qt(colours::accent), 2.5));
  } else {
    if (gesture == Gesture::move) {
      painter->save();
      painter->translate(qt(controller.pointer() - controller.start()));
      painter->setOpacity(0.7);
      paint_card(*painter, shell_.bench.project, layout, layout[controller.held()], {});
      painter->restore();
    }
    if (controller.slot()) draw_slot(*painter, *controller.slot());
    if (controller.link() != Handle::none)
      dot(layout.inlet(layout[controller.link()]) - layout.onward() * 10.0F);
  }
}

void TreeCanvas::offer_nodes(const QString& placeholder, std::size_t least_room,
                             const std::function<void(const NodeChoice&)>& chosen, const QString& typed) {
  std::vector<SearchChoice> choices;
  for (const NodeChoice& choice : node_choices(shell_.bench.project, shell_.bench.library, graph)) {
    if (Arity::of(choice.kind).most < least_room) continue;
    choices.push_back({icon(choice.icon(), colour_of(choice.kind)), qt(choice.id), qt(name_of(choice.kind)),
                       qt(choice.help(shell_.bench.project)),
                       [this, chosen, choice] {
                         chosen(choice);
                         show_selection();
                       },
                       qt(choice.search_words(shell_.bench.project)), qt(choice.name_in_unreal())});
  }
  offer(placeholder, std::move(choices), typed);
}

void TreeCanvas::offer_additions(const QString& typed) {
  // On the selected node, or else at the mouse.
  const bool follows_mouse = controller.selected_node() == Handle::none && underMouse();
  const auto slot =
      follows_mouse ? controller.layout().slot_at(shell_.bench.project, controller.pointer(), Handle::none)
                    : std::nullopt;
  offer_nodes(
      "Add a node", 0,
      [this, slot](const NodeChoice& choice) {
        slot ? controller.add(choice, *slot) : controller.add(choice);
      },
      typed);
}

void TreeCanvas::offer_for(Slot slot) {
  offer_nodes("Add a node", 0, [this, slot](const NodeChoice& choice) { controller.add(choice, slot); });
}

void TreeCanvas::offer_wrappers() {
  offer_nodes("Wrap it in", 1, [this](const NodeChoice& choice) { controller.wrap_selected(choice); });
}

void TreeCanvas::offer_replacements() {
  offer_nodes("Replace it with", shell_.bench.project[controller.selected_node()].children.size(),
              [this](const NodeChoice& choice) {
                if (const Result<> done = controller.replace_selected(choice); !done)
                  tell(*this, "It cannot be replaced", done.error());
              });
}

void TreeCanvas::show_menu(QPoint position) {
  const Vec2 point = point_at(position);
  const Handle link = controller.layout().link_at(point);
  const Handle node = link != Handle::none ? link : element_at(point);
  if (!shell_.bench.selection.contains(node) || link != Handle::none) shell_.bench.selection.set({node});
  if (link != Handle::none) {
    offer_wrappers();
  } else if (node != Handle::none) {
    shell_.show_selection_menu(mapToGlobal(position));
  } else {
    offer_for(controller.layout()
                  .slot_at(shell_.bench.project, point, Handle::none)
                  .value_or(slot_on(shell_.bench.project, graph)));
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
  shell_.show_hint(controller.hint());
}

void TreeCanvas::mouseReleaseEvent(QMouseEvent* event) {
  GraphView::mouseReleaseEvent(event);
  if (event->button() != Qt::LeftButton) return;
  if (const auto slot = controller.release()) offer_for(*slot);
}

void TreeCanvas::mouseDoubleClickEvent(QMouseEvent* event) {
  if (event->button() != Qt::LeftButton) {
    mousePressEvent(event);
  } else if (element_at(point_at(event->position())) == Handle::none) {
    show_menu(event->pos());
  } else {
    shell_.commands[shell_.commands["step-in"]->isEnabled() ? "step-in" : "edit-properties"]->trigger();
  }
}

std::optional<NodeChoice> TreeCanvas::dragged(const QDropEvent& event) const {
  const std::vector<NodeChoice> choices = node_choices(shell_.bench.project, shell_.bench.library, graph);
  const auto found =
      std::ranges::find(choices, event.mimeData()->data(node_mime_type).toStdString(), &NodeChoice::key);
  return found == choices.end() ? std::nullopt : std::optional(*found);
}

void TreeCanvas::dragMoveEvent(QDragMoveEvent* event) {
  const std::optional<NodeChoice> choice = dragged(*event);
  event->setAccepted(choice.has_value());
  if (!choice) return;
  controller.drag_in(point_at(event->position()), choice->kind);
  shell_.show_hint(controller.hint());
}

void TreeCanvas::dropEvent(QDropEvent* event) {
  const std::optional<NodeChoice> choice = dragged(*event);
  if (!choice) return;
  controller.drag_in(point_at(event->position()), choice->kind);
  controller.drop(*choice);
  event->acceptProposedAction();
  setFocus();
}

}  // namespace skulk
