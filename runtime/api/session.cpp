#include "runtime/api/session.h"

#include "runtime/api/events.h"
#include "runtime/api/shots.h"
#include "runtime/pack/validate.h"
#include "runtime/systems/behaviour/datum_keys.h"

namespace skulk::api {

std::shared_ptr<const ShippedLevel> LoadedPack::level(const char* name) const {
  const Index index = name == nullptr ? 0 : given_row(contents(), &PackFile::Entry::name, name, "level");
  const std::scoped_lock lock(mutex_);
  std::shared_ptr<const ShippedLevel> level = in_use_[index].lock();
  if (!level)
    in_use_[index] = level = usable(ShippedLevel::create(usable(pack_.unpack(index, library_)), library_));
  return latest_ = level;
}

Session::Session(std::shared_ptr<const LoadedPack> pack, const skulk_world_def& def)
    : pack_(std::move(pack)),
      base_level_(pack_->level(def.level)),
      level_(base_level_),
      world_(level_->loaded_level(), def.seed),
      handles(world_.state()),
      navigation(level_->loaded_level()->nav_queries()),
      callbacks_(def, world_, handles),
      seed_(def.seed) {}

void Session::connect_hosts() {
  Host& game = recorder_ ? static_cast<Host&>(recorder_->host) : callbacks_;
  world_.consult(attached_link() != nullptr ? &link->listen_in(game) : &game);
}

void Session::begin_frame(Step most_steps) {
  if (state().step + std::uint64_t{most_steps} > max_steps)
    refuse(SKULK_ERROR_ARGUMENT, "the world has taken its {} steps; create another", max_steps);
  if (link) link->exchange_if_due();
  step_texts_.clear();
  shots_.clear();
  events_.clear();
  has_unspelled_events_ = false;
}

void Session::take_step() {
  if (recorder_) recorder_->before_step(state());
  if (attached_link() != nullptr) link->before_step();
  connect_hosts();
  world_.step(callbacks_, attached_link() != nullptr ? this : callbacks_.sink());
  if (recorder_) recorder_->after_step(state());
  handles.follow();
  add_latest_shots(*this, shots_);
  callbacks_.halt_dropped_actions();
  has_unspelled_events_ = true;
}

void Session::on_step(const State& state, std::span<const BrainReport> reports) {
  link->on_step(state, reports);
  if (TraceSink* log = callbacks_.sink()) log->on_step(state, reports);
}

void Session::step() {
  begin_frame(1);
  shown.forget();
  if (!is_held()) take_step();
}

skulk_frame Session::advance(double seconds, Step most_steps) {
  /// So that the rounding of a frame's length does not put a step off until the next frame.
  constexpr double slack = 1e-5;
  const double duration = seconds * steps_per_second;
  begin_frame(static_cast<Step>(std::min<double>(most_steps, duration + 1)));
  const double whole = is_held() ? 0 : std::floor(owed_steps_ + duration + slack);
  if (!is_held()) owed_steps_ += duration - whole;
  const auto due = static_cast<Step>(std::min<double>(whole, most_steps));
  const auto blend = static_cast<float>(std::max(owed_steps_, 0.0));
  if (!state().puppets.empty())
    carry_out({.kind = WorldCommand::Kind::pass_frame,
               .position = {blend, 0, 0},
               .amount = static_cast<float>(duration),
               .row = due});

  Step taken = 0;
  for (; taken < due && !is_held(); ++taken) {
    // The next step may move the rows that they name.
    spell_out_events();
    if (taken + 1 == due) shown.keep_as_before();
    take_step();
  }
  shown.set_blend(blend);
  if (is_held()) shown.forget();
  return {taken, shown.blend(), static_cast<float>((whole - due) / steps_per_second)};
}

void Session::spell_out_events() {
  if (!std::exchange(has_unspelled_events_, false)) return;
  for (const Event& event : state().events) events_.push_back(spelled_out(*this, event));
}

std::span<const skulk_event> Session::events() {
  spell_out_events();
  return events_;
}

Fault Session::carry_out(WorldCommand call) {
  using enum WorldCommand::Kind;
  call.step = state().step;
  if (recorder_) recorder_->host.note(call);
  if (attached_link() != nullptr) link->note(call);
  connect_hosts();
  const Fault fault = world_.apply(call);
  handles.follow();
  if (call.kind == remove || call.kind == restart_brain) callbacks_.halt_dropped_actions();
  return fault;
}

Result<Session::Edited> Session::take_edit(PackedLevel level, const LiveEdit& edit) {
  if (level.name != level_->name()) return failure("the game is in the level {}", in_quotes(level_->name()));
  if (const auto sound = upgrade_and_validate(level.definitions, pack_->library()); !sound)
    return failure("the level {}", sound.error());
  const auto edited = callbacks_.supplies(level.definitions).and_then([&] {
    return ShippedLevel::create({std::move(level)}, pack_->library());
  });
  auto restored = edited.and_then(
      [&](const auto& next) { return next->take_over(*level_, state(), handles.saved(), seed_, edit); });
  if (!restored) return tl::unexpected(restored.error());

  spell_out_events();
  callbacks_.halt_edited_actions(*restored);
  if (edits_++ == 0) unedited_level_ = level_;
  base_level_ = *edited;
  load(*restored);
  navigation = base_level_->loaded_level()->nav_queries();
  handles.follow_edit(definitions(), restored->handles, restored->agents);
  callbacks_.find_running_actions();
  return Edited{level_ != base_level_, std::move(restored->statuses)};
}

void Session::load(ShippedLevel::Restored& restored) {
  if (counters) counters->collect(definitions());
  shots_.clear();
  level_ = restored.level ? restored.level : base_level_;
  world_.load(level_->loaded_level(), std::move(restored.state));
  shown.forget();
  if (recorder_) start_recording();
}

void Session::set_profiling(bool is_on) {
  counters.reset();
  world_.profile(is_on ? &counters.emplace().profiler : nullptr);
}

Index Session::living(skulk_agent agent) const {
  const Index row = handles.given(agent);
  const Identity& identity = state().identities[row];
  if (identity.alive == 0)
    refuse(SKULK_ERROR_STALE, "{} has died or left; drop its handle",
           in_quotes(name_of(definitions(), identity)));
  return row;
}

Index Session::slot_named(Index agent, const char* key) const {
  return given_row(brain_of(definitions(), state().identities[agent]).keys, &KeyDef::name, key, "key");
}

const Datum& Session::key_of(Index agent, Index slot) {
  return key_ = world_.key_of(agent, slot);
}

std::span<const Datum> Session::keys_of(Index agent) {
  keys_.resize(brain_of(definitions(), state().identities[agent]).keys.size());
  for (Index slot = 0; slot < keys_.size(); ++slot) keys_[slot] = world_.key_of(agent, slot);
  return keys_;
}

std::string_view Session::save() {
  return bytes_ = level_->save(state(), handles.saved(), owed_steps_);
}

void Session::restore(std::string_view bytes) {
  static_assert(static_cast<int>(MigrationNote::Change::moved) == SKULK_MOVED &&
                static_cast<int>(MigrationNote::Subject::effect) == SKULK_SUBJECT_EFFECT);
  ShippedLevel::Restored restored = usable(base_level_->restore(bytes, seed_));
  load(restored);
  owed_steps_ = restored.owed_steps;
  handles.restore(restored.handles);
  callbacks_.find_running_actions();
  events_.clear();
  has_unspelled_events_ = true;
  notes_ = std::move(restored.notes);
  changes_.clear();
  for (const MigrationNote& note : notes_)
    changes_.push_back({static_cast<skulk_change_kind>(note.change), static_cast<skulk_subject>(note.subject),
                        handles.of(note.agent), note.name.c_str()});
  if (link) link->after_restore();
}

void Session::start_recording() {
  recorder_.emplace(callbacks_, state());
}

std::string_view Session::recording() {
  if (!recorder_)
    refuse(SKULK_ERROR_NOT_FOUND, "nothing is being recorded; call skulk_start_recording first");
  return bytes_ = game_recording_format.write(recorder_->up_to(state(), level_->packed(), seed_));
}

}  // namespace skulk::api
