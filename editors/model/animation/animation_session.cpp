#include "editors/model/animation/animation_session.h"

#include "core/assets/animation_lookup.h"
#include "runtime/data/state/animator_pool.h"

namespace skulk {

namespace {

constexpr float front_yaw = 205;

}  // namespace

AnimationSession::AnimationSession(Workbench& bench, Handle root) : bench(bench), root(root) {
  camera.yaw = front_yaw;
  camera.pitch = 12;
  subscriptions_ = {bench.history.changed.subscribe(
                        [this](const Changes& /*changes*/, ChangeCause /*cause*/) { follow_edits(); }),
                    bench.checked.subscribe([this] { follow_edits(); }),
                    bench.selection.changed.subscribe([this] { follow_selection(); }),
                    bench.history.changed.subscribe([this](const Changes& /*changes*/, ChangeCause cause) {
                      // An edit of the chart leaves the character as it was.
                      if (chart_ && cause != ChangeCause::preview && !run_chart(true)) changed();
                      if (lap_ && cause != ChangeCause::preview && !walk_course(true)) changed();
                    })};
  follow_edits();
}

Handle AnimationSession::selected_member() const {
  const Project& project = bench.project;
  Handle member = bench.selection.empty() ? Handle::none : bench.selection.handles().front();
  // The selection may not have heard of an edit yet.
  if (project.elements().find(member) == nullptr) return Handle::none;
  while (member != Handle::none && project[member].parent != root) member = project[member].parent;
  return member;
}

void AnimationSession::follow_edits() {
  const Project& project = bench.project;
  if (project.elements().find(root) == nullptr) return;
  auto other = project.elements().find(other_set_up_.animation) == nullptr
                   ? nullptr
                   : bench.models.characters.get(project, other_set_up_.animation);
  if (other && index_by_id(other->def.motions, other_set_up_.motion) == no_index) other = nullptr;
  const auto old = std::exchange(character_, bench.models.characters.get(project, root));
  if (std::exchange(other_, other) == other && old == character_) return;

  if (project.elements().find(shown_) == nullptr) {
    const Index usual = character_->def.layers.empty() ? no_index : character_->def.layers[0].usual.index;
    shown_ = character_->motions.empty() ? Handle::none : character_->motions[usual != no_index ? usual : 0];
  }
  // Nobody is told until the indices and the chart's run fit the new character.
  if (!old || old->model != character_->model) {
    chosen_joints.clear();
    morph_overrides.clear();
  }
  live_.reset();
  find_motions();
  if (lap_ && !walk_course(true)) lap_.reset();
  if (chart_ && !run_chart(true)) chart_.reset();
  if (!old || old->model != character_->model || old->def.height != character_->def.height) frame();
  // The selected source's clips may have only now loaded.
  if (old && old->sources.size() < character_->sources.size()) follow_selection();
  changed();
}

void AnimationSession::find_motions() {
  const std::vector<Handle>& motions = character_->motions;
  const auto index_of = [&](Handle motion) {
    const auto found = std::ranges::find(motions, motion);
    return found == motions.end() ? no_index : static_cast<Index>(found - motions.begin());
  };
  routine_.motion = index_of(shown_);
  routine_.next = routine_.motion == no_index ? no_index : index_of(next_);
  routine_.parameters = {};
  for (Index index = 0; const ParameterDef& parameter : character_->def.parameters) {
    const auto set = set_parameters_.find(parameter.id);
    routine_.parameters[index++] = set != set_parameters_.end() ? set->second : parameter.initial;
  }
  if (routine_.next != no_index)
    routine_.change_at =
        std::min(routine_.change_at, cycle_seconds(*motion(), routine_.cursor_of(*motion())));
}

void AnimationSession::follow_selection() {
  const Handle member = selected_member();
  if (member == Handle::none) return;
  const Project& project = bench.project;
  const auto is_from_it = [&](Handle clip) {
    return project.elements().find(clip) != nullptr &&
           project[clip][clip_type.source] == project[member].id();
  };
  if (project.type_of(member) == &source_type && !chart_ && !is_from_it(shown_)) {
    if (const auto first = std::ranges::find_if(character_->clips, is_from_it);
        first != character_->clips.end())
      return show(*first);
  }
  if (project.type_of(member) == &clip_type) {
    // It is to be looked at by itself.
    follows_play_ = !live_ && follows_play_;
    live_.reset();
    lap_.reset();
  }
  if (member != shown_ && is_member(bench.project.type_of(member), "motion") && !chart_) {
    show(member);
  } else {
    changed();
  }
}

void AnimationSession::show(Handle motion) {
  shown_ = motion;
  share_ = earlier_ = 0;
  find_motions();
  changed();
}

void AnimationSession::change_to(Handle motion) {
  next_ = motion;
  routine_.change_at = infinity;
  share_ = 0;
  find_motions();
  changed();
  if (routine_.next != no_index && this->motion()->loops == 0) set_change_time(0.7F * routine_.change_at);
}

void AnimationSession::set_change_time(float seconds) {
  routine_.change_at = std::clamp(seconds, 0.0F, cycle_seconds(*motion(), routine_.cursor_of(*motion())));
  moved();
}

void AnimationSession::compare_with(SetUp other) {
  other_set_up_ = std::move(other);
  other_ = nullptr;
  follow_edits();
  frame();
  changed();
}

Routine AnimationSession::other_routine() const {
  Routine routine{index_by_id(other_->def.motions, other_set_up_.motion)};
  for (Index index = 0; const ParameterDef& parameter : other_->def.parameters) {
    const Index own = index_by_id(character_->def.parameters, parameter.id);
    routine.parameters[index++] = own != no_index ? routine_.parameters[own] : parameter.initial;
  }
  return routine;
}

Result<> AnimationSession::run_chart(bool runs) {
  chart_.reset();
  Report report(bench.project);
  const bool can_run = character_->model && director_of(bench.project, root) != Handle::none;
  if (auto level = runs && can_run ? level_for_rehearsal(report, *character_, bench.library) : nullptr) {
    chart_ = std::make_unique<ChartRun>(std::move(level));
    lap_.reset();
    live_.reset();
  }
  if (chart_) chart_->step(routine_.parameters);
  changed();
  if (!runs || chart_) return {};
  if (!can_run) return failure("it has no chart yet; make one with Animation > Open chart");
  return tl::unexpected(
      std::ranges::find(report.diagnostics, Severity::error, &Diagnostic::severity)->message);
}

Result<> AnimationSession::walk_course(bool walks) {
  const bool was_walking = std::exchange(lap_, nullptr) != nullptr;
  Report report(bench.project);
  if (walks && character_->model) lap_ = Lap::walk(report, *character_, bench.library, ground_velocity().y);
  if (lap_) {
    chart_.reset();
    live_.reset();
  }
  if (was_walking != (lap_ != nullptr)) {
    share_ = earlier_ = 0;
    // Stairs show best from the side.
    camera.yaw = lap_ ? 110 : front_yaw;
    frame();
  }
  changed();
  const auto error = std::ranges::find(report.diagnostics, Severity::error, &Diagnostic::severity);
  return error == report.diagnostics.end() ? Result<>() : tl::unexpected(error->message);
}

Index AnimationSession::watched_agent() const {
  const PlaySession* play = bench.level() != nullptr ? bench.level()->play.session() : nullptr;
  const Index agent = play != nullptr ? bench.level()->play.watched() : no_index;
  if (agent == no_index || agent >= play->world().state().identities.size()) return no_index;
  const auto costume = play->sources().costumes.find(play->world().state().identities[agent].archetype);
  return costume != play->sources().costumes.end() && costume->second.character == character_ ? agent
                                                                                              : no_index;
}

void AnimationSession::set_following_play(bool follows) {
  follows_play_ = follows;
  if (follows) {
    chart_.reset();
    lap_.reset();
    is_playing_ = true;
  }
  follow_play();
  changed();
}

void AnimationSession::follow_play() {
  const Index agent = watched_agent();
  if (agent == no_index || !follows_play_ || chart_ || lap_) {
    if (!std::exchange(live_, std::nullopt)) return;
    find_motions();
    return changed();
  }
  const World& world = bench.level()->play.session()->world();
  const Identity& identity = world.state().identities[agent];
  const Body& body = world.state().bodies[agent];
  const bool was_live = live_.has_value();
  live_ = {name_of(world.definitions(), identity),
           {.animator = animator_of(world.definitions(), world.state(), agent),
            .moved = world.state().animation_states[identity.animation_state].travel_to(
                body.position, body.yaw,
                world.definitions().archetypes[identity.archetype].animation_binding.scale)}};
  // A blend that is selected stays on the canvas, and otherwise that shows what the base layer plays.
  const Handle member = selected_member();
  const Index playing = live_->frame.animator.layers[0].mix.now.motion;
  const Handle wanted = member != Handle::none && bench.project.type_of(member) == &blend_type ? member
                        : playing != no_index ? character_->motions[playing]
                                              : shown_;
  const bool is_new = std::exchange(shown_, wanted) != wanted || !was_live;
  if (is_new) find_motions();
  routine_.parameters = live_->frame.animator.parameters;
  if (motion() != nullptr) {
    const Playback& playback = live_->frame.animator.layers[motion()->layer].mix.now;
    share_ = playback.motion == routine_.motion ? playback.phase : 0;
  }
  is_new ? changed() : moved();
}

float AnimationSession::own_seconds() const {
  const bool is_clip =
      !lap_ && !chart_ && routine_.next == no_index && routine_.motion < character_->clips.size();
  return is_clip ? std::max(character_->def.clips[routine_.motion].duration(), step_seconds) : seconds();
}

void AnimationSession::set_parameter(Index parameter, float value) {
  routine_.parameters[parameter] = set_parameters_[character_->def.parameters[parameter].id] = value;
  if (live_) set_following_play(false);
  if (lap_ && !walk_course(true)) return;
  moved();
}

Vec2 AnimationSession::ground_velocity() const {
  const AnimationDef& def = character_->def;
  const Index base = chart_ ? chart_->frames().back().animator.layers[0].mix.now.motion.index
                     : motion() == nullptr || motion()->layer == 0 ? routine_.motion
                                                                   : def.layers[0].usual.index;
  Vec2 velocity{};
  for (const Index axis :
       base == no_index ? std::array<OptionalRef<ParameterDef>, 2>() : def.motions[base].axes) {
    if (axis == no_index) continue;
    const ParameterSource source = def.parameters[axis].source;
    if (source == ParameterSource::sideways) velocity.x = routine_.parameters[axis];
    if (source == ParameterSource::forward || source == ParameterSource::speed)
      velocity.y = routine_.parameters[axis];
  }
  return velocity;
}

void AnimationSession::seek(float time) {
  const float before = this->time();
  share_ = std::clamp(time / seconds(), 0.0F, 1.0F);
  drift_ += ground_velocity() * (this->time() - before);
  moved();
}

void AnimationSession::pass(float seconds) {
  // The floor's heavy lines are ten metres apart.
  drift_ = glm::mod(drift_ + ground_velocity() * seconds, Vec2(10));
  if (chart_) {
    owed_ += std::max(seconds, 0.0F);
    while (owed_ >= step_seconds) {
      owed_ -= step_seconds;
      chart_->step(routine_.parameters);
    }
  } else if (share_ += seconds / this->seconds(); loops) {
    earlier_ = std::max(0.0F, earlier_ + std::floor(share_) * this->seconds());
    share_ = glm::fract(share_);
  } else if (share_ = std::clamp(share_, 0.0F, 1.0F); share_ == 1) {
    set_playing(false);
  }
  moved();
}

void AnimationSession::step(int steps) {
  set_playing(false);
  const float frame = frame_rate > 0 ? frame_seconds() * seconds() / own_seconds() : step_seconds;
  const float target = (std::round(time() / frame) + static_cast<float>(steps)) * frame;
  pass(chart_ ? static_cast<float>(steps) * step_seconds : target - time());
}

void AnimationSession::set_playing(bool playing) {
  if (playing && share_ == 1) share_ = 0;
  if (!playing && live_) set_following_play(false);
  if (std::exchange(is_playing_, playing) != playing) changed();
}

void AnimationSession::advance(float real_seconds) {
  constexpr float longest_frame = 0.25F;
  if (!character_->model) return;
  // An agent that comes to be watched is followed, whatever the preview was doing.
  if (const bool could = std::exchange(could_follow_play_, can_follow_play()); could_follow_play_ && !could)
    set_following_play(true);
  if (!is_playing_) return;
  follow_play();
  if (!live_) return pass(std::min(real_seconds, longest_frame) * speed);
  if (bench.level()->play.state() == PlayState::playing)
    drift_ = glm::mod(
        drift_ + ground_velocity() * (real_seconds * static_cast<float>(bench.level()->play.speed())),
        Vec2(10));
}

void AnimationSession::frame() {
  const float height = std::max(character_->def.height, other_ ? other_->def.height : 0);
  camera.pivot = up * (0.55F * height);
  camera.distance = std::max(height * 2.1F, height + 1.1F) * (other_ || lap_ ? 1.2F : 1);
  moved();
}

}  // namespace skulk
