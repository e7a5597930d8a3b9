#pragma once

// Forward declarations of the row types that references point to.
namespace skulk {

// Rows of Definitions.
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

// Rows of a brain or an animation: the one that holds the reference, or that its agent or archetype uses.
struct ClipDef;
struct KeyDef;
struct LayerDef;
struct MotionDef;
struct NodeDef;
struct ParameterDef;
struct StateDef;
struct TransitionDef;

// Rows of State.
struct Identity;  ///< An agent.
struct LentAnimator;

/// Tag types for rows that have no struct of their own. tables.h locates their tables.
namespace row {
struct Child;       ///< A child of the node whose memory holds the reference.
struct ChildOrEnd;  ///< A Child, or one past the last child.
struct Function;
struct Input;
struct KeptText;  ///< A computed text in an agent's memory.
struct NodeTag;
struct Part;   ///< A node, state or transition of an agent's brain, and then of its director.
struct Owner;  ///< A part that has given an order, or controls_owner or sequence_owner.
struct Tag;
}  // namespace row

}  // namespace skulk
