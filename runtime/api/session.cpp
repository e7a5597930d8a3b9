#include "runtime/api/session.h"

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
      packed_level_(pack_->level(def.level)),
      level_(packed_level_),
      world_(level_->loaded_level(), def.seed),
      handles(world_.state()),
      navigation(level_->loaded_level()->nav_queries()),
      callbacks_(def, world_, handles),
      seed_(def.seed) {
  world_.consult(&callbacks_);
}

void Session::step() {
  if (state().step >= max_steps)
    refuse(SKULK_ERROR_ARGUMENT, "the world has taken its {} steps; create another", max_steps);
  if (recorder_) recorder_->before_step(state());
  step_texts_.clear();
  world_.step(callbacks_, callbacks_.sink());
  if (recorder_) recorder_->after_step(state());
  handles.follow();
}

Fault Session::carry_out(WorldCommand call) {
  call.step = state().step;
  if (recorder_) recorder_->host.note(call);
  const Fault fault = world_.apply(call);
  handles.follow();
  return fault;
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

std::string_view Session::save() {
  return bytes_ = level_->save(state(), handles.saved());
}

void Session::restore(std::string_view bytes) {
  static_assert(static_cast<int>(MigrationNote::Change::moved) == SKULK_MOVED &&
                static_cast<int>(MigrationNote::Subject::effect) == SKULK_SUBJECT_EFFECT);
  ShippedLevel::Restored restored = usable(packed_level_->restore(bytes, seed_));
  level_ = restored.level ? restored.level : packed_level_;
  world_.load(level_->loaded_level(), std::move(restored.state));
  handles.restore(restored.handles);
  notes_ = std::move(restored.notes);
  changes_.clear();
  for (const MigrationNote& note : notes_)
    changes_.push_back({static_cast<skulk_change_kind>(note.change), static_cast<skulk_subject>(note.subject),
                        handles.of(note.agent), note.name.c_str()});
  if (recorder_) start_recording();
}

void Session::start_recording() {
  world_.consult(&recorder_.emplace(callbacks_, state()).host);
}

std::string_view Session::recording() {
  if (!recorder_)
    refuse(SKULK_ERROR_NOT_FOUND, "nothing is being recorded; call skulk_start_recording first");
  return bytes_ = game_recording_format.write(recorder_->up_to(state(), level_->packed(), seed_));
}

void Session::stop_recording() {
  world_.consult(&callbacks_);
  recorder_.reset();
}

}  // namespace skulk::api
