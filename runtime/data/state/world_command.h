#pragma once

#include <string>

#include "core/storage/type_info.h"
#include "runtime/data/base/status.h"
#include "runtime/data/state/datum.h"
#include "runtime/data/state/obstacles.h"

namespace skulk {

/// A change made to a world between two steps by the player, a designer, a playtest or a game. The same
/// commands at the same steps give the same run. A command that names something missing does nothing.
struct WorldCommand {
  enum class Kind : std::uint8_t {
    // Player input. All but `release` and `leave` put the player under manual control.
    move,   ///< position: the direction.
    steer,  ///< position: the direction as the camera sees it, with X to the right and Z ahead.
    look,   ///< position: an orbit's yaw and pitch.
    walk,   ///< position: a goal, to which the player finds the way.
    aim,    ///< position.
    press,  ///< name: the input.
    release,
    leave,  ///< Ends manual control.
    // A playtest can give these too.
    noise,     ///< name: a stimulus; position; amount: its range; subject: its source, if any.
    teleport,  ///< subject: an agent, or else the player; position; amount: its yaw.
    signal,    ///< subject: an object; name: the command.
    change,  ///< subject: an agent, or else the player; name: an attribute, or else the first; amount; datum:
             ///< who causes it.
    spawn,   ///< name: an archetype; position; amount: its yaw.
    // For a game or a debugger. The subject is an agent.
    broadcast,     ///< As a noise, but walls do not muffle it.
    queue_event,   ///< name: an event, which the agent's chart takes at the next step.
    handle_event,  ///< As queue_event, but handled at once.
    set_key,       ///< row: the key's slot; datum.
    type_key,      ///< name: a key; row: its likely slot; datum: its value as typed. The editor makes it a
                   ///< set_key.
    remove,
    puppet,         ///< position; amount: its yaw. The game moves the agent from now on.
    let_go,         ///< Undoes `puppet`: for every agent if there is no subject.
    release_wave,   ///< subject: a spawner, whose next wave begins whatever it waits for.
    force,          ///< row: a node; result: what it gives in place of running, or idle to let it run again.
    set_attribute,  ///< row: an attribute; amount. Nobody is hurt by it.
    affect,         ///< row: an effect, which is applied as by a script; datum: who causes it.
    set_effect,     ///< row: an effect; amount: the seconds that are left of it, or zero to end it.
    restart_brain,
    sleep,
    wake,

    // These name no agent.
    /// amount: the steps that a frame of the game lasted, whole or not; row: those taken for it; position.x:
    /// the part of a step that is left over.
    pass_frame,
    put_obstacle,     ///< name: its id; position; amount: its yaw; datum: its size, and its muffling.
    remove_obstacle,  ///< name.
    tell_mechanics,   ///< subject: a text of the level; name: a command, which the mechanics take at once.
  };

  Kind kind = Kind::move;
  std::string subject;
  std::string name;
  Vec3 position{};
  float amount = 0;
  // A game identifies things by index, which needs no search. Names are slower, but survive edits.
  Index agent = no_index;  ///< A Lifespan::serial, in place of `subject`.
  Index row = no_index;    ///< A text or an attribute, in place of `name`; or as its kind says.
  Datum datum;
  Status result = Status::idle;
  Step step = 0;  ///< In a recording or a plan: after how many steps it is given.
  SKULK_FIELDS(kind, subject, name, position, amount, agent, row, datum, result, step)
  static const FormerShape former_shape;

  static WorldCommand putting(const Obstacle& obstacle) {
    return {.kind = Kind::put_obstacle,
            .name = obstacle.id,
            .position = obstacle.box.position,
            .amount = obstacle.box.yaw,
            .datum = {.number = obstacle.muffling, .vector = obstacle.box.size}};
  }
  /// Of a `put_obstacle`.
  [[nodiscard]] Obstacle obstacle() const {
    return {name, {position, amount, datum.vector}, static_cast<float>(datum.number)};
  }

  [[nodiscard]] bool is_control() const { return kind <= Kind::leave; }
  [[nodiscard]] bool suits_playtests() const { return kind <= Kind::spawn || kind >= Kind::put_obstacle; }
  [[nodiscard]] WorldCommand at(Step when) const;
};
SKULK_ENUM_FORMERLY(WorldCommand::Kind, {"teleport", "place"})

/// Object commands and noise names that a WorldCommand may use even if the level never mentions them.
inline constexpr std::array<std::string_view, 12> input_words{
    "noise", "on", "off", "open", "close", "toggle", "lock", "unlock", "start", "release", "stop", "reverse"};

}  // namespace skulk
