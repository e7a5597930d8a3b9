#include "runtime/api/session.h"

#include "runtime/host/datum_keys.h"

namespace skulk::api {

LoadedPack::LoadedPack(std::string_view bytes) {
  Pack pack = usable(read_pack(bytes, library));
  for (PackedLevel& level : pack.levels) {
    const std::uint64_t content = hash_of(level.definitions);
    levels.push_back({std::move(level.name), usable(Stage::create(std::move(level.definitions), library)),
                      std::move(level.sources), content});
  }
}

Session::Session(std::shared_ptr<const LoadedPack> pack, const skulk_world_def& def)
    : pack_(std::move(pack)),
      level_(pack_->levels[def.level == nullptr
                               ? 0
                               : given_row(pack_->levels, &LoadedLevel::name, def.level, "level")]),
      world_(level_.stage, def.seed),
      navigation(level_.stage->navmeshes.begin(), level_.stage->navmeshes.end()),
      callbacks_(def, world_),
      seed_(def.seed) {
  world_.consult(&callbacks_);
}

void Session::step() {
  if (state().step >= max_steps)
    refuse(SKULK_ERROR_ARGUMENT, "the world has taken its {} steps; create another", max_steps);
  if (recorder_ && state().step % steps_per_second == 0) checks_.push_back({state().step, world_.hash()});
  step_texts_.clear();
  world_.step(callbacks_, callbacks_.sink());
}

Fault Session::carry_out(HostCall call) {
  call.step = state().step;
  if (recorder_) recorder_->note(call);
  return world_.carry_out(call);
}

Index Session::living(skulk_agent agent) const {
  const Identity& identity = state().identities[given_agent(state(), agent)];
  if (identity.alive == 0)
    refuse(SKULK_ERROR_STALE, "{} has died or left; drop its handle",
           in_quotes(name_of(definitions(), identity)));
  return agent.index;
}

Index Session::slot_named(Index agent, const char* key) const {
  return given_row(brain_of(definitions(), state().identities[agent]).keys, &KeyDef::name, key, "key");
}

const char* Session::name_of_agent(Index agent) {
  while (names_.size() <= agent) names_.push_back(name_of(definitions(), state().identities[names_.size()]));
  return names_[agent].c_str();
}

const Datum& Session::key_of(Index agent, Index slot) {
  world_.act(agent, [&](const Turn& turn) { key_ = datum_of(turn, turn.keys[slot]); });
  return key_;
}

std::string_view Session::save() {
  return bytes_ = save_format.write(SavedState{level_.content, state()});
}

void Session::restore(std::string_view bytes) {
  SavedState saved = usable(save_format.read<SavedState>(bytes));
  if (saved.content != level_.content)
    refuse(SKULK_ERROR_DATA,
           "the state is of another level than {}, or of another version of it; load the pack and the level "
           "that it was saved from",
           in_quotes(level_.name));
  world_.load(level_.stage, std::move(saved.state));
  names_.clear();
  if (recorder_) start_recording();
}

void Session::start_recording() {
  recording_start_ = state();
  checks_.clear();
  world_.consult(&recorder_.emplace(callbacks_));
}

std::string_view Session::recording() {
  if (!recorder_)
    refuse(SKULK_ERROR_NOT_FOUND, "nothing is being recorded; call skulk_start_recording first");
  GameRecording recording{
      {level_.name, definitions(), level_.sources}, seed_, recording_start_, recorder_->log(), checks_};
  recording.checks.push_back({state().step, world_.hash()});
  return bytes_ = game_recording_format.write(recording);
}

void Session::stop_recording() {
  world_.consult(&callbacks_);
  recorder_.reset();
  recording_start_ = {};
}

}  // namespace skulk::api
