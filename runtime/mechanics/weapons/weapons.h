#pragma once

#include "runtime/data/state/mechanic_table.h"
#include "runtime/systems/level/mechanic.h"

namespace skulk {

// Guns, bows and grenades. A node pulls the trigger, and the commit of each step fires, flies and hits.

inline constexpr Index endless_rounds = no_index;

struct WeaponDef {
  Ref<InternedName> id;
  WeaponKind kind = WeaponKind::instant;
  float damage = 0;
  OptionalRef<AttributeDef> attribute;
  OptionalRef<EffectDef> effect;
  float range = 0;
  float speed = 0;
  float spread = 0;  ///< Half-angle, in degrees.
  std::uint8_t pellets = 1;
  Index burst = 1;
  Step interval = 0;
  Step cooldown = 0;
  Index magazine = 0;  ///< Zero if it never runs out.
  Index spare = endless_rounds;
  Step reload = 0;
  float blast = 0;
  Step fuse = 0;
  float noise = 0;
  float near_miss = 0;
  std::uint8_t hurts_friends = 1;
  Colour colour{};
  OptionalRef<InternedName> sound;
  SKULK_FIELDS(id, kind, damage, attribute, effect, range, speed, spread, pellets, burst, interval, cooldown,
               magazine, spare, reload, blast, fuse, noise, near_miss, hurts_friends, colour, sound)
};
inline constexpr MechanicTable<WeaponDef, Definitions> weapons{"weapons"};

/// One agent's copy of one weapon. It gets a row when the agent first uses it.
struct HeldWeapon {
  Ref<Identity> agent;
  Ref<InternedName> weapon;
  Index loaded = 0;
  Index spare = 0;
  Index fired = 0;        ///< Rounds, in all.
  Index burst_left = 0;   ///< Rounds that are still to come.
  Step ready = 0;         ///< When its next round may be fired.
  Step reloaded = never;  ///< When the reload that is under way ends.
  std::uint8_t is_burst_new = 0;
  OptionalRef<Identity> target;  ///< The burst follows it.
  Vec3 aim{};                    ///< Where the burst goes without one.
  SKULK_FIELDS(agent, weapon, loaded, spare, fired, burst_left, ready, reloaded, is_burst_new, target, aim)
};
/// Sorted by agent, and then by weapon.
inline constexpr MechanicTable<HeldWeapon> held_weapons{"held_weapons"};

struct Projectile {
  Ref<InternedName> weapon;
  OptionalRef<Identity> shooter;
  Vec3 origin{};
  Vec3 position{};
  Vec3 velocity{};  ///< Zero once it lies on the ground.
  Step ends = 0;    ///< When it has flown its range, or its fuse runs out.
  SKULK_FIELDS(weapon, shooter, origin, position, velocity, ends)
};
inline constexpr MechanicTable<Projectile> projectiles{"projectiles"};

/// A moment of a shot, kept briefly for drawing and for the game.
struct ShotMark {
  enum class Kind : std::uint8_t {
    fired,   ///< `to` is where an instant shot ended, or the point that any other was aimed at.
    impact,  ///< It hit `victim`, or else a solid, at `to`.
    blast
  };
  Kind kind = Kind::fired;
  Ref<InternedName> weapon;
  OptionalRef<Identity> shooter;
  OptionalRef<Identity> victim;
  Vec3 from{};
  Vec3 to{};
  Vec3 velocity{};  ///< At launch. Zero for an instant shot.
  Step step = 0;
  SKULK_FIELDS(kind, weapon, shooter, victim, from, to, velocity, step)
};
/// Oldest first.
inline constexpr MechanicTable<ShotMark> shot_marks{"shot_marks"};

/// A weapon whose hits the game deals out. Skulk still flies its shots, for noises and near misses.
struct HostedWeapon {
  Ref<InternedName> weapon;
  SKULK_FIELDS(weapon)
};
inline constexpr MechanicTable<HostedWeapon> hosted_weapons{"hosted_weapons"};
/// The commands that add a weapon to that table, and take it out.
inline constexpr std::string_view game_resolves_hits = "game resolves hits";
inline constexpr std::string_view skulk_resolves_hits = "skulk resolves hits";

inline constexpr std::string_view shot_stimulus = "noise.shot";
inline constexpr std::string_view blast_stimulus = "noise.blast";
inline constexpr std::string_view near_miss_stimulus = "near_miss";
inline constexpr std::string_view grenade_stimulus = "grenade";
inline constexpr std::array weapon_stimuli{shot_stimulus, blast_stimulus, near_miss_stimulus,
                                           grenade_stimulus};

/// Null if the level has no such weapon, as after an edit that removed it.
const WeaponDef* weapon_called(const Definitions& level, Index id);
/// The agent's row, or a fresh one with a full magazine.
HeldWeapon held_by(const State& state, Index agent, const WeaponDef& weapon);
/// Adds or replaces the row.
void put_held(State& state, const HeldWeapon& held);

Mechanic weapons_mechanic();

}  // namespace skulk
