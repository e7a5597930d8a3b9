// What the library gives, field for field as in skulk.h, which says what each means.
namespace Skulk
{
    public readonly struct Value
    {
        public readonly ValueKind Kind;
        public readonly Vec3 Vector;
        public readonly double Number;
        public readonly Text Text;
        public readonly Agent Agent;

        internal Value(ValueKind kind, double number = 0, Vec3 vector = default, Text text = default, Agent agent = default)
        {
            (Kind, Vector, Number, Text, Agent) = (kind, vector, number, text, agent);
        }

        public static Value Of(double number) => new Value(ValueKind.Number, number);

        public static Value Of(Vec3 vector) => new Value(ValueKind.Vector, vector: vector);

        public static Value Of(Agent agent) => new Value(ValueKind.Agent, agent: agent);
    }

    public readonly struct FrameInfo
    {
        public readonly uint Steps;
        public readonly float Blend;
        public readonly float DroppedSeconds;
    }

    public readonly struct GameInfo
    {
        public readonly uint Step;
        public readonly Outcome Outcome;
        public readonly Agent Player;
        public readonly Text Verdict;
        public readonly Text Goal;
        public readonly Text Notice;
        public readonly Text Prompt;
        public readonly Text Camera;
    }

    public readonly struct AgentInfo
    {
        public readonly Agent Agent;
        public readonly Text Name;
        public readonly Text Archetype;
        public readonly Text State;
        public readonly Vec3 Position;
        public readonly float Yaw;
        public readonly Vec3 Velocity;
        public readonly Vec3 WantedVelocity;
        public readonly float WantedYaw;
        public readonly float Radius;
        public readonly float Height;
        public readonly uint Colour;
        public readonly Agent Target;
        public readonly Alertness Alertness;
        public readonly float Awareness;
        public readonly Flag IsPlayer;
        public readonly Flag IsAlive;
        public readonly Flag IsVisible;
        public readonly Flag IsCrouched;
    }

    public readonly struct Body
    {
        public readonly Agent Agent;
        public readonly Text Archetype;
        public readonly Vec3 Position;
        public readonly float Yaw;
        public readonly Vec3 Velocity;
        public readonly Flag IsAlive;
        public readonly Flag IsVisible;
        public readonly Flag IsCrouched;
        public readonly Flag IsAsleep;
        public readonly Flag IsFaulted;
    }

    public readonly struct Archetype
    {
        public readonly Text Name;
        public readonly float Radius;
        public readonly float Height;
        public readonly uint Colour;
    }

    public readonly struct AttributeInfo
    {
        public readonly Text Name;
        public readonly float Value;
        public readonly float Least;
        public readonly float Most;
    }

    public readonly struct Effect
    {
        public readonly Text Name;
        public readonly float Seconds;
        public readonly Agent Source;
    }

    public readonly struct BlackboardKey
    {
        public readonly Text Name;
        public readonly Value Value;
    }

    public readonly struct SkeletonJoint
    {
        public readonly Text Name;
        public readonly int Parent;
    }

    public readonly struct Morph
    {
        public readonly Text Mesh;
        public readonly Text Name;
        public readonly float Weight;
    }

    public readonly struct Held
    {
        public readonly Text Socket;
        public readonly Text Model;
        public readonly Mat4 Transform;
    }

    public readonly struct Parameter
    {
        public readonly Text Name;
        public readonly float Value;
    }

    public readonly struct LayerMotion
    {
        public readonly Text Name;
        public readonly float Phase;
        public readonly uint Action;
    }

    public readonly struct CameraView
    {
        public readonly Vec3 Eye;
        public readonly Vec3 Target;
        public readonly float Roll;
        public readonly float FieldOfView;
        public readonly float Blur;
    }

    public readonly struct LevelObject
    {
        public readonly Text Id;
        public readonly ObjectKind Kind;
        public readonly Mat4 Transform;
        public readonly Vec3 Size;
        public readonly Flag IsOn;
        public readonly Flag IsLocked;
    }

    public readonly struct WorldEvent
    {
        public readonly EventKind Kind;
        public readonly uint Number;
        public readonly Agent Agent;
        public readonly Agent Other;
        public readonly Text Name;
        public readonly Text Detail;
        public readonly Vec3 Position;
    }

    public readonly struct Obstacle
    {
        public readonly Text Id;
        public readonly Vec3 Position;
        public readonly float Yaw;
        public readonly Vec3 Size;
        public readonly Flag LetsSoundThrough;

        internal Obstacle(Text id, Vec3 position, float yaw, Vec3 size, bool letsSoundThrough)
        {
            (Id, Position, Yaw, Size, LetsSoundThrough) = (id, position, yaw, size, letsSoundThrough);
        }
    }

    public readonly struct Shot
    {
        public readonly ShotKind Kind;
        public readonly Text Weapon;
        public readonly Agent Shooter;
        public readonly Agent Victim;
        public readonly Vec3 From;
        public readonly Vec3 To;
        public readonly Vec3 Velocity;
        public readonly float Damage;
        public readonly float BlastRadius;
        public readonly Flag IsLobbed;
    }

    public readonly struct Change
    {
        public readonly ChangeKind Kind;
        public readonly Subject Subject;
        public readonly Agent Agent;
        public readonly Text Name;
    }

    public readonly struct Counter
    {
        public readonly Text Name;
        public readonly double Value;
    }

    public readonly struct DebugLine
    {
        public readonly Vec3 From;
        public readonly Vec3 To;
        public readonly uint Colour;
    }

    public readonly struct LinkInfo
    {
        public readonly Text Secret;
        public readonly uint Port;
        public readonly uint Edits;
        public readonly Flag IsOpen;
        public readonly Flag IsAttached;
        public readonly Flag IsPaused;
    }
}
