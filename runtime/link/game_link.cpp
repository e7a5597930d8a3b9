#include "runtime/link/game_link.h"

#include "core/base/text.h"
#include "runtime/pack/build_id.h"

namespace skulk::livelink {
namespace {

constexpr double seconds_between_exchanges = 0.03;
constexpr Step steps_between_exchanges = 3;
constexpr double seconds_between_admissions = 0.05;
constexpr double seconds_between_edits = 0.05;
constexpr std::size_t most_callers = 8;
constexpr std::size_t most_messages_at_once = 16;
/// An editor that is further behind than this, and a level, is dropped. It can attach again.
constexpr std::size_t most_backlog_bytes = 64 * mebibyte;

/// It takes as long wherever they differ, so that timing gives nothing away.
bool is_same_secret(std::string_view given, std::string_view own) {
  std::size_t difference = given.size() ^ own.size();
  for (std::size_t index = 0; index < given.size(); ++index)
    difference |=
        static_cast<unsigned char>(given[index]) ^ static_cast<unsigned char>(own[index % own.size()]);
  return difference == 0;
}

/// The player's controls and the bodies that the game moves stay the game's.
bool may_come_from_editor(WorldCommand::Kind kind) {
  using enum WorldCommand::Kind;
  constexpr std::array kinds{noise,     teleport,      signal,       change,         spawn,
                             broadcast, queue_event,   set_key,      remove,         release_wave,
                             force,     set_attribute, affect,       set_effect,     restart_brain,
                             sleep,     wake,          put_obstacle, remove_obstacle};
  return std::ranges::count(kinds, kind) > 0;
}

}  // namespace

GameLink::GameLink(LinkedGame& game, Settings settings, std::unique_ptr<Listener> listener,
                   std::unique_ptr<PostedAdvert> advert)
    : game_(game),
      name_(std::move(settings.name)),
      allows_(settings.allows),
      status_{settings.port, std::move(settings.secret)},
      listener_(std::move(listener)),
      advert_(std::move(advert)) {}

void GameLink::exchange_if_due() {
  const bool is_urgent = editor_ && (status_.is_holding ||
                                     editor_->next.until - editor_->told_until >= steps_between_exchanges ||
                                     editor_->channel.is_receiving() || editor_->channel.unsent_bytes() > 0);
  if (is_urgent || wall_clock() - now_ >= seconds_between_exchanges) exchange();
}

void GameLink::exchange() {
  now_ = wall_clock();
  if (!editor_ || now_ - admitted_at_ >= seconds_between_admissions) admit_callers();
  if (editor_) {
    hear_editor();
    send_batch();
    ChannelToEditor& channel = editor_->channel;
    channel.flush();
    if (!channel.is_open() || now_ - channel.last_heard().value_or(now_) > patience_seconds ||
        channel.unsent_bytes() > editor_->most_unsent_bytes)
      editor_.reset();
  }
  update_status();
}

void GameLink::finish() {
  if (!editor_) return;
  send_batch();
  editor_->channel.flush();
}

void GameLink::admit_callers() {
  admitted_at_ = now_;
  for (std::size_t count = 0; count < most_callers; ++count) {
    std::unique_ptr<Stream> stream = listener_->accept();
    if (!stream) break;
    if (callers_.size() == most_callers) callers_.pop_front();
    callers_.push_back({ChannelToEditor(std::move(stream))});
  }
  callers_.remove_if([this](Caller& caller) { return !keeps_waiting(caller); });
}

bool GameLink::keeps_waiting(Caller& caller) {
  const std::optional<ToGame> message = caller.channel.receive(1);
  if (!message) {
    if (!caller.first_heard) caller.first_heard = caller.channel.last_heard();
    return caller.channel.is_open() && now_ - caller.first_heard.value_or(now_) < patience_seconds;
  }
  const auto turn_away = [](ChannelToEditor& channel, std::string why) {
    channel.post(Refusal{Refusal::Subject::hello, std::move(why)});
    channel.flush();
  };
  const auto& hello = std::get<Hello>(*message);
  if (!is_same_secret(hello.secret, status_.secret)) {
    turn_away(caller.channel, "the secret is wrong; take it from the game's skulk_get_link");
  } else if (hello.sources != build_id()) {
    turn_away(caller.channel, "the game links another version of Skulk; build it with this one");
  } else {
    if (editor_) turn_away(editor_->channel, "another editor has attached to the game");
    editor_.emplace(std::move(caller.channel), no_host_);
    follow_level();
    send_start(Start::Cause::hello, true);
  }
  return false;
}

void GameLink::hear_editor() {
  // What is left waits in the stream, which slows the sender down.
  for (std::size_t count = 0; count < most_messages_at_once && now_ >= editor_->next_edit_at; ++count) {
    std::optional<ToGame> message = editor_->channel.receive();
    if (!message) return;
    std::visit([this](auto& each) { take(each); }, *message);
  }
}

void GameLink::take(const RunUntil& order) {
  if (allows_.pausing == 0) return;
  editor_->runs_until = order.step;
  if (order.seen == editor_->next.until) editor_->is_at_breakpoint = false;
}

void GameLink::take(SetBreakpoints& order) {
  if (allows_.pausing == 0 || order.revision != revision_) return;
  std::ranges::sort(order.all);
  editor_->breakpoints = std::move(order.all);
}

void GameLink::take(Command& order) {
  const auto refuse = [&](std::string_view why) {
    editor_->channel.post(Refusal{Refusal::Subject::command, std::string(why)});
  };
  if (allows_.commands == 0) return refuse("the game allows no commands");
  if (!may_come_from_editor(order.command.kind)) return refuse("only the game itself can do that");
  if (order.revision != revision_) return refuse("the level has changed since; try again");
  switch (game_.carry_out(std::move(order.command))) {
    case Fault::none: return;
    case Fault::unknown_name: return refuse("what it names is no longer there");
    case Fault::too_many_events: return refuse("24 events are waiting in the chart; step the game first");
    default: return refuse("the key cannot take that value");
  }
}

void GameLink::take(Edit& edit) {
  Result<LinkedGame::Edited> edited = failure("the game allows no edits");
  if (allows_.edits != 0 && edit.revision != revision_) edited = failure("the level has changed since");
  if (allows_.edits != 0 && edit.revision == revision_) {
    LiveEdit live{{}, std::move(edit.parts_before), std::move(edit.parts_after)};
    for (Edit::Rename& rename : edit.renames)
      live.renames.emplace(std::move(rename.from), std::move(rename.to));
    edited = game_.take_edit(std::move(edit.level), live);
  }
  editor_->next_edit_at = wall_clock() + seconds_between_edits;
  if (!edited) {
    constexpr std::size_t longest_reason = 1000;
    return editor_->channel.post(Refusal{Refusal::Subject::edit, edited.error().substr(0, longest_reason)});
  }
  send_batch();
  follow_level();
  send_start(Start::Cause::edit, edited->has_added_texts, std::move(edited->statuses));
}

void GameLink::after_restore() {
  if (!editor_) return;
  send_batch();
  editor_->is_at_breakpoint = false;
  if (status_.is_holding || editor_->runs_until != never) editor_->runs_until = 0;
  send_start(Start::Cause::restore, follow_level());
  update_status();
}

bool GameLink::follow_level() {
  const std::shared_ptr<const LoadedLevel>& level = game_.level().loaded_level();
  if (level_.lock() == level) return false;
  level_ = level;
  ++revision_;
  editor_->breakpoints.clear();
  return true;
}

void GameLink::send_start(Start::Cause cause, bool encloses_level, IndexMap statuses) {
  Start start{
      cause, name_, allows_, game_.seed(), revision_, {}, game_.world().state(), std::move(statuses.indices)};
  if (encloses_level) start.level.push_back(game_.level().packed());
  editor_->channel.post(start);
  editor_->most_unsent_bytes =
      std::max(editor_->most_unsent_bytes, most_backlog_bytes + archive::size_in_bytes(start));
  editor_->told_until = editor_->next.until = start.state.step;
  editor_->told_hold = Hold::none;
}

void GameLink::send_batch() {
  update_status();
  Batch& batch = editor_->next;
  batch.log = editor_->recorder.take();
  if (batch.log.calls.empty() && batch.until == editor_->told_until && batch.hold == editor_->told_hold &&
      now_ - editor_->told_at < heartbeat_seconds)
    return;
  editor_->channel.post(batch);
  batch.checks.clear();
  editor_->told_until = batch.until;
  editor_->told_hold = batch.hold;
  editor_->told_at = now_;
}

void GameLink::update_status() {
  status_.is_attached = editor_.has_value();
  if (editor_)
    editor_->next.hold = editor_->is_at_breakpoint                    ? Hold::breakpoint
                         : editor_->next.until >= editor_->runs_until ? Hold::paused
                                                                      : Hold::none;
  status_.is_holding = editor_ && editor_->next.hold != Hold::none;
}

Host& GameLink::listen_in(Host& game) {
  editor_->recorder.pass_to(game);
  return editor_->recorder;
}

void GameLink::note(const WorldCommand& command) {
  editor_->recorder.note(command);
}

void GameLink::before_step() {
  const State& state = game_.world().state();
  if (state.step % steps_per_second == 0)
    editor_->next.checks.push_back({state.step, hash_bytes(archive::write_over(checked_, state))});
}

void GameLink::on_step(const State& state, std::span<const BrainReport> reports) {
  editor_->next.until = state.step;
  editor_->is_at_breakpoint = std::ranges::any_of(reports, [&](const BrainReport& report) {
    return report.began && report.agent != no_index &&
           std::ranges::binary_search(editor_->breakpoints,
                                      Breakpoint{state.identities[report.agent].archetype, report.part});
  });
  update_status();
}

}  // namespace skulk::livelink
