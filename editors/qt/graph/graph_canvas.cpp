#include "editors/qt/graph/graph_canvas.h"

#include <QBuffer>
#include <QHelpEvent>
#include <QSvgGenerator>
#include <QToolTip>

#include "editors/qt/common/theme.h"
#include "editors/qt/graph/minimap.h"

namespace skulk {

namespace {

/// At which a card's text is 10 pixels high.
constexpr float least_readable_zoom = 0.8F;

/// A letter without Ctrl or Alt starts typing a name. A plain f is left to frame the view.
bool starts_typing(const QKeyEvent& key) {
  return !key.modifiers().testAnyFlags(Qt::ControlModifier | Qt::AltModifier) && key.text().size() == 1 &&
         key.text()[0].isLetter() && key.text() != "f";
}

}  // namespace

GraphCanvas::GraphCanvas(Shell& shell, Handle graph)
    : graph(graph), shell_(shell), minimap_(new Minimap(*this)) {
  Workbench& bench = shell.bench;
  const auto refresh = [this] { refresh_marks(); };
  subscriptions_ = {bench.problems_changed.subscribe(refresh), bench.selection.changed.subscribe(refresh),
                    bench.debugger.changed.subscribe(refresh),
                    bench.debugger.changed.subscribe([this] { follow_running_part(); }),
                    bench.debugger.breakpoints.changed.subscribe(refresh)};
}

void GraphCanvas::refresh_marks() {
  marks_are_stale_ = true;
  viewport()->update();
}

void GraphCanvas::follow_running_part() {
  const Debugger& debugger = shell_.bench.debugger;
  if (!debugger.follows_running || debugger.session() == nullptr || !isVisible()) return;
  Handle part = debugger.running_part_of(graph);
  // It may be inside a collapsed branch.
  while (part != Handle::none && bounds_of(part).empty()) part = shell_.bench.project[part].parent;
  if (part == Handle::none) return;
  const QRectF area = qt(bounds_of(part).grown(20));
  const bool is_legible = transform().m11() >= 0.99 * least_readable_zoom;
  if (is_legible && visible_area().contains(area)) return;
  if (!is_legible) setTransform(QTransform::fromScale(least_readable_zoom, least_readable_zoom));
  centre_on(area.center());
}

Rect GraphCanvas::selected_bounds() const {
  Rect area;
  for (Handle element : shell_.bench.selection.handles()) {
    while (bounds_of(element).empty() && shell_.bench.project[element].parent != Handle::none)
      element = shell_.bench.project[element].parent;
    area = area.joined(bounds_of(element));
  }
  return area;
}

void GraphCanvas::frame() {
  follows_graph_ = false;
  const Rect area = selected_bounds().empty() ? bounds() : selected_bounds();
  if (!area.empty()) frame_area(qt(area.grown(8)));
}

bool GraphCanvas::shows_selection() const {
  const std::vector<Handle>& selected = shell_.bench.selection.handles();
  return !selected.empty() && !bounds_of(selected.back()).empty() &&
         visible_area().contains(qt(selected_bounds())) && transform().m11() > 0.8 * least_readable_zoom;
}

void GraphCanvas::show_beginning() {
  const Rect whole = bounds().empty() ? Rect::around({}, Vec2(1)) : bounds().grown(10);
  // Seeing all of it is worth a little squinting.
  if (zoom_to_fit(qt(whole).size()) > 0.8 * least_readable_zoom) return frame_area(qt(whole));
  const Vec2 size =
      glm::min(whole.size(), glm::max(Vec2(viewport()->width(), viewport()->height()) - 36.0F, Vec2(1)) /
                                 least_readable_zoom);
  frame_area(qt(Rect::sized(
      glm::clamp(beginning() - size / 2.0F, whole.min, glm::max(whole.min, whole.max - size)), size)));
}

void GraphCanvas::follow_layout() {
  if (framed_ && follows_graph_) show_beginning();
  minimap_->redraw();
  refresh_marks();
}

void GraphCanvas::show_selection() {
  const QRectF area = qt(selected_bounds());
  const auto is_under_minimap = [&] {
    return minimap_->isVisible() && minimap_->geometry().intersects(mapFromScene(area).boundingRect());
  };
  if (area.isEmpty() || (visible_area().contains(area) && !is_under_minimap())) return;
  framed_.reset();
  ensureVisible(area, 30, 30);
  if (is_under_minimap()) ensureVisible(area, 30, 30 + minimap_->height());
}

void GraphCanvas::resizeEvent(QResizeEvent* event) {
  const bool is_first = !event->oldSize().isValid() || !isVisible();
  GraphView::resizeEvent(event);
  if (follows_graph_ && (framed_ || is_first)) show_beginning();
  minimap_->redraw();
}

void GraphCanvas::drawBackground(QPainter* painter, const QRectF& area) {
  GraphView::drawBackground(painter, area);
  if (shell_.bench.project.elements().find(graph) == nullptr) return;
  if (std::exchange(marks_are_stale_, false)) marks_ = GraphMarks(shell_.bench);
  paint_graph(*painter, Rect::between(to_vec(area.topLeft()), to_vec(area.bottomRight())).grown(24), marks_);
  minimap_->follow_view();
}

void GraphCanvas::paint_selection_box(QPainter& painter, Vec2 corner, Vec2 opposite) {
  painter.setPen(QPen(qt(colours::accent), 0));
  painter.setBrush(qt(colours::accent, 0.15F));
  painter.drawRect(qt(Rect::between(corner, opposite)));
}

void GraphCanvas::offer(const QString& placeholder, std::vector<SearchChoice> choices, const QString& typed) {
  const QPoint by_selection = selected_bounds().empty()
                                  ? QPoint(20, 20)
                                  : mapFromScene(qt(selected_bounds()).bottomLeft()) + QPoint(0, 12);
  const QPoint corner = underMouse()
                            ? QCursor::pos()
                            : mapToGlobal(rect().contains(by_selection) ? by_selection : QPoint(20, 20));
  const int height = std::min(420, 120 + 24 * static_cast<int>(choices.size()));
  show_search_popup(*this, {corner, QSize(340, height)}, placeholder, std::move(choices), typed);
}

bool GraphCanvas::event(QEvent* event) {
  if (event->type() != QEvent::ShortcutOverride || !starts_typing(*static_cast<QKeyEvent*>(event)))
    return GraphView::event(event);
  event->accept();
  return true;
}

bool GraphCanvas::viewportEvent(QEvent* event) {
  if (event->type() != QEvent::ToolTip) return GraphView::viewportEvent(event);
  const auto& help = *static_cast<QHelpEvent*>(event);
  const Handle element = element_at(point_at(help.pos()));
  std::string tip = element == Handle::none ? "" : tip_for(element);
  for (const Diagnostic& problem : shell_.bench.problems()) {
    if (element != Handle::none && problem.element == element) tip += "\n\n" + problem.message;
  }
  QToolTip::showText(help.globalPos(), as_tooltip(tip), this);
  return true;
}

void GraphCanvas::keyPressEvent(QKeyEvent* event) {
  const int key = event->key();
  const glm::ivec2 arrow(static_cast<int>(key == Qt::Key_Right) - static_cast<int>(key == Qt::Key_Left),
                         static_cast<int>(key == Qt::Key_Down) - static_cast<int>(key == Qt::Key_Up));
  if (key == Qt::Key_Escape) {
    if (!cancel()) shell_.bench.selection.set({});
  } else if (arrow != glm::ivec2(0)) {
    walk(arrow);
    show_selection();
  } else if (key == Qt::Key_Return || key == Qt::Key_Enter) {
    shell_.commands[shell_.commands["step-in"]->isEnabled() ? "step-in" : "edit-properties"]->trigger();
  } else if (starts_typing(*event)) {
    offer_additions(event->text());
  } else {
    event->ignore();
  }
}

Result<> GraphCanvas::export_picture(const Path& file) const {
  if (bounds().empty()) return failure("there is nothing to draw yet");
  const QRectF area = qt(bounds().grown(24));
  const auto draw = [&](QPaintDevice& device, double zoom) {
    QPainter painter(&device);
    painter.setRenderHints(QPainter::Antialiasing | QPainter::SmoothPixmapTransform);
    painter.scale(zoom, zoom);
    painter.translate(-area.topLeft());
    painter.fillRect(area, qt(colours::sunken));
    paint_graph(painter, bounds().grown(24), {});
  };
  QBuffer bytes;
  if (lower_case(file.extension().string()) == ".svg") {
    QSvgGenerator svg;
    svg.setOutputDevice(&bytes);
    svg.setViewBox(QRectF({}, area.size()));
    svg.setSize(area.size().toSize());
    svg.setResolution(96);
    draw(svg, 1);
  } else {
    constexpr double longest_side = 30'000;
    constexpr double most_pixels = 1e8;
    const double zoom = std::min({2.0, longest_side / std::max(area.width(), area.height()),
                                  std::sqrt(most_pixels / (area.width() * area.height()))});
    if (zoom < 0.5)
      return failure("it is too large to read as a PNG; export it as SVG, or collapse some of it");
    QImage image((area.size() * zoom).toSize(), QImage::Format_RGB32);
    draw(image, zoom);
    image.save(&bytes, "PNG");
  }
  return write_file(file, bytes.data().toStdString());
}

}  // namespace skulk
