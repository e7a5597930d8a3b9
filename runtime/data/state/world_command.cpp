#include "runtime/data/state/world_command.h"

namespace skulk {

namespace {

/// The first recordings had two structs for commands, a game's and the editor's. This has the fields of both.
struct NestedCommand {
  enum class Kind : std::uint8_t {
    input,
    sound,
    broadcast,
    event,
    set_key,
    change,
    remove,
    teleport,
    place,
    let_go,
    release_wave,
    send_event,
    force
  };

  Kind kind = Kind::input;
  WorldCommand input;
  Step step = 0;
  // A game's.
  Index agent = no_index;
  Index row = no_index;
  Datum datum;
  // The editor's.
  std::string value;
  Index node = no_index;
  Status result = Status::idle;
  SKULK_FIELDS(kind, input, step, agent, row, datum, value, node, result)
};

void read_nested_command(const FormerShape::Read& read, void* value) {
  NestedCommand old;
  read(type_info<NestedCommand>(), &old);
  using enum WorldCommand::Kind;
  const std::array kinds{
      old.input.kind, noise,        broadcast, queue_event, old.input.subject.empty() ? set_key : type_key,
      change,         remove,       teleport,  puppet,      let_go,
      release_wave,   handle_event, force};
  const auto kind = static_cast<std::size_t>(old.kind);
  WorldCommand& command = *static_cast<WorldCommand*>(value) = old.input.at(old.step);
  // A forged file may have stored the kind as a plain number.
  command.kind = kinds.at(kind < kinds.size() ? kind : 0);
  command.agent = old.agent;
  command.row = old.node != no_index ? old.node : old.row;
  command.datum = command.kind == type_key ? Datum{.kind = ValueKind::text, .text = old.value} : old.datum;
  command.result = old.result;
}

}  // namespace

const FormerShape WorldCommand::former_shape{"input", read_nested_command};

WorldCommand WorldCommand::at(Step when) const {
  WorldCommand timed = *this;
  timed.step = when;
  return timed;
}

}  // namespace skulk
