#include "editors/analysis/attach/game_connection.h"

#include "runtime/pack/build_id.h"
#include "runtime/systems/context/profiler.h"

namespace skulk {

GameConnection::GameConnection(std::unique_ptr<livelink::Stream> stream, std::string secret)
    : channel_(std::in_place, std::move(stream)), heard_at_(wall_clock()), spoke_at_(heard_at_) {
  send(livelink::Hello{std::move(secret), std::string(build_id())});
}

void GameConnection::exchange() {
  constexpr double longest_seconds = 0.01;
  /// About five minutes of a game, which pile up only while a designer looks at an earlier run.
  constexpr std::size_t most_waiting = 10'000;
  const double began = wall_clock();
  while (channel_ && wall_clock() - began < longest_seconds) {
    std::optional<livelink::ToEditor> message = channel_->receive();
    if (!message) break;
    if (const auto* refusal = std::get_if<livelink::Refusal>(&*message);
        refusal != nullptr && refusal->subject == livelink::Refusal::Subject::hello) {
      dismissal_ = refusal->why.empty() ? "the game gave no reason" : refusal->why;
      return close();
    }
    arrived.push_back(std::move(*message));
  }
  if (!channel_) return;
  heard_at_ = channel_->last_heard().value_or(heard_at_);
  if (began - spoke_at_ >= livelink::heartbeat_seconds) {
    channel_->post(livelink::Heartbeat());
    spoke_at_ = began;
  }
  channel_->flush();
  if (!channel_->is_open() || arrived.size() > most_waiting) close();
}

double GameConnection::silent_seconds() const {
  return wall_clock() - heard_at_;
}

}  // namespace skulk
