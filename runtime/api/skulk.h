// Skulk's runtime, for games. C99 or later, and C++.
//
// Space    Metres and degrees; Y up, right-handed. A yaw of 0 faces +Z, and 90 faces +X.
// Time     A step is a sixtieth of a second. The same version, pack, seed, calls and answers give the same
//          run, on every machine.
// Errors   A function that gives anything but SKULK_OK has changed nothing, unless it gives
//          SKULK_ERROR_BROKEN. No exception leaves the library.
// Threads  Worlds share nothing that changes, so each may be used on a thread of its own. One world takes one
//          call at a time. Its callbacks may make none, but for the questions that skulk_node lists.
// Texts    UTF-8. The library copies those that it is given. Those that it gives belong to it, and last until
//          their world is restored or destroyed, unless their function says otherwise.
// Lists    A function with `capacity` and `count` writes up to `capacity` items, and sets `count` to how many
//          there are. With a capacity of 0, the array may be NULL.
#ifndef SKULK_H
#define SKULK_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#if defined(__GNUC__) && !defined(_WIN32)
#define SKULK_API __attribute__((visibility("default")))
#else
#define SKULK_API  // skulk.dll lists its exports itself, so that one header suits it and the static library.
#endif

#ifdef __cplusplus
extern "C" {
#endif

// ---- Results

typedef int32_t skulk_result;
enum {
  SKULK_OK = 0,
  SKULK_ERROR_ARGUMENT = 1,   ///< NULL, not a finite number, out of range, or of the wrong type.
  SKULK_ERROR_STALE = 2,      ///< The handle names nothing, or no longer does.
  SKULK_ERROR_NOT_FOUND = 3,  ///< The level has no such name, ground or path.
  SKULK_ERROR_DATA = 4,       ///< The file or the bytes cannot be used.
  SKULK_ERROR_BUSY = 5,       ///< The world is in another call.
  SKULK_ERROR_BROKEN = 6,     ///< Memory ran out, or a callback failed. The world can only be destroyed.
  SKULK_ERROR_FULL = 7,  ///< Too many signals or events are waiting, or the world has too many obstacles.
  SKULK_ERROR_UNAVAILABLE = 8  ///< This build or this machine cannot do it, as when a port is taken.
};

/// The message of this thread's last failed call, with advice on a fix. The text lasts until another call
/// fails.
SKULK_API const char* skulk_last_error(void);

/// The library's version, such as "1.2.0".
SKULK_API const char* skulk_version(void);

// ---- Handles and values. A handle of all zeros names nothing.

enum { SKULK_STEPS_PER_SECOND = 60 };

/// Owns packs and worlds, and knows which of their handles are stale.
typedef struct skulk_runtime skulk_runtime;

typedef struct skulk_pack {
  skulk_runtime* runtime;
  uint32_t slot, generation;
} skulk_pack;

typedef struct skulk_world {
  skulk_runtime* runtime;
  uint32_t slot, generation;
} skulk_world;

/// A handle to an agent or the player. It may be saved with a state, and still names its agent after a patch.
/// It never names anybody else: if a restore leaves its agent out, it is stale.
///
/// An agent that has died or left can be read, but not acted on. An agent that the level places can always be
/// read. A spawned agent can be read for at least 60 more steps, and while skulk_list_agents, an event or a
/// key still names it.
typedef struct skulk_agent {
  /// Counts up from 0, and can key the game's own tables. A world never gives one twice, but a save from
  /// another world brings its own: build those tables anew after skulk_restore.
  uint32_t index;
  uint32_t stamp;  ///< Zero for nobody.
} skulk_agent;

typedef struct skulk_vec3 {
  float x, y, z;
} skulk_vec3;

/// Column by column, as in glTF: the position is m[12], m[13], m[14].
typedef struct skulk_mat4 {
  float m[16];
} skulk_mat4;

typedef int32_t skulk_value_kind;
enum {
  SKULK_VALUE_UNSET = 0,
  SKULK_VALUE_NUMBER = 1,
  SKULK_VALUE_TEXT = 2,
  SKULK_VALUE_VECTOR = 3,
  SKULK_VALUE_AGENT = 4
};

/// What a blackboard key or a port holds. A flag is the number 0 or 1.
typedef struct skulk_value {
  skulk_value_kind kind;
  skulk_vec3 vector;  ///< When read, also the position of the agent or object that the value names.
  double number;
  const char* text;
  skulk_agent agent;  ///< When read, also the agent that the text names.
} skulk_value;

// ---- Memory

/// Both functions are called from any thread that calls the library.
typedef struct skulk_allocator {
  /// `alignment` is a power of two. NULL means that memory ran out.
  void* (*allocate)(size_t size, size_t alignment, void* user);
  void (*release)(void* memory, void* user);
  void* user;
} skulk_allocator;

/// Makes the shared library take its memory from `allocator`, and likewise the process's Detour and Bullet.
/// Call it once, before anything else of those libraries, and keep it working until the process ends. The
/// static library refuses: it uses the program's own operator new.
SKULK_API skulk_result skulk_set_allocator(const skulk_allocator* allocator);

// ---- Packs

SKULK_API skulk_result skulk_create_runtime(skulk_runtime** runtime);

/// Destroys the runtime with its packs and worlds. None of their handles may be used again. NULL is allowed.
SKULK_API void skulk_destroy_runtime(skulk_runtime* runtime);

/// Reads what `skulk pack` wrote in this version or an earlier one, and checks all of it for damage. The
/// bytes are not needed afterwards.
SKULK_API skulk_result skulk_load_pack(skulk_runtime* runtime, const void* bytes, size_t size,
                                       skulk_pack* pack);
SKULK_API skulk_result skulk_load_pack_file(skulk_runtime* runtime, const char* path, skulk_pack* pack);

/// Worlds made from the pack keep running. The pack's memory is freed with the last of them.
SKULK_API skulk_result skulk_unload_pack(skulk_pack pack);

/// The start level comes first. The names last until the pack is unloaded.
SKULK_API skulk_result skulk_list_levels(skulk_pack pack, const char** names, uint32_t capacity,
                                         uint32_t* count);

// ---- What the game supplies. Nodes and sight are called during skulk_step, from the parallel-for's threads.

typedef int32_t skulk_status;
enum { SKULK_RUNNING = 1, SKULK_SUCCESS = 2, SKULK_FAILURE = 3 };

typedef int32_t skulk_phase;
enum {
  SKULK_START = 0,
  SKULK_RESUME = 1,  ///< The node is still running. Sent at each think: ten times a second, or sooner.
  /// The node stops early: the tree aborted it, an edit removed it, or its agent died, left, faulted or was
  /// restarted.
  SKULK_HALT = 2
};

/// The arguments of one call to a game node. The pointer is valid only during the call.
typedef struct skulk_call {
  skulk_phase phase;
  uint32_t step;
  skulk_agent agent;
  skulk_vec3 position;
  float yaw;
  /// The node's own storage: zeroed at SKULK_START, kept while the node runs, and saved with the state.
  uint32_t memory[4];
} skulk_call;

/// The id of the node that is being called, for a function that serves several. It lasts for the call.
SKULK_API const char* skulk_node_id(const skulk_call* call);

/// An action or a condition that a TreeNodesModel declares. A condition that gives SKULK_RUNNING fails.
///
/// In a world with one worker, `run` may ask about the game, agents, bodies, archetypes, attributes, effects,
/// keys, objects, poses and the navmesh. Any other call on its world gives SKULK_ERROR_BUSY.
typedef struct skulk_node {
  const char* id;
  skulk_status (*run)(skulk_call* call, void* user);
} skulk_node;

/// Reads a port: its literal value, or the value of the key that it names. A text lasts for the call.
SKULK_API skulk_result skulk_read_port(const skulk_call* call, const char* port, skulk_value* value);

/// Sets the key that an output port names, if it names one, once the call returns.
SKULK_API skulk_result skulk_write_port(skulk_call* call, const char* port, const skulk_value* value);

typedef int32_t skulk_sight;
enum {
  SKULK_SIGHT_ASK_LEVEL = 0,  ///< The level's own solids and doors decide.
  SKULK_SIGHT_CLEAR = 1,
  SKULK_SIGHT_BLOCKED = 2
};

/// Processes the items in [begin, end). Calls that overlap in time must differ in `worker`.
typedef void (*skulk_task)(uint32_t begin, uint32_t end, uint32_t worker, void* context);

typedef int32_t skulk_log_level;
enum { SKULK_LOG_INFO = 0, SKULK_LOG_ERROR = 1 };

/// Start from skulk_default_world_def. Each callback may be NULL.
typedef struct skulk_world_def {
  uint32_t size;      ///< sizeof(skulk_world_def), so that later versions can add fields.
  uint32_t workers;   ///< The number of threads that parallel_for uses, from 1 to 1024.
  const char* level;  ///< NULL for the start level.
  uint64_t seed;
  void* user;  ///< Handed to every callback.

  const skulk_node* nodes;
  uint32_t node_count;
  /// If true, a game node that is missing from `nodes` returns the `stand_in` result from its TreeNodesModel,
  /// as in the editor. If false, a missing node is an error.
  bool allows_stand_ins;

  /// Line-of-sight test between two points.
  skulk_sight (*sight)(skulk_vec3 from, skulk_vec3 to, void* user);

  /// Runs `task` on each item below `count` once, in ranges of about `grain` or more, and returns when all
  /// are done.
  void (*parallel_for)(uint32_t count, uint32_t grain, skulk_task task, void* context, void* user);

  /// Receives script log messages, and the faults that stop a brain. Called at the end of a step, on the
  /// stepping thread.
  void (*log)(skulk_log_level level, const char* message, void* user);
} skulk_world_def;

static inline skulk_world_def skulk_default_world_def(void) {
  const skulk_world_def def = {
      sizeof(skulk_world_def), 1, NULL, 1, NULL, NULL, 0, false, NULL, NULL, NULL};  // NOLINT: this is C too.
  return def;
}

// ---- Worlds

/// Unpacks and validates the level, unless another world is running it, or the pack's latest world was
/// created from it.
SKULK_API skulk_result skulk_create_world(skulk_pack pack, const skulk_world_def* def, skulk_world* world);
SKULK_API skulk_result skulk_destroy_world(skulk_world world);
SKULK_API skulk_result skulk_step(skulk_world world);

/// What one skulk_advance did.
typedef struct skulk_frame {
  uint32_t steps;         ///< How many it took: none in most frames of a fast game.
  float blend;            ///< Where the picture lies between the last two steps, from 0 to 1.
  float dropped_seconds;  ///< Game time that `most_steps` left out.
} skulk_frame;

/// Call it once a frame in place of skulk_step, after placing bodies. It takes the steps that are due after
/// `seconds` times `time_scale`, but no more than `most_steps`, and carries the remainder over. Until the
/// next skulk_step, bodies, poses, objects and the camera are then read between the last two steps, so they
/// move evenly. `frame` may be NULL.
SKULK_API skulk_result skulk_advance(skulk_world world, double seconds, float time_scale, uint32_t most_steps,
                                     skulk_frame* frame);

/// The hash of the whole state: the figure that `skulk play` prints.
SKULK_API skulk_result skulk_hash(skulk_world world, uint64_t* hash);

// ---- Reading

typedef int32_t skulk_outcome;
enum { SKULK_PLAYING = 0, SKULK_WON = 1, SKULK_LOST = 2 };

/// The game's progress and HUD texts. A text is empty when there is nothing to show.
typedef struct skulk_game {
  uint32_t step;  ///< The number of steps taken.
  skulk_outcome outcome;
  skulk_agent player;
  const char* verdict;  ///< The message for the win or the loss.
  const char* goal;     ///< The current objective, from goal().
  const char* notice;   ///< A short-lived message, such as one from announce().
  const char* prompt;   ///< The prompt of the object that the player could use now.
  const char* camera;   ///< The id of the active camera.
} skulk_game;

SKULK_API skulk_result skulk_get_game(skulk_world world, skulk_game* game);

typedef int32_t skulk_alertness;
enum { SKULK_CALM = 0, SKULK_SUSPICIOUS = 1, SKULK_ALERT = 2 };

typedef struct skulk_agent_info {
  skulk_agent agent;
  /// The agent's id, or its spawner's id with a number: "crypt#3". skulk_spawn gives one like "#rat#1". Valid
  /// only while the agent can be read.
  const char* name;
  const char* archetype;  ///< For the player it is "player", whichever row it takes its body from.
  const char* state;      ///< The first active leaf state of its chart, or "".
  skulk_vec3 position;    ///< Of its feet.
  float yaw;
  skulk_vec3 velocity;         ///< Over the ground.
  skulk_vec3 wanted_velocity;  ///< With skulk_place_body, how its brain would have moved it in the last step.
  float wanted_yaw;            ///< The yaw that goes with it. Agents turn before they walk, so apply both.
  float radius, height;
  uint32_t colour;  ///< 0xRRGGBB
  skulk_agent target;
  skulk_alertness alertness;
  float awareness;  ///< Of its target, from 0 to 1.
  bool is_player, is_alive, is_visible, is_crouched;
} skulk_agent_info;

/// Lists the living agents, and the dead ones whose corpses are still shown.
SKULK_API skulk_result skulk_list_agents(skulk_world world, skulk_agent_info* agents, uint32_t capacity,
                                         uint32_t* count);
SKULK_API skulk_result skulk_get_agent(skulk_world world, skulk_agent agent, skulk_agent_info* info);
SKULK_API skulk_result skulk_find_agent(skulk_world world, const char* name, skulk_agent* agent);
SKULK_API skulk_result skulk_get_attribute(skulk_world world, skulk_agent agent, const char* attribute,
                                           float* value);

/// What it takes to draw an agent.
typedef struct skulk_body {
  skulk_agent agent;
  const char* archetype;  ///< As in skulk_agent_info.
  skulk_vec3 position;    ///< Of its feet. After skulk_advance it is interpolated, like the yaw, unless the
                          ///< game places it.
  float yaw;
  skulk_vec3 velocity;
  bool is_alive, is_visible, is_crouched, is_asleep;
  bool is_faulted;  ///< Its brain has stopped: see skulk_restart_brain.
} skulk_body;

/// Lists the same agents as skulk_list_agents, in less time.
SKULK_API skulk_result skulk_list_bodies(skulk_world world, skulk_body* bodies, uint32_t capacity,
                                         uint32_t* count);

typedef struct skulk_archetype {
  const char* name;
  float radius, height;
  uint32_t colour;  ///< 0xRRGGBB
} skulk_archetype;

/// Lists the names that skulk_spawn takes. A placed agent may differ from its archetype.
SKULK_API skulk_result skulk_list_archetypes(skulk_world world, skulk_archetype* archetypes,
                                             uint32_t capacity, uint32_t* count);

typedef struct skulk_attribute {
  const char* name;
  float value;
  float least, most;  ///< Its range for this agent.
} skulk_attribute;

SKULK_API skulk_result skulk_list_attributes(skulk_world world, skulk_agent agent,
                                             skulk_attribute* attributes, uint32_t capacity, uint32_t* count);

typedef struct skulk_effect {
  const char* name;
  float seconds;       ///< That are left of it.
  skulk_agent source;  ///< May be nobody.
} skulk_effect;

/// Lists the effects that the agent is under.
SKULK_API skulk_result skulk_list_effects(skulk_world world, skulk_agent agent, skulk_effect* effects,
                                          uint32_t capacity, uint32_t* count);

typedef struct skulk_key {
  const char* name;
  skulk_value value;  ///< Its text lasts until the next skulk_list_keys.
} skulk_key;

/// Lists all the keys of the agent's brain, set or not.
SKULK_API skulk_result skulk_list_keys(skulk_world world, skulk_agent agent, skulk_key* keys,
                                       uint32_t capacity, uint32_t* count);

/// Reads a blackboard key. A text lasts until the next call of this function. A subtree's own keys are named
/// like "Walk/goal".
SKULK_API skulk_result skulk_get_key(skulk_world world, skulk_agent agent, const char* key,
                                     skulk_value* value);

typedef struct skulk_joint {
  const char* name;  ///< The name of the joint's node in the model file.
  int32_t parent;    ///< An earlier joint, or -1.
} skulk_joint;

/// Lists the agent's joints. An agent that is not animated has none.
SKULK_API skulk_result skulk_get_skeleton(skulk_world world, skulk_agent agent, skulk_joint* joints,
                                          uint32_t capacity, uint32_t* count);

/// Lists each joint's world transform, with foot IK applied. The pose is computed on demand.
SKULK_API skulk_result skulk_get_pose(skulk_world world, skulk_agent agent, skulk_mat4* joints,
                                      uint32_t capacity, uint32_t* count);

/// Lists each joint's transform at rest, for an agent at the origin with a yaw of 0. Comparing it with an
/// engine's own rest pose gives the correction for an importer that changes joints' axes or units.
SKULK_API skulk_result skulk_get_rest_pose(skulk_world world, skulk_agent agent, skulk_mat4* joints,
                                           uint32_t capacity, uint32_t* count);

typedef struct skulk_morph {
  const char* mesh;  ///< The name of its mesh's node in the model file.
  const char* name;
  float weight;
} skulk_morph;

/// Lists the morph targets, or blend shapes, of the agent's model, with their weights in its pose.
SKULK_API skulk_result skulk_list_morphs(skulk_world world, skulk_agent agent, skulk_morph* morphs,
                                         uint32_t capacity, uint32_t* count);

typedef struct skulk_held {
  const char* socket;
  const char* model;     ///< Its file, relative to the project.
  skulk_mat4 transform;  ///< From the file's own units and axes to the world.
} skulk_held;

/// Lists the models that the agent carries on its sockets.
SKULK_API skulk_result skulk_list_held(skulk_world world, skulk_agent agent, skulk_held* held,
                                       uint32_t capacity, uint32_t* count);

typedef struct skulk_parameter {
  const char* name;
  float value;
} skulk_parameter;

/// Lists the parameters of the agent's animation, for a game that blends the clips itself.
SKULK_API skulk_result skulk_list_parameters(skulk_world world, skulk_agent agent,
                                             skulk_parameter* parameters, uint32_t capacity, uint32_t* count);

typedef struct skulk_motion {
  const char* name;  ///< A clip or a blend, or "".
  float phase;       ///< How far through it is, from 0 to 1.
  uint32_t action;   ///< 0 for what a state plays. Otherwise it is new each time that an action starts.
} skulk_motion;

/// Lists what each layer of the agent's animation plays, from the base layer up.
SKULK_API skulk_result skulk_list_motions(skulk_world world, skulk_agent agent, skulk_motion* motions,
                                          uint32_t capacity, uint32_t* count);

typedef struct skulk_camera {
  skulk_vec3 eye, target;
  float roll;           ///< Clockwise, as the camera sees it.
  float field_of_view;  ///< Vertical, in degrees.
  float blur;           ///< Depth-of-field strength, from 0 to 1. The target is in focus.
} skulk_camera;

/// The current view, with camera blends and shake applied.
SKULK_API skulk_result skulk_get_camera(skulk_world world, skulk_camera* camera);

typedef int32_t skulk_object_kind;
enum {
  SKULK_DOOR = 0,
  SKULK_LIGHT = 1,
  SKULK_LOOT = 2,
  SKULK_OBSTACLE = 3,
  SKULK_USABLE = 4,
  SKULK_LINK = 5,
  SKULK_MOVER = 6  ///< Or an animated prop.
};

typedef struct skulk_object {
  const char* id;
  skulk_object_kind kind;
  /// The world transform, with its origin at the middle of the object's base. For a mover, this is instead
  /// the transform that takes the objects it carries from their places in the level file to their current
  /// places.
  skulk_mat4 transform;
  skulk_vec3 size;
  bool is_on;  ///< A door is open, a light lit, loot or an obstacle present, or a mover running.
  bool is_locked;
} skulk_object;

/// Lists the objects that can change during play: props and movers.
SKULK_API skulk_result skulk_list_objects(skulk_world world, skulk_object* objects, uint32_t capacity,
                                          uint32_t* count);

typedef int32_t skulk_event_kind;
enum {
  SKULK_EVENT_REACH = 0,        ///< name: a route; number: its point, from 0.
  SKULK_EVENT_UNREACHABLE = 1,  ///< name and number: as for SKULK_EVENT_REACH.
  SKULK_EVENT_ACTION = 2,       ///< name and number: as for SKULK_EVENT_REACH; detail: the point's action.
  SKULK_EVENT_STUCK = 3,
  SKULK_EVENT_FAULT = 4,  ///< detail: why its brain has stopped.
  SKULK_EVENT_SPAWN = 5,  ///< name: the spawner, if any.
  SKULK_EVENT_DESPAWN = 6,
  SKULK_EVENT_NOTIFY = 7,     ///< name: the notify; detail: its clip or blend.
  SKULK_EVENT_ALERTNESS = 8,  ///< number: a skulk_alertness; other: its target.
  SKULK_EVENT_HEAR = 9,       ///< name: the stimulus; other: its source.
  SKULK_EVENT_HURT = 10,      ///< name: the attribute; other: the attacker.
  SKULK_EVENT_DIE = 11,       ///< other: the attacker.
  SKULK_EVENT_SAY = 12,       ///< name: the topic; detail: the words; number: how many steps they take.
  SKULK_EVENT_SOUND = 13,     ///< name: the file; detail: the object that makes it, if any.
  SKULK_EVENT_SIGNAL = 14,    ///< name: the object; detail: its signal.
  SKULK_EVENT_RESULT = 15,    ///< number: a skulk_outcome; detail: the verdict.
  /// detail: "drop", "jump", "jump_up", "lift", or "link" for a drawn one; name: the drawn link or the mover;
  /// position: where the agent will come off it.
  SKULK_EVENT_LINK_START = 16,
  SKULK_EVENT_LINK_END = 17,      ///< name and detail: as for SKULK_EVENT_LINK_START.
  SKULK_EVENT_PARTIAL_PATH = 18,  ///< No whole path leads to its goal, and it goes as near as it can.
  /// Something was dropped for lack of room. name: "signals", "chart_events", "ground_marks" or "obstacles";
  /// detail: why.
  SKULK_EVENT_OVERFLOW = 19,
  /// It has fallen and is not alive, but may be revived. SKULK_EVENT_DIE follows otherwise. other: the
  /// attacker.
  SKULK_EVENT_DOWNED = 20,
  SKULK_EVENT_REVIVE = 21  ///< other: who revived it.
};

typedef struct skulk_event {
  skulk_event_kind kind;
  uint32_t number;
  skulk_agent agent;  ///< May be nobody.
  skulk_agent other;
  const char* name;
  const char* detail;
  skulk_vec3 position;  ///< Of the agent, or of the object that makes a sound.
} skulk_event;

/// Lists the events of the last skulk_step or skulk_advance, and of the calls before it. Their texts last
/// until the next.
SKULK_API skulk_result skulk_list_events(skulk_world world, skulk_event* events, uint32_t capacity,
                                         uint32_t* count);

// ---- Player input. Each call stops the player from following its route, and holds until the next.

/// Moves the player along the ground. The length of `direction`, up to 1, is the fraction of full speed.
SKULK_API skulk_result skulk_move(skulk_world world, skulk_vec3 direction);

/// Like skulk_move, but the direction is relative to the camera.
SKULK_API skulk_result skulk_steer(skulk_world world, float right, float ahead);

/// Makes the player find a path to `goal` and walk it.
SKULK_API skulk_result skulk_walk_to(skulk_world world, skulk_vec3 goal);

/// Turns an orbit or first-person camera. Its pitch runs from 0, looking up, to 1, looking down.
SKULK_API skulk_result skulk_look(skulk_world world, float yaw, float pitch);
SKULK_API skulk_result skulk_aim(skulk_world world, skulk_vec3 point);

/// Presses or releases one of the project's inputs. Call it only when the button changes, not at every step.
SKULK_API skulk_result skulk_set_button(skulk_world world, const char* input, bool is_down);

/// Ends player input, so that the player returns to its route.
SKULK_API skulk_result skulk_leave_controls(skulk_world world);

// ---- Acting. An unknown stimulus or event name with dots falls back to its longest known prefix:
// "alarm.fire.east" to "alarm.fire", and then to "alarm".

/// Emits a stimulus, which agents in range get at the next step, or a few later in a large crowd. A sound
/// needs hearing, and walls muffle it. `source` may be nobody.
SKULK_API skulk_result skulk_emit(skulk_world world, const char* stimulus, skulk_vec3 position, float range,
                                  bool is_sound, skulk_agent source);

/// Queues an event for the agent's chart, for the next step. An event that is already queued is not added
/// again.
SKULK_API skulk_result skulk_send_event(skulk_world world, skulk_agent agent, const char* event);

/// Sends an object a command, such as "open", as a wire does. It arrives at the end of the next step. With ""
/// for the object, the command is an event for the level's chart.
SKULK_API skulk_result skulk_signal(skulk_world world, const char* object, const char* command);
SKULK_API skulk_result skulk_start_spawner(skulk_world world, const char* spawner);

/// Spawns an agent at once, on the navmesh within 2 m of `position`. `agent` may be NULL.
SKULK_API skulk_result skulk_spawn(skulk_world world, const char* archetype, skulk_vec3 position, float yaw,
                                   skulk_agent* agent);
SKULK_API skulk_result skulk_remove_agent(skulk_world world, skulk_agent agent);

/// Moves the agent to the navmesh within 2 m of `position`, if its leash reaches there.
SKULK_API skulk_result skulk_teleport(skulk_world world, skulk_agent agent, skulk_vec3 position, float yaw);

/// Adds `amount` to the attribute. `source` may be nobody. An agent that runs out of a vital attribute dies
/// in the next step.
SKULK_API skulk_result skulk_change_attribute(skulk_world world, skulk_agent agent, const char* attribute,
                                              float amount, skulk_agent source);

/// Gives the attribute a value within its range. Nobody is hurt by this, so it sends no event or stimulus.
SKULK_API skulk_result skulk_set_attribute(skulk_world world, skulk_agent agent, const char* attribute,
                                           float value);

/// Applies an effect as a script does, with its instant change and its own duration. `source` may be nobody.
SKULK_API skulk_result skulk_apply_effect(skulk_world world, skulk_agent agent, const char* effect,
                                          skulk_agent source);

/// Puts the agent under an effect for `seconds`, without its instant change. Zero ends it.
SKULK_API skulk_result skulk_set_effect(skulk_world world, skulk_agent agent, const char* effect,
                                        float seconds);

/// Starts the agent's trees and charts again, whether they have faulted or not. It keeps its keys.
SKULK_API skulk_result skulk_restart_brain(skulk_world world, skulk_agent agent);

/// An agent that is asleep senses nothing, does not think, and stands still. Others still see it, avoid it
/// and hurt it. On waking, it goes on where it stopped.
SKULK_API skulk_result skulk_set_asleep(skulk_world world, skulk_agent agent, bool is_asleep);

/// Sets a blackboard key. A text that appears nowhere in the level's content can be at most 63 bytes long,
/// and needs a key that is declared as a std::string.
SKULK_API skulk_result skulk_set_key(skulk_world world, skulk_agent agent, const char* key,
                                     const skulk_value* value);

/// Puts the agent exactly at `position`, and leaves its movement to the game. Its footsteps and animation
/// follow these calls. Only the level's rules still move it: a teleport, a checkpoint, a carrier or a leash.
SKULK_API skulk_result skulk_place_body(skulk_world world, skulk_agent agent, skulk_vec3 position, float yaw);

/// Undoes skulk_place_body: the agent moves by itself again, from the nearest ground.
SKULK_API skulk_result skulk_release_body(skulk_world world, skulk_agent agent);

// ---- Obstacles: boxes that block paths, sight and sound in one world. They are saved with its state.

typedef struct skulk_obstacle {
  const char* id;       ///< 1 to 63 bytes, of the game's own choosing.
  skulk_vec3 position;  ///< The middle of its base.
  float yaw;
  skulk_vec3 size;  ///< Each from 0.01 to 100.
  bool lets_sound_through;
} skulk_obstacle;

/// Adds an obstacle, or moves the one that has this id. A world holds up to 4,096.
SKULK_API skulk_result skulk_set_obstacle(skulk_world world, const skulk_obstacle* obstacle);
SKULK_API skulk_result skulk_remove_obstacle(skulk_world world, const char* id);

/// Lists those of scripts too. Their ids last until the next step.
SKULK_API skulk_result skulk_list_obstacles(skulk_world world, skulk_obstacle* obstacles, uint32_t capacity,
                                            uint32_t* count);

// ---- Weapons

typedef int32_t skulk_shot_kind;
enum {
  SKULK_SHOT_FIRED = 0,   ///< `to` is where an instant shot ended, or where any other was aimed.
  SKULK_SHOT_IMPACT = 1,  ///< It hit `victim`, or else a solid, at `to`.
  SKULK_SHOT_BLAST = 2    ///< It went off at `to`.
};

typedef struct skulk_shot {
  skulk_shot_kind kind;
  const char* weapon;
  skulk_agent shooter, victim;  ///< Either may be nobody.
  skulk_vec3 from, to;
  skulk_vec3 velocity;         ///< At launch. Zero for an instant shot. A lobbed one falls at 9.81 m/s².
  float damage, blast_radius;  ///< The weapon's.
  bool is_lobbed;
} skulk_shot;

/// Lists what shots did in the last skulk_step or skulk_advance, for tracers, projectiles and impacts.
SKULK_API skulk_result skulk_list_shots(skulk_world world, skulk_shot* shots, uint32_t capacity,
                                        uint32_t* count);

/// With `by_game`, the weapon's shots hurt nobody, and the game deals out its hits with
/// skulk_change_attribute. Its noises and near misses remain. NULL means every weapon. The choice is saved
/// with the state.
SKULK_API skulk_result skulk_resolve_hits(skulk_world world, const char* weapon, bool by_game);

// ---- Navigation. `archetype` selects the navmesh, the area costs and whether doors can be opened. With
// NULL, the first navmesh is used and shut doors block. End points snap within 2 m sideways and 4 m up or
// down.

SKULK_API skulk_result skulk_nearest_point(skulk_world world, const char* archetype, skulk_vec3 position,
                                           skulk_vec3* point);

/// Writes the path's corners, from start to end. A partial path gives SKULK_ERROR_NOT_FOUND.
SKULK_API skulk_result skulk_find_path(skulk_world world, const char* archetype, skulk_vec3 from,
                                       skulk_vec3 to, skulk_vec3* corners, uint32_t capacity,
                                       uint32_t* count);

/// A navmesh raycast: `end` is where a straight walk from `from` towards `to` stops.
SKULK_API skulk_result skulk_walk_ray(skulk_world world, const char* archetype, skulk_vec3 from,
                                      skulk_vec3 to, skulk_vec3* end, bool* is_blocked);

/// Lists the navmesh for drawing, as three corners per triangle.
SKULK_API skulk_result skulk_get_navmesh(skulk_world world, const char* archetype, skulk_vec3* corners,
                                         uint32_t capacity, uint32_t* count);

// ---- Saving and recording. The bytes that these give last until the next call that gives bytes.

SKULK_API skulk_result skulk_save(skulk_world world, const void** bytes, size_t* size);

/// Loads a save from any process, made with this level or another version of it or of its tables, trees and
/// charts. Agents keep their places, attributes, keys and states wherever those still exist. A damaged or
/// forged state is refused, or else is safe to run. A recording starts anew.
SKULK_API skulk_result skulk_restore(skulk_world world, const void* bytes, size_t size);

typedef int32_t skulk_change_kind;
enum {
  SKULK_ADDED = 0,      ///< The subject is new in the level, and gets its initial state.
  SKULK_DROPPED = 1,    ///< The save had it, and the level no longer does.
  SKULK_RESTARTED = 2,  ///< The subject starts again. An agent restarts only its brain.
  SKULK_MOVED = 3       ///< An agent whose ground has gone, or whose post was moved.
};

typedef int32_t skulk_subject;
enum {
  SKULK_SUBJECT_AGENT = 0,
  SKULK_SUBJECT_STATE = 1,  ///< A chart state that was active.
  SKULK_SUBJECT_NODE = 2,   ///< A running node, by its name or else its type. It gets no SKULK_HALT.
  SKULK_SUBJECT_KEY = 3,
  SKULK_SUBJECT_ANIMATION = 4,  ///< The change's `name` is empty.
  SKULK_SUBJECT_OBJECT = 5,     ///< A prop, spawner, wave, route, zone, mover, sequence and so on.
  SKULK_SUBJECT_ATTRIBUTE = 6,
  SKULK_SUBJECT_EFFECT = 7
};

typedef struct skulk_change {
  skulk_change_kind kind;
  skulk_subject subject;
  skulk_agent agent;  ///< The agent that changed or owns the subject. Nobody for a dropped agent.
  const char* name;
} skulk_change;

/// What the last restore had to change, to fit its state to this version of the level.
SKULK_API skulk_result skulk_list_changes(skulk_world world, skulk_change* changes, uint32_t capacity,
                                          uint32_t* count);

/// Saves what an agent takes to another level: its attributes, its effects and its keys. Keys that hold a
/// position, an agent or an object's id stay behind.
SKULK_API skulk_result skulk_save_agent(skulk_world world, skulk_agent agent, const void** bytes,
                                        size_t* size);

/// Gives an agent of any world what skulk_save_agent saved, by name, as far as it has those names. It sends
/// no event.
SKULK_API skulk_result skulk_restore_agent(skulk_world world, skulk_agent agent, const void* bytes,
                                           size_t size);

/// Starts recording from the current state: every call, and every answer from the game's callbacks. Discards
/// any earlier recording.
SKULK_API skulk_result skulk_start_recording(skulk_world world);

/// The run up to now, as a .recording file for the editor. The recording goes on.
SKULK_API skulk_result skulk_get_recording(skulk_world world, const void** bytes, size_t* size);
SKULK_API skulk_result skulk_stop_recording(skulk_world world);

// ---- Profiling and debug drawing

/// Starts or stops the timing of steps, which costs a few percent. It sets the counters of time to zero.
SKULK_API skulk_result skulk_set_profiling(skulk_world world, bool is_on);

typedef struct skulk_counter {
  const char* name;
  double value;
} skulk_counter;

/// Lists "agents", "agents.asleep", "agents.waiting" (for a path or a turn to think), "obstacles" and
/// "state.bytes". While profiling it adds totals: "steps", "seconds", a system's as in "seconds.senses", and
/// an archetype's as in "seconds.archetype.guard". The names last until the next step.
SKULK_API skulk_result skulk_list_counters(skulk_world world, skulk_counter* counters, uint32_t capacity,
                                           uint32_t* count);

enum {
  SKULK_DRAW_BODIES = 1,
  SKULK_DRAW_PATHS = 2,
  SKULK_DRAW_SIGHT = 4,  ///< Each cone, and a line to where the target was last known to be.
  SKULK_DRAW_ROUTES = 8,
  SKULK_DRAW_NOISES = 16,  ///< Those of the last step.
  SKULK_DRAW_OBSTACLES = 32,
  SKULK_DRAW_MECHANICS = 64,  ///< Lures, trails, ropes, marked ground and shots.
  SKULK_DRAW_ALL = 0xffff
};

typedef struct skulk_line {
  skulk_vec3 from, to;
  uint32_t colour;  ///< 0xRRGGBB
} skulk_line;

/// Lists lines to draw. `layers` is a sum of SKULK_DRAW_*. The first four layers show `agent`, or everybody
/// if that is nobody.
SKULK_API skulk_result skulk_list_debug_lines(skulk_world world, uint32_t layers, skulk_agent agent,
                                              skulk_line* lines, uint32_t capacity, uint32_t* count);

// ---- The live link, by which the editor attaches to a world. Its work is done inside skulk_step,
// skulk_advance and skulk_poll_link.

enum {
  SKULK_ALLOW_PAUSING = 1,   ///< Pause, step and breakpoints.
  SKULK_ALLOW_COMMANDS = 2,  ///< Setting keys, sending events and testing reactions.
  SKULK_ALLOW_EDITS = 4,
  SKULK_ALLOW_ALL = 7
};

/// Start from skulk_default_link_def.
typedef struct skulk_link_def {
  uint32_t size;        ///< sizeof(skulk_link_def), so that later versions can add fields.
  uint32_t allows;      ///< A sum of SKULK_ALLOW_*. With 0, the editor only watches.
  const char* name;     ///< What the editor calls the game. NULL for the program's name.
  const char* secret;   ///< 16 to 256 bytes. NULL for a random one.
  const char* address;  ///< To listen on, in numbers. NULL for 127.0.0.1, which only this machine reaches.
  uint32_t port;        ///< 0 for a free one.

  // With all three, the game carries the bytes itself, and the library opens no socket. None of them may
  // wait. The first two give how many bytes they moved, which may be 0, or -1 once when the other end has
  // gone.
  int64_t (*receive)(void* bytes, size_t capacity, void* user);
  int64_t (*send)(const void* bytes, size_t size, void* user);
  void (*hang_up)(void* user);  ///< Drop the connection, if there is one. The next starts afresh.
  void* user;
} skulk_link_def;

static inline skulk_link_def skulk_default_link_def(void) {
  const skulk_link_def def = {
      sizeof(skulk_link_def), SKULK_ALLOW_ALL, NULL, NULL, NULL, 0, NULL, NULL, NULL, NULL};  // NOLINT: this
                                                                                              // is C too.
  return def;
}

/// Lets an editor attach. `def` may be NULL. It gives SKULK_ERROR_UNAVAILABLE if the library was built
/// without the link.
SKULK_API skulk_result skulk_open_link(skulk_world world, const skulk_link_def* def);
SKULK_API skulk_result skulk_close_link(skulk_world world);

/// Keeps the editor answered while the game takes no steps, as in a menu.
SKULK_API skulk_result skulk_poll_link(skulk_world world);

typedef struct skulk_link {
  const char* secret;  ///< For an editor on another machine. It lasts until the link is closed.
  uint32_t port;
  uint32_t edits;  ///< How many have arrived. When it changes, read the navmesh and the objects again.
  bool is_open, is_attached;
  bool is_paused;  ///< By the editor. Steps then do nothing, and the game may want to stop its own clock.
} skulk_link;

SKULK_API skulk_result skulk_get_link(skulk_world world, skulk_link* link);

#ifdef __cplusplus
}
#endif

#endif
