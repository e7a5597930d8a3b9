#pragma once

// The rows that references point to, for headers that come before their declarations.
namespace skulk {

// Of Definitions.
struct ActorDef;
struct AnimationDef;
struct ArchetypeDef;
struct AttachmentDef;
struct AttributeDef;
struct BrainDef;
struct CameraDef;
struct CheckpointDef;
struct EffectDef;
struct LineDef;
struct Mesh;
struct MovementDef;
struct NavData;
struct Op;
struct PieceDef;
struct PropDef;
struct RouteDef;
struct SenseDef;
struct SequenceDef;
struct SpawnerDef;
struct SpotDef;
struct Tether;
struct InternedName;
struct TrackDef;
struct Value;  ///< A constant.
struct WaveDef;
struct ZoneRule;

// Of the brain or the animation that a reference lies in, or that its agent or archetype has.
struct ClipDef;
struct KeyDef;
struct LayerDef;
struct MotionDef;
struct NodeDef;
struct ParameterDef;
struct StateDef;
struct TransitionDef;

// Of State.
struct Identity;  ///< An agent.
struct LentAnimator;

/// Stand for rows that have no struct of their own. tables.h says where each is.
namespace row {
struct Child;       ///< Of the node whose memory it is.
struct ChildOrEnd;  ///< Likewise, or one past the last.
struct Function;
struct Input;
struct KeptText;  ///< A computed text in an agent's memory.
struct NodeTag;
struct Part;   ///< A node, state or transition of an agent's brain, and then of its director.
struct Owner;  ///< A part that has given an order, or controls_owner or sequence_owner.
struct Tag;
}  // namespace row

}  // namespace skulk
