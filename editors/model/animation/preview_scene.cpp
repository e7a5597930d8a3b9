#include "editors/model/animation/preview_scene.h"

#include "core/assets/animation_lookup.h"
#include "core/assets/lookup.h"
#include "editors/compiler/models/character_compiler.h"
#include "editors/compiler/models/foot_plant.h"
#include "editors/model/animation/preview_drags.h"
#include "editors/model/animation/source_preview.h"
#include "runtime/systems/pose/poser.h"

namespace skulk {

namespace {

constexpr float slope_degrees = 18;
constexpr Colour preview_tint{0x5b8fd6};
constexpr Colour other_tint{0xe8785a};
constexpr Colour bone_colour{0xe9edf2};

/// It rises towards +X.
class Slope final : public Ground {
 public:
  static float height_at(float x) { return x * portable::tan(glm::radians(slope_degrees)); }
  [[nodiscard]] std::optional<Spot> under(Vec2 place, float reach) const override {
    if (std::abs(height_at(place.x)) > reach) return std::nullopt;
    return Spot{height_at(place.x), rotation_matrix({0, 0, slope_degrees}) * up};
  }
};

/// Draws one character.
class Performer {
 public:
  /// Gives the frame this many seconds from now, if there is one.
  using Timeline = std::function<std::optional<Frame>(float offset)>;

  Performer(const AnimationSession& session, const Character& character, Timeline timeline, Vec3 spot,
            PreviewScene& scene)
      : session_(session),
        character_(character),
        def_(character.def),
        timeline_(std::move(timeline)),
        spot_(spot),
        scene_(scene),
        now_(*pose_at(0)) {
    const Project& project = session.bench.project;
    morph_weights_.assign(poser_.morph_weights().begin(), poser_.morph_weights().end());
    for (const Character::Held& held : character.held) wears_ += def_.sockets[held.socket].id + '+';
    for (const Handle extra : children_of(project, character.root, extra_type)) {
      if (project[extra][extra_type.shown] || session.bench.selection.contains(extra))
        wears_ += project[extra][extra_type.part] + '+';
    }
  }

  void draw(Colour tint, float seconds, float time) {
    std::ranges::move(skinned_surfaces(character_, now_, wears_, tint, morph_weights_),
                      std::back_inserter(scene_.overlay.skins));
    Bounds bones;
    for (const Joint bone : bones_of(*character_.model)) bones.add(origin_of(now_[bone]));
    const Vec3 below = bones.empty() ? spot_ : Vec3(bones.centre().x, spot_.y, bones.centre().z);
    if (!session_.options.slope && session_.lap() == nullptr)
      scene_.overlay.figures.push_back({.position = below, .radius = 0.2F * def_.height, .is_posed = true});
    if (session_.options.onion_skin) draw_onion_skin();
    if (session_.options.trails) draw_trails(seconds, time, tint);
  }

  /// `strength` is for each joint, or empty.
  void draw_skeleton(std::span<const float> strength) const {
    const std::vector<Joint> bones = bones_of(*character_.model);
    for (const Joint bone : bones) {
      const bool is_chosen =
          &character_ == &session_.character() && std::ranges::count(session_.chosen_joints, bone) > 0;
      const Joint above = bone_above(def_.skeleton, bone);
      const auto colour_of = [&](Joint joint) {
        return strength.empty()      ? bone_colour
               : strength[joint] > 0 ? animation_layer_type.facts.colour
                                     : Colour{0x6b727e};
      };
      if (std::ranges::binary_search(bones, above))
        scene_.overlay.strokes.push_back(
            {{origin_of(now_[above]), origin_of(now_[bone])}, colour_of(above), 2, 0.9F});
      scene_.overlay.dots.push_back(
          {origin_of(now_[bone]), is_chosen ? colours::hot : colour_of(bone), is_chosen ? 5.0F : 2.5F});
      if (is_chosen)
        scene_.overlay.labels.push_back(
            {origin_of(now_[bone]), "joint", def_.skeleton.names[bone], "", colours::hot, true});
    }
  }

  void take_pose(std::span<const Transform> pose) {
    now_ = def_.skeleton.model_of(pose, compose(spot_, {}, Vec3(1)) * def_.space);
  }
  void set_morph(Joint joint, float weight) { morph_weights_[joint - def_.skeleton.first_morph()] = weight; }

  void draw_label(std::string text, std::string detail, Colour colour) const {
    scene_.overlay.labels.push_back(
        {spot_ + up * (1.12F * def_.height), "animation", std::move(text), std::move(detail), colour});
  }

  [[nodiscard]] const std::vector<Mat4>& pose() const { return now_; }
  [[nodiscard]] const std::vector<float>& morph_weights() const { return morph_weights_; }

 private:
  std::optional<std::vector<Mat4>> pose_at(float offset) {
    std::optional<Frame> frame = timeline_(offset);
    if (!frame) return std::nullopt;
    const Mat4 placement = compose(spot_, {}, Vec3(1)) * frame->placement();
    constexpr float long_enough = 100;  // Seconds, for the head to have turned.
    if (session_.options.looks_at_camera)
      frame->animator.turn_gaze(def_.look, transform_point(glm::inverse(placement), scene_.camera.eye()),
                                long_enough);
    const Slope slope;
    const CourseGround course(def_, *frame);
    const Ground* ground = session_.lap() != nullptr ? static_cast<const Ground*>(&course)
                           : session_.options.slope  ? &slope
                                                     : nullptr;
    std::vector<Mat4> joints;
    for (const Mat4& joint : poser_.pose(def_, frame->animator, ground, frame->moved))
      joints.push_back(placement * joint);
    return joints;
  }

  void draw_onion_skin() {
    constexpr float apart = 5 * step_seconds;
    for (const float steps : {-2.0F, 2.0F, -1.0F, 1.0F}) {
      const auto pose = pose_at(steps * apart);
      if (!pose) continue;
      auto faces = std::make_shared<std::vector<Triangle>>();
      for (const Surface& surface : skinned_surfaces(character_, *pose, wears_, {})) {
        const std::vector<Vec3>& at = surface.mesh->positions;
        for (const glm::uvec3 corners : surface.mesh->triangles) {
          // A little further off than it is, so that it hides behind the character where they coincide.
          const auto place = [&](std::uint32_t corner) {
            return glm::mix(scene_.camera.eye(), at[corner], 1.02F);
          };
          const Triangle face{place(corners.x), place(corners.y), place(corners.z)};
          if (glm::dot(area_normal(face), face[0] - scene_.camera.eye()) < 0) faces->push_back(face);
        }
      }
      scene_.overlay.shadings.push_back(
          {faces, steps < 0 ? colours::error : colours::success, 0.3F / std::abs(steps)});
    }
  }

  void draw_trails(float seconds, float time, Colour tint) {
    std::vector<Joint> joints =
        &character_ == &session_.character() ? session_.chosen_joints : std::vector<Joint>();
    if (joints.empty()) {
      joints = feet_of(character_);
      for (const Side side : {Side::left, Side::right}) {
        if (const std::vector<Joint> hand = bones_in_role(*character_.model, {"hand", side}); !hand.empty())
          joints.push_back(hand.front());
      }
    }
    constexpr int points = 64;
    std::vector<Overlay::Stroke> trails(
        joints.size(),
        {.colour = tint == preview_tint ? colours::hot : tint, .width = 1.8F, .opacity = 0.9F});
    for (int point = 0; point <= points; ++point) {
      const auto pose = pose_at(seconds * 0.9999F * static_cast<float>(point) / points - time);
      for (std::size_t i = 0; pose && i < joints.size(); ++i)
        trails[i].points.push_back(origin_of((*pose)[joints[i]]));
    }
    std::ranges::move(trails, std::back_inserter(scene_.overlay.strokes));
  }

  const AnimationSession& session_;
  const Character& character_;
  const AnimationDef& def_;
  Timeline timeline_;
  Vec3 spot_;
  PreviewScene& scene_;
  Poser poser_;
  std::vector<Mat4> now_;
  std::vector<float> morph_weights_;
  std::string wears_;
};

Performer::Timeline timeline_of(const AnimationDef& def, const Routine& routine, float time, float earlier) {
  return [&def, routine, time, earlier](float offset) -> std::optional<Frame> {
    const float seconds = routine.seconds(def);
    const bool is_cycle =
        routine.next == no_index && routine.motion != no_index && def.motions[routine.motion].loops != 0;
    constexpr float hair = 1e-4F;
    const float wanted = time + offset;
    if (wanted >= -hair && wanted <= seconds + hair)
      return routine.at(def, std::clamp(wanted, 0.0F, seconds - hair / 2), earlier);
    return is_cycle ? std::optional(routine.at(def, glm::mod(wanted, seconds), earlier)) : std::nullopt;
  };
}

Performer::Timeline timeline_of(const ChartRun& chart) {
  return [&frames = chart.frames()](float offset) {
    const auto index = std::ssize(frames) - 1 + std::lround(offset * steps_per_second);
    return index >= 0 && index < std::ssize(frames) ? std::optional(frames[static_cast<std::size_t>(index)])
                                                    : std::nullopt;
  };
}

Performer::Timeline timeline_of(const AnimationSession& session) {
  if (const Lap* lap = session.lap())
    return [lap, time = session.time()](float offset) { return std::optional(lap->at(time + offset)); };
  if (session.live())
    return [&session](float offset) {
      return offset == 0 ? std::optional(session.live()->frame) : std::nullopt;
    };
  return session.chart() != nullptr ? timeline_of(*session.chart())
                                    : timeline_of(session.character().def, session.routine(), session.time(),
                                                  session.earlier_time());
}

void draw_first(const AnimationSession& session, Vec3 spot, PreviewScene& scene) {
  const Project& project = session.bench.project;
  const Character& character = session.character();
  const ChartRun* chart = session.chart();
  Performer performer(session, character, timeline_of(session), spot, scene);
  if (const Character::Source* source = selected_source(session);
      source != nullptr && session.options.rest_poses)
    performer.take_pose(source->matched_rest);
  for (const auto& [joint, weight] : session.morph_overrides) performer.set_morph(joint, weight);
  // What has no cycle shows its last second.
  const bool is_cycle = chart == nullptr && session.lap() == nullptr;
  performer.draw(preview_tint, is_cycle ? session.seconds() : 1, is_cycle ? session.time() : 1);
  for (const Mat4& joint : performer.pose()) scene.joints.push_back(origin_of(joint));
  scene.morph_weights = performer.morph_weights();
  scene.gizmo = preview_gizmo(session, scene.camera, performer.pose());

  const Handle member = session.selected_member();
  const TypeDecl* type = member == Handle::none ? nullptr : project.type_of(member);
  Report ignored(project);
  if (type == &animation_layer_type) {
    performer.draw_skeleton(mask_of(ignored, member, *character.model));
  } else if (session.options.skeleton || character.model->parts.empty() ||
             (type != nullptr && type->find("joint") != nullptr && !project[member].text("model")) ||
             type == &source_type) {
    performer.draw_skeleton({});
  }
  if (session.live()) {
    performer.draw_label(session.live()->agent, "in Play", colours::success);
  } else if (chart != nullptr) {
    performer.draw_label(chart->status(), "", preview_tint);
  } else if (session.other_character() != nullptr && session.motion() != nullptr) {
    performer.draw_label(session.motion()->id, project.document_of(session.root).name(), preview_tint);
  }
}

void draw_second(const AnimationSession& session, Vec3 spot, PreviewScene& scene) {
  const Character& other = *session.other_character();
  const Routine routine = session.other_routine();
  const float seconds = routine.seconds(other.def);
  // A cycle keeps its own pace, and anything else starts again with the first.
  const float time = other.def.motions[routine.motion].loops != 0
                         ? glm::mod(session.earlier_time() + session.time(), seconds)
                         : std::min(session.time(), seconds);
  Performer performer(session, other,
                      timeline_of(other.def, routine, time, session.earlier_time() + session.time() - time),
                      spot, scene);
  performer.draw(other_tint, seconds, time);
  if (session.options.skeleton) performer.draw_skeleton({});
  performer.draw_label(other.def.motions[routine.motion].id,
                       session.bench.project.document_of(other.root).name(), other_tint);
}

constexpr Colour floor_colour{0x79808a};

PreviewScene scene_on_course(const AnimationSession& session, const Lap& lap) {
  PreviewScene scene{session.camera, {}, {course_geometry(session.character().def), Colour{0xc2cad6}}};
  // The camera follows the mean of half a second, so that only the character can jolt.
  constexpr int each_way = 15;
  for (int step = -each_way; step <= each_way; ++step)
    scene.camera.pivot +=
        origin_of(lap.at(session.time() + static_cast<float>(step) * step_seconds).placement()) /
        (2.0F * each_way + 1);
  draw_first(session, {}, scene);
  return scene;
}

PreviewScene scene_on_floor(const AnimationSession& session) {
  static const auto slab = std::make_shared<const Geometry>(Geometry::of(unit_cube()));
  const Character& character = session.character();
  const auto on_floor = [&](float x, float z) {
    return Vec3(x, session.options.slope ? Slope::height_at(x) : 0, z);
  };
  // The character and the camera go over the floor together, so a foot that slides is seen to.
  const Vec3 middle = on_floor(-session.drift().x, session.drift().y);
  const float width = 100 + 40 * character.def.height;
  PreviewScene scene{session.camera,
                     {},
                     {{slab, compose({}, {0, 0, session.options.slope ? slope_degrees : 0}, Vec3(1)) *
                                 compose(-up / 2.0F, {}, {width, 1, width})},
                      floor_colour}};
  scene.camera.pivot += middle;
  if (!character.model) return scene;
  const Character* other = session.other_character();
  const Character::Source* source = other == nullptr ? selected_source(session) : nullptr;
  const float aside = other != nullptr    ? 0.5F * std::max(character.def.height, other->def.height)
                      : source != nullptr ? 0.55F * character.def.height
                                          : 0;
  // Two must fit into a narrow view.
  if (source != nullptr)
    scene.camera.distance *= std::max(1.15F, 1.35F * scene.camera.size.y / scene.camera.size.x);
  draw_first(session, on_floor(middle.x - aside, middle.z), scene);
  if (other != nullptr) draw_second(session, on_floor(middle.x + aside, middle.z), scene);
  if (source != nullptr) draw_source(scene.overlay, session, *source, on_floor(middle.x + aside, middle.z));
  return scene;
}

}  // namespace

PreviewScene preview_scene(const AnimationSession& session, bool is_clean) {
  PreviewScene scene =
      session.lap() != nullptr ? scene_on_course(session, *session.lap()) : scene_on_floor(session);
  if (is_clean)
    scene.overlay = {.has_compass = false,
                     .figures = std::move(scene.overlay.figures),
                     .skins = std::move(scene.overlay.skins)};
  return scene;
}

Joint joint_at(const AnimationSession& session, Vec2 pixel) {
  if (!session.character().model) return no_joint;
  const PreviewScene scene = preview_scene(session);
  Joint nearest = no_joint;
  float least = 14;  // Pixels.
  for (const Joint bone : bones_of(*session.character().model)) {
    const auto seen = scene.camera.project(scene.joints[bone]);
    if (!seen || glm::distance(*seen, pixel) >= least) continue;
    least = glm::distance(*seen, pixel);
    nearest = bone;
  }
  return nearest;
}

}  // namespace skulk
