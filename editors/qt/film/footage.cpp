#include "editors/qt/film/footage.h"

#include "core/assets/level_types.h"
#include "core/assets/lookup.h"
#include "editors/model/animation/preview_scene.h"
#include "editors/model/level/game_view.h"
#include "editors/model/level/level_picture.h"
#include "editors/model/level/shot_preview.h"
#include "editors/model/level/timelines.h"

namespace skulk {

namespace {

void show_off_screen(SceneView& view, QSize size) {
  view.setAttribute(Qt::WA_DontShowOnScreen);
  view.setFixedSize(size);
  view.set_quality(Quality::best);
  view.show();
}

/// On a high-density screen, the view has more pixels than were asked for.
QImage picture_of(SceneView& view) {
  return view.grabFramebuffer().scaled(view.size(), Qt::IgnoreAspectRatio, Qt::SmoothTransformation);
}

class CleanLevelView final : public LevelView {
 public:
  using LevelView::LevelView;

  /// `is_the_game` hides what lies between the camera and the player, as Play does.
  QImage draw(Camera camera, bool is_the_game) {
    camera.size = {width(), height()};
    const bool was_in_game = std::exchange(level_.is_in_game, is_the_game);
    std::swap(level_.camera, camera);
    const Cutaway cutaway = cutaway_of(level_);
    Overlay overlay = clean_overlay(level_, level_.camera, cutaway.slice);
    overlay.peephole = cutaway.peephole;
    show_changed();
    show_frame(level_.camera, std::move(overlay), {});
    std::swap(level_.camera, camera);
    level_.is_in_game = was_in_game;
    return picture_of(*this);
  }

 private:
  void redraw() override {}
};

class LevelFootage final : public Footage {
 public:
  enum class Kind : std::uint8_t { sequence, rail, game, view };

  LevelFootage(OpenLevel& level, const ViewOptions& options, Kind kind, std::string title, float seconds,
               float now)
      : Footage(std::move(title), seconds, now),
        level_(level),
        options_(options),
        kind_(kind),
        object_(level.session.selected_object()) {}

  Result<bool> seek(float time) override {
    PlayControl& play = level_.play;
    if (kind_ <= Kind::rail && level_.session.selected_object() != object_)
      return failure("{} is no longer selected; start afresh", title);
    if (kind_ == Kind::rail) level_.session.playhead = time;
    if (kind_ == Kind::sequence && !play.is_busy()) play.scrub(object_, time);
    if (play.is_busy()) return false;
    if (kind_ == Kind::rail || (kind_ == Kind::view && seconds == 0)) return true;
    if (play.session() == nullptr) return failure("the level cannot be played; see Problems");
    if (kind_ != Kind::sequence) play.seek(steps_in(time));
    return true;
  }

  QImage draw(QSize size) override {
    LevelSession& session = level_.session;
    if (!view_) view_ = std::make_unique<CleanLevelView>(session, options_);
    show_off_screen(*view_, size);
    if (kind_ == Kind::view) return view_->draw(session.camera, session.is_in_game);
    if (kind_ == Kind::rail)
      return view_->draw(camera_for(previewed_shot(session).value_or(PreviewedShot()).shot, {}), false);
    return view_->draw(camera_for(session.play->world().state().camera.shot, {}), level_.play.has_player());
  }

 private:
  OpenLevel& level_;
  const ViewOptions& options_;
  Kind kind_;
  Handle object_;
  std::unique_ptr<CleanLevelView> view_;
};

class PreviewFootage final : public Footage {
 public:
  explicit PreviewFootage(AnimationSession& session)
      : Footage(session.lap() != nullptr      ? "The course"
                : session.motion() != nullptr ? session.motion()->id
                                              : "The preview",
                session.chart() != nullptr ? 0 : session.seconds(), session.time()),
        session_(session) {}

  Result<bool> seek(float time) override {
    if (!session_.character().model) return failure("the character's model cannot be shown; see Problems");
    session_.set_playing(false);
    if (seconds > 0) session_.seek(time);
    return true;
  }

  QImage draw(QSize size) override {
    if (!view_) view_ = std::make_unique<SceneView>();
    show_off_screen(*view_, size);
    PreviewScene scene = preview_scene(session_, true);
    scene.camera.size = {size.width(), size.height()};
    view_->set_shape(session_.root, &scene.floor);
    view_->show_frame(scene.camera, std::move(scene.overlay), {});
    return picture_of(*view_);
  }

 private:
  AnimationSession& session_;
  std::unique_ptr<SceneView> view_;
};

}  // namespace

std::vector<std::unique_ptr<Footage>> footage_of(OpenLevel& level, const ViewOptions& options) {
  using Kind = LevelFootage::Kind;
  const LevelSession& session = level.session;
  const Project& project = session.project;
  std::vector<std::unique_ptr<Footage>> all;
  const auto add = [&](Kind kind, std::string title, float seconds, float now) {
    all.push_back(std::make_unique<LevelFootage>(level, options, kind, std::move(title), seconds, now));
  };
  const Handle object = timed_object(session);
  const TypeDecl* type = object == Handle::none ? nullptr : project.type_of(object);
  if (type == &sequence_type || (type == &rail_type && previewed_shot(session)))
    add(type == &rail_type ? Kind::rail : Kind::sequence, describe(project, object),
        seconds_of_object(project, object), session.playhead);
  const PlaySession* run = level.play.session();
  const auto length = static_cast<float>(run == nullptr ? 0 : seconds_in(run->recording().end));
  const auto now = static_cast<float>(run == nullptr ? 0 : seconds_in(run->now()));
  if (run != nullptr && level.play.has_player())
    add(Kind::game, "the run, as the player sees it", length, now);
  add(Kind::view, run != nullptr ? "the run, from this view" : "this view", length, now);
  return all;
}

std::unique_ptr<Footage> footage_of(AnimationSession& session) {
  return std::make_unique<PreviewFootage>(session);
}

}  // namespace skulk
