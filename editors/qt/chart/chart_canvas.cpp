#include "editors/qt/chart/chart_canvas.h"

#include <QMouseEvent>

#include <fmt/format.h>

#include "editors/model/properties/completion.h"
#include "editors/qt/chart/chart_painter.h"
#include "editors/qt/common/commands.h"
#include "editors/qt/common/dialogs.h"
#include "editors/qt/common/theme.h"

namespace skulk {

ChartCanvas::ChartCanvas(Shell& shell, Handle chart)
    : GraphCanvas(shell, chart),
      controller(shell.bench.project, shell.bench.history, shell.bench.selection, chart) {
  setObjectName("chart-canvas");
  subscriptions_.push_back(controller.layout_changed.subscribe([this] { follow_layout(); }));
  subscriptions_.push_back(controller.gesture_changed.subscribe([this] { viewport()->update(); }));
}

void ChartCanvas::paint_graph(QPainter& painter, const Rect& area, const GraphMarks& marks) const {
  paint_chart(painter, shell_.bench.project, controller.layout(), area, marks);
}

Handle ChartCanvas::element_at(Vec2 point) const {
  const Arrow* edge = controller.layout().edge_at(point);
  return edge != nullptr ? edge->transition : controller.layout().state_at(point);
}

std::string ChartCanvas::tip_for(Handle element) const {
  const ChartLayout& layout = controller.layout();
  const StateShape* state = layout.find(element);
  return std::string(trim(fmt::format(
      "{}\n{}", describe(shell_.bench.project, element),
      fmt::join(state != nullptr ? state->lines
                                 : std::ranges::find(layout.edges(), element, &Arrow::transition)->lines,
                "\n"))));
}

void ChartCanvas::drawForeground(QPainter* painter, const QRectF& area) {
  using Gesture = ChartController::Gesture;
  const ChartLayout& layout = controller.layout();
  if (layout.states().empty())
    paint_text(*painter, qt(Rect::around(to_vec(area.center()), {260, 30})),
               "Double-click to add a state. Drag from its outline to make a transition.",
               {colours::dim, 12, QFont::Normal, Qt::AlignHCenter});
  if (const StateShape* hot = layout.find(controller.hot_state());
      hot != nullptr && (underMouse() || controller.gesture() != Gesture::none)) {
    painter->setPen(QPen(qt(colours::accent, 0.45F), 7));
    painter->setBrush(Qt::NoBrush);
    painter->drawRoundedRect(qt(hot->box), hot->is_round() ? 15 : 9, hot->is_round() ? 15 : 9);
  }
  if (controller.gesture() == Gesture::box)
    paint_selection_box(*painter, controller.start(), controller.pointer());
  if (controller.gesture() == Gesture::connect || controller.gesture() == Gesture::retarget)
    paint_arrow(*painter, std::array{controller.start(), controller.pointer()}, QPen(qt(colours::accent), 2));
  painter->setPen(QPen(qt(colours::accent), 1.5));
  painter->setBrush(qt(colours::white));
  for (const StateShape& state : layout.states()) {
    if (state.is_round() || !marks_[state.element].selected) continue;
    for (const Vec2 corner : {Vec2(0, 0), Vec2(1, 0), Vec2(0, 1), Vec2(1, 1)}) {
      if (corner != Vec2(0) || !marks_[state.element].breakpoint)
        painter->drawRect(qt(Rect::around(state.box.min + corner * state.box.size(), Vec2(6))));
    }
  }
  for (const Arrow& edge : layout.edges()) {
    if (marks_[edge.transition].selected) painter->drawEllipse(qt(edge.points.back()), 3.5, 3.5);
  }
}

void ChartCanvas::add(const TypeDecl& type, Vec2 point) {
  framed_.reset();
  if (const auto state = controller.add(type, point); !state) {
    tell(*this, "It cannot go there", state.error());
    return;
  }
  show_selection();
  shell_.commands["rename"]->trigger();
}

void ChartCanvas::offer_states(Vec2 point, const QString& typed) {
  std::vector<SearchChoice> choices;
  for (const TypeDecl* type :
       std::initializer_list<const TypeDecl*>{&state_type, &parallel_type, &final_type, &history_type})
    choices.push_back({icon(type->facts.icon, type->facts.colour), qt(type->label()), "",
                       qt(type->facts.help), [this, type, point] { add(*type, point); }});
  offer("Add a state", std::move(choices), typed);
}

void ChartCanvas::offer_additions(const QString& typed) {
  offer_states(underMouse() ? point_at(viewport()->mapFromGlobal(QCursor::pos())) : controller.free_spot(),
               typed);
}

void ChartCanvas::offer_targets() {
  const Handle from = controller.selected_states().back();
  std::vector<SearchChoice> choices;
  for (const StateShape& state : controller.layout().states()) {
    if (state.type == &initial_type) continue;
    choices.push_back({icon(state.type->facts.icon, state.type->facts.colour), qt(state.title),
                       qt(shell_.bench.project[state.parent].id()), "", [this, from, to = state.element] {
                         controller.connect(from, to);
                         shell_.commands["edit-properties"]->trigger();
                       }});
  }
  offer("Lead to", std::move(choices));
}

void ChartCanvas::offer_trees() {
  Workbench& bench = shell_.bench;
  const Handle state = shell_.bench.selection.handles().back();
  const auto give = [&bench, state](const std::string& source) {
    bench.history.apply("Set tree", [&](Transaction& edit) { set_state_tree(edit, state, source); });
  };
  const auto create = [this, &bench, state, give](const std::string& name) {
    return bench.create(DocumentKind::tree, name).map([&](const Document* file) {
      give(path_from(bench.project.document_of(state), *file));
      shell_.commands["step-in"]->trigger();
    });
  };
  std::vector<SearchChoice> choices{{icon("add"), "New tree…", "", "", [this, state, create] {
                                       ask_for_name(*this, "New behaviour tree", "Create",
                                                    qt(lower_case(shell_.bench.project[state].id())), create);
                                     }}};
  for (const std::string& source : Vocabulary(bench.project, {}, graph, Handle::none)
                                       .values_for(bench.project, invoke_type.source, state))
    choices.push_back({icon("tree"), qt(source), "", "", [give, source] { give(source); }});
  if (!children_of(bench.project, state, invoke_type).empty())
    choices.push_back({{}, "(none)", "", "", [give] { give(""); }});
  offer("The tree that it runs", std::move(choices));
}

void ChartCanvas::show_menu(QPoint position) {
  const Vec2 point = point_at(position);
  const Handle element = element_at(point);
  const StateShape* state = controller.layout().find(element);
  if (element == Handle::none ||
      (state != nullptr && state->has_children && !state->header().contains(point))) {
    offer_states(point);
    return;
  }
  if (!shell_.bench.selection.contains(element)) shell_.bench.selection.set({element});
  shell_.show_selection_menu(mapToGlobal(position));
}

void ChartCanvas::keyPressEvent(QKeyEvent* event) {
  static const std::map<int, Vec2> nudges{
      {Qt::Key_Left, {-10, 0}}, {Qt::Key_Right, {10, 0}}, {Qt::Key_Up, {0, -10}}, {Qt::Key_Down, {0, 10}}};
  if (event->modifiers().testFlag(Qt::ShiftModifier) && nudges.contains(event->key()) &&
      !controller.selected_states().empty()) {
    framed_.reset();
    controller.nudge_selected(nudges.at(event->key()));
  } else {
    GraphCanvas::keyPressEvent(event);
  }
}

void ChartCanvas::mousePressEvent(QMouseEvent* event) {
  GraphView::mousePressEvent(event);
  if (event->button() != Qt::LeftButton) return;
  // The view must hold still under a drag.
  framed_.reset();
  controller.press(point_at(event->position()),
                   event->modifiers().testAnyFlags(Qt::ShiftModifier | Qt::ControlModifier));
}

void ChartCanvas::mouseMoveEvent(QMouseEvent* event) {
  using Gesture = ChartController::Gesture;
  GraphView::mouseMoveEvent(event);
  controller.move(point_at(event->position()));
  const Gesture gesture = controller.gesture() != Gesture::none ? controller.gesture() : controller.offer();
  viewport()->setCursor(gesture == Gesture::connect || gesture == Gesture::retarget ? Qt::CrossCursor
                        : gesture == Gesture::resize                                ? Qt::SizeAllCursor
                                                                                    : Qt::ArrowCursor);
  shell_.show_hint(controller.hint());
}

void ChartCanvas::mouseReleaseEvent(QMouseEvent* event) {
  GraphView::mouseReleaseEvent(event);
  if (event->button() == Qt::LeftButton && controller.release() != Handle::none)
    shell_.commands["edit-properties"]->trigger();
}

void ChartCanvas::mouseDoubleClickEvent(QMouseEvent* event) {
  if (event->button() != Qt::LeftButton) {
    mousePressEvent(event);
    return;
  }
  const Vec2 point = point_at(event->position());
  const Handle element = element_at(point);
  const StateShape* state = controller.layout().find(element);
  // A state that has been made roomy takes states inside it, as the canvas does.
  const bool is_roomy = state != nullptr &&
                        (state->has_children || state->box.size().y > state->header().size().y + 90) &&
                        !state->header().contains(point);
  if (element == Handle::none || is_roomy) return add(state_type, point);
  shell_.bench.selection.set({element});
  shell_
      .commands[shell_.commands["step-in"]->isEnabled()       ? "step-in"
                : shell_.commands["choose-tree"]->isEnabled() ? "choose-tree"
                                                              : "edit-properties"]
      ->trigger();
}

}  // namespace skulk
