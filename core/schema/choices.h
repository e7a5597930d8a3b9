#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace skulk {

// Enums and limits shared by the project's files and the runtime's definitions.

enum class RouteMode : std::uint8_t { loop, ping_pong, once };

/// The built-in route point action, which needs no handling in the behaviour tree.
inline constexpr std::string_view look_around_action = "look-around";
/// How long an agent looks around at a route point whose wait is zero.
inline constexpr float usual_look_seconds = 3;

enum class WaveCue : std::uint8_t { seconds, cleared, manual };

inline constexpr std::uint32_t max_wave_count = 10'000;
/// The limit on a level's placed agents plus one round of every spawner's waves.
inline constexpr std::uint32_t max_level_agents = 250'000;

/// What a blackboard key may hold. A place is an object's id, an agent or a vector.
enum class KeyType : std::uint8_t { any, flag, whole, number, text, vector, place, list };

/// The curve of an animation cross-fade. An inertial fade switches at once, then decays the pose difference.
enum class FadeCurve : std::uint8_t { smooth, linear, ease_in, ease_out, inertial };

/// What sets an animation's parameter in Play.
enum class ParameterSource : std::uint8_t {
  speed,
  forward,
  sideways,
  turn,
  airborne,
  crouched,
  key,
  state,
  aim_yaw,
  aim_pitch
};

inline constexpr std::size_t max_layers = 4;  ///< Animation layers, including the base layer.
inline constexpr std::size_t max_parameters = 12;
inline constexpr std::size_t max_notifies = 64;  ///< Per clip or blend.
inline constexpr std::size_t max_blend_samples = 32;

inline constexpr std::size_t max_attributes = 8;
inline constexpr std::size_t max_tags = 64;
inline constexpr std::size_t max_inputs = 32;
inline constexpr std::size_t max_query_points = 512;

inline constexpr std::string_view tag_separators = "+, \t";

/// The tag that every player has.
inline constexpr std::string_view player_word = "player";

/// Placeholder in a speech line, replaced by the name of the nearest landmark.
inline constexpr std::string_view landmark_slot = "{landmark}";

/// Whom a zone hides from sight.
enum class Hiding : std::uint8_t { nobody, everybody, crouching };

enum class PropKind : std::uint8_t { door, light, loot, obstacle, usable, link };

/// The events that an object sends to its wires and to the level's chart.
enum class SignalKind : std::uint8_t {
  enter,
  leave,
  start,
  wave,
  done,
  on,
  off,
  open,
  close,
  take,
  use,
  die
};
inline constexpr std::array<std::string_view, 12> signal_names{
    "enter", "leave", "start", "wave", "done", "on", "off", "open", "close", "take", "use", "die"};

/// A sequence's commands. The order must match the `children` of SequenceType.
enum class CommandKind : std::uint8_t { spawn, signal, move, cut, shake, line, clip, sound };
enum class CameraKind : std::uint8_t { orbit, side, fixed, top_down, rail, first_person };
enum class RailDriver : std::uint8_t { time, player };

enum class QueryPick : std::uint8_t { best, good, any };

/// What a query's step measures from: its context. `squad` and `enemies` may be several places, or none.
enum class QueryOrigin : std::uint8_t { self, target, home, squad, enemies, expression };

enum class WeaponKind : std::uint8_t { instant, projectile, lobbed };

enum class QueryStance : std::uint8_t { standing, crouched, current };

enum class QueryMeasure : std::uint8_t { distance, path, light, ahead, cover, company, height, script };

}  // namespace skulk
