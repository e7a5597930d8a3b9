#include "editors/qt/level/viewport.h"

#include <QApplication>
#include <QMimeData>
#include <QMouseEvent>
#include <QTimer>

#include "core/assets/behaviour_lookup.h"
#include "core/assets/lookup.h"
#include "core/assets/project_types.h"
#include "editors/model/level/asset.h"
#include "editors/model/level/game_view.h"
#include "editors/model/level/hud.h"
#include "editors/model/level/piloting.h"
#include "editors/model/scene/ground_tint.h"
#include "editors/model/tools/creation.h"
#include "editors/qt/common/model_files.h"
#include "editors/qt/common/qt_values.h"
#include "editors/qt/level/game_keys.h"

namespace skulk {

namespace {

/// Right, up and ahead.
std::optional<Vec3> fly_direction(int key) {
  switch (key) {
    case Qt::Key_D: return Vec3(1, 0, 0);
    case Qt::Key_A: return Vec3(-1, 0, 0);
    case Qt::Key_E: return Vec3(0, 1, 0);
    case Qt::Key_Q: return Vec3(0, -1, 0);
    case Qt::Key_W: return Vec3(0, 0, 1);
    case Qt::Key_S: return Vec3(0, 0, -1);
    default: return std::nullopt;
  }
}

}  // namespace

Viewport::Viewport(Shell& shell, OpenLevel& level, const ViewOptions& options)
    : LevelView(level.session, options), shell_(shell), tools_(level.tools), play_(level.play) {
  setObjectName("viewport");
  setMinimumSize(200, 120);
  setContextMenuPolicy(Qt::PreventContextMenu);
  fly_timer_.callOnTimeout([this] { fly(); });
  play_subscription_ = play_.state_changed.subscribe([this, was_steered = false]() mutable {
    // Only as the player sets off. An edit made in another tab or a field must leave the keys there.
    const bool is_steered = level_.is_in_game && play_.state() == PlayState::playing;
    if (!std::exchange(was_steered, is_steered) && is_steered) setFocus();
    if (!level_.is_in_game) pad_.release_all();
  });
  edit_subscription_ = level_.history.changed.subscribe(
      [this](const Changes& /*changes*/, ChangeCause /*cause*/) { is_pilot_stale_ = true; });
  tool_subscription_ = tools_.tool_changed.subscribe(
      [this] { setCursor(tools_.tool_name().empty() ? Qt::ArrowCursor : Qt::CrossCursor); });
}

std::string Viewport::hint() const {
  if (level_.is_in_game)
    return "You are the player. F4 or Escape leaves the controls, to fly about, and F4 returns.";
  if (level_.piloted != Handle::none && steering_ == Steering::none)
    return "You are looking through the selected camera. Fly to move a fixed one, or fly and key a rail. "
           "Escape leaves it.";
  if (steering_ == Steering::fly)
    return "WASD flies, E and Q rise and sink, Shift hurries, and the wheel sets the speed.";
  return tools_.hint();
}

NavmeshLook Viewport::navmesh_look() const {
  const std::shared_ptr<const BakedLevel>& baked = level_.navigation.baked();
  if (!baked || !options_.shows_navmesh || level_.is_in_game) return {};
  NavmeshLook look{baked->at(std::min(options_.profile, baked->size() - 1)).mesh, options_.colours_islands,
                   options_.shows_links};
  look.hiding_key = level_.scene.hiding_key();
  for (const Handle kind : area_kinds_of(level_.project))
    look.areas.push_back(level_.project[kind][area_kind_type.colour]);
  return look;
}

void Viewport::redraw() {
  const bool has_scrubbed = std::exchange(piloted_playhead_, level_.playhead) != level_.playhead;
  if (std::exchange(is_pilot_stale_, false) || has_scrubbed || level_.selected_object() != level_.piloted)
    follow_piloted(level_);
  set_quality(options_.quality);
  set_navmesh(navmesh_look(), [this](Vec3 spot) { return lies_on_hidden_solid(level_.scene, spot); });
  if (const bool is_captured = captures_mouse(); std::exchange(had_mouse_, is_captured) != is_captured)
    setCursor(is_captured ? Qt::BlankCursor : Qt::ArrowCursor);
  show_frame(level_.camera, tools_.overlay(), cursor_);
  const bool changed_hands = std::exchange(was_in_game_, level_.is_in_game) != level_.is_in_game;
  // Only a new hint, or each frame would wipe out news such as "Saved."
  const std::pair<bool, std::string> now(underMouse(),
                                         underMouse() || hasFocus() || changed_hands ? hint() : "");
  if (std::exchange(last_hint_, now) != now && !now.second.empty()) shell_.show_hint(now.second);
}

Pointer Viewport::pointer_at(QPointF pixel, Qt::KeyboardModifiers modifiers) const {
  return {to_vec(pixel), level_.camera.ray(to_vec(pixel)), modifiers.testFlag(Qt::ShiftModifier),
          modifiers.testFlag(Qt::ControlModifier), labelled_at(pixel)};
}

bool Viewport::captures_mouse() const {
  return level_.is_in_game && play_.state() == PlayState::playing && hasFocus() &&
         is_filmed_by(play_.session()->world(), CameraKind::first_person);
}

void Viewport::look_with(const QMouseEvent& mouse) {
  const Vec2 movement = to_vec(mouse.position() - std::exchange(cursor_, mouse.position()));
  if (mouse.type() != QEvent::MouseMove) return;
  if (!captures_mouse()) return mouse.buttons().testFlag(Qt::RightButton) ? pad_.look(movement) : void();
  // The pointer is put back before it can leave the picture. That jump is no turn, and nor is the one on
  // entering.
  const int room = std::min(width(), height()) / 4;
  if (glm::length(movement) < 0.9F * static_cast<float>(room)) pad_.look(movement);
  if (glm::distance(to_vec(cursor_), level_.camera.size / 2.0F) > static_cast<float>(room))
    QCursor::setPos(mapToGlobal(rect().center()));
}

bool Viewport::play_with(QEvent& event) {
  const auto aim = [this] {
    return level_.camera.ray(captures_mouse() ? level_.camera.size / 2.0F : to_vec(cursor_));
  };
  if (const auto* key = dynamic_cast<QKeyEvent*>(&event)) {
    const bool is_over = play_.session()->world().state().game.result != GameResult::playing;
    const bool is_enter = key->key() == Qt::Key_Return || key->key() == Qt::Key_Enter;
    const bool restarts = is_over && is_enter;
    if (is_enter && !is_over && event.type() == QEvent::KeyPress) play_.skip_cinematics();
    // No letter is a tool's here. The function keys stay the editor's.
    event.setAccepted(!key_name(*key).empty() || key->key() == Qt::Key_Escape || restarts);
    if (event.type() == QEvent::ShortcutOverride || key->isAutoRepeat()) return true;
    pad_.set_key(key_name(*key), event.type() == QEvent::KeyPress, aim());
    if (const Document* next = event.type() == QEvent::KeyPress && restarts ? next_level(level_) : nullptr) {
      // Later, since that ends this run.
      QTimer::singleShot(0, window(), [&shell = shell_, next] {
        shell.open(*next);
        shell.bench.level()->play.set_at_controls(true);
      });
      return true;
    }
    if (event.type() == QEvent::KeyPress && restarts) play_.stop();
    if (event.type() == QEvent::KeyPress && (restarts || key->key() == Qt::Key_Escape))
      play_.set_at_controls(restarts);
    return true;
  }
  if (const auto* mouse = dynamic_cast<QMouseEvent*>(&event)) {
    look_with(*mouse);
    if (event.type() != QEvent::MouseMove)
      pad_.set_key(button_name(*mouse), event.type() != QEvent::MouseButtonRelease, aim());
    return true;
  }
  if (event.type() == QEvent::FocusOut) pad_.release_all();
  if (event.type() == QEvent::Leave && captures_mouse()) QCursor::setPos(mapToGlobal(rect().center()));
  return event.type() == QEvent::Wheel;
}

bool Viewport::event(QEvent* event) {
  if (level_.is_in_game && play_with(*event)) return true;
  switch (event->type()) {
    case QEvent::ShortcutOverride:
      // While flying, W and E are not the gizmo's.
      event->setAccepted(steering_ == Steering::fly);
      return true;
    case QEvent::DragEnter:
    case QEvent::DragMove:
    case QEvent::Drop: drag_in(*static_cast<QDropEvent*>(event)); return true;
    case QEvent::DragLeave: tools_.use_gizmo(tools_.gizmo()); return true;
    case QEvent::Leave: tools_.leave(); break;
    case QEvent::FocusOut: stop_steering(); break;

    default: break;
  }
  return SceneView::event(event);
}

void Viewport::drag_in(QDropEvent& event) {
  const QMimeData& data = *event.mimeData();
  const Asset asset = Asset::from_text(data.data(asset_mime_type).toStdString());
  if (const std::vector<Path> files = model_files_in(data); !files.empty()) {
    if (event.type() == QEvent::Drop) shell_.import_models(files, {});
    event.setDropAction(Qt::CopyAction);
    return event.accept();
  }
  if (asset.needs_import(level_.project)) {
    if (event.type() == QEvent::Drop)
      shell_.import_models({level_.project.folder() / asset.name},
                           ground_at(level_, pointer_at(event.position(), {})).value_or(Vec3(0)));
  } else if (asset.type != nullptr) {
    if (event.type() == QEvent::DragEnter) shell_.open(level_.project.document_of(level_.root));
    if (event.type() == QEvent::DragEnter) start_creating(tools_, level_, *asset.type, asset.name);
    cursor_ = event.position();
    const Pointer pointer = pointer_at(cursor_, {});
    tools_.move(pointer);
    if (event.type() == QEvent::Drop) {
      tools_.press(pointer);
      tools_.release(pointer);
      setFocus();
    }
  } else {
    event.ignore();
    return;
  }
  event.acceptProposedAction();
}

void Viewport::resizeEvent(QResizeEvent* event) {
  level_.camera.resize({width(), height()});
  if (isVisible()) redraw();
  SceneView::resizeEvent(event);
}

void Viewport::mousePressEvent(QMouseEvent* event) {
  cursor_ = event->position();
  if (steering_ != Steering::none) return;
  if (tools_.dragging()) {
    if (event->button() == Qt::RightButton) tools_.escape();
  } else if (event->button() == Qt::LeftButton && !event->modifiers().testFlag(Qt::AltModifier)) {
    const Pointer pointer = pointer_at(cursor_, event->modifiers());
    // One that was made in Play has no object to select.
    const Index agent = tools_.tool_name().empty() ? pick_agent(level_, pointer) : no_index;
    agent != no_index&& level_.play->world().state().identities[agent].actor == no_index
        ? play_.watch(agent)
        : tools_.press(pointer);
    level_.view_changed();
  } else {
    const bool pans = event->button() == Qt::MiddleButton ||
                      (event->button() == Qt::RightButton && level_.camera.orthographic);
    steering_ = pans ? Steering::pan : event->button() == Qt::RightButton ? Steering::fly : Steering::orbit;
    steered_pixels_ = 0;
    tools_.leave();
  }
}

void Viewport::mouseMoveEvent(QMouseEvent* event) {
  const Vec2 movement = to_vec(event->position() - std::exchange(cursor_, event->position()));
  steered_pixels_ += glm::length(movement);
  switch (steering_) {
    case Steering::none: tools_.move(pointer_at(cursor_, event->modifiers())); break;
    case Steering::fly: level_.camera.look(movement); break;
    case Steering::orbit:
      level_.camera.orbit(movement);
      level_.view_changed();
      break;
    case Steering::pan: level_.camera.pan(movement); break;
  }
  redraw_later_.request();
}

void Viewport::mouseReleaseEvent(QMouseEvent* event) {
  if (steering_ == Steering::none) {
    if (event->button() == Qt::LeftButton) tools_.release(pointer_at(event->position(), event->modifiers()));
  } else if (event->buttons() == Qt::NoButton) {
    stop_steering();
    if (event->button() == Qt::RightButton && steered_pixels_ < 4) right_click();
  }
}

void Viewport::mouseDoubleClickEvent(QMouseEvent* event) {
  if (event->button() != Qt::LeftButton || event->modifiers() != Qt::NoModifier) {
    mousePressEvent(event);
  } else if (!tools_.tool_name().empty()) {
    tools_.confirm();
  } else if (const Handle clicked = pick(level_, pointer_at(event->position(), {}));
             clicked != Handle::none) {
    if (holds_objects(level_.project.type_of(selectable(level_, clicked)))) {
      level_.selection.set({selectable(level_, clicked, true)});
    } else if (const Document* tree = behaviour_of(level_.project, clicked)) {
      shell_.open(*tree);
    }
  }
}

void Viewport::right_click() {
  if (!tools_.tool_name().empty()) {
    tools_.confirm();
    return;
  }
  const Handle clicked = pick(level_, pointer_at(cursor_, {}));
  if (!level_.selection.covers(clicked)) level_.selection.set({selectable(level_, clicked)});
  shell_.show_selection_menu(mapToGlobal(cursor_.toPoint()));
}

void Viewport::wheelEvent(QWheelEvent* event) {
  // Alt turns the wheel sideways.
  const float notches = static_cast<float>(event->angleDelta().x() + event->angleDelta().y()) / 120;
  if (steering_ == Steering::fly) {
    fly_speed_ = std::clamp(fly_speed_ * std::pow(1.3F, notches), 0.05F, 20.0F);
    return;
  }
  Camera& camera = level_.camera;
  const Ray ray = camera.ray(to_vec(event->position()));
  const auto hit = surface_at(level_, ray);
  camera.zoom(
      std::pow(0.85F, notches),
      hit ? hit->position : intersect_plane(ray, camera.pivot, camera.forward()).value_or(camera.pivot));
  settle_piloted(level_);
  redraw_later_.request();
}

void Viewport::keyPressEvent(QKeyEvent* event) {
  const int key = event->key();
  if (steering_ == Steering::fly && fly_direction(key)) {
    held_keys_.insert(key);
    steered_pixels_ = infinity;
    if (fly_timer_.isActive()) return;
    fly_clock_.start();
    fly_timer_.start(8);
  } else if (key == Qt::Key_Escape) {
    level_.piloted != Handle::none ? set_piloting(level_, false) : tools_.escape();
  } else if (key == Qt::Key_Return || key == Qt::Key_Enter) {
    tools_.confirm();
  } else if (key == Qt::Key_Backspace) {
    tools_.step_back();
  } else {
    event->ignore();
  }
}

void Viewport::keyReleaseEvent(QKeyEvent* event) {
  if (event->isAutoRepeat()) return;
  if (fly_timer_.isActive()) fly();
  held_keys_.erase(event->key());
  if (held_keys_.empty()) fly_timer_.stop();
}

void Viewport::fly() {
  const float seconds = std::min(static_cast<float>(fly_clock_.restart()) / 1000, 0.25F);
  const float hurry = QApplication::keyboardModifiers().testFlag(Qt::ShiftModifier) ? 3 : 1;
  const float speed = std::clamp(level_.camera.distance * 0.6F, 6.0F, 150.0F) * fly_speed_ * hurry;
  for (const int key : held_keys_) level_.camera.fly(*fly_direction(key) * (speed * seconds));
  redraw_later_.request();
}

void Viewport::stop_steering() {
  if (std::exchange(steering_, Steering::none) != Steering::none) settle_piloted(level_);
  held_keys_.clear();
  fly_timer_.stop();
  redraw_later_.request();
}

}  // namespace skulk
