// The enumerations of skulk.h, which says what each value means.
using System;

namespace Skulk
{
    public enum Result
    {
        Ok = 0,
        Argument = 1,
        Stale = 2,
        NotFound = 3,
        Data = 4,
        Busy = 5,
        Broken = 6,
        Full = 7,
        Unavailable = 8,
    }

    public enum ValueKind
    {
        Unset = 0,
        Number = 1,
        Text = 2,
        Vector = 3,
        Agent = 4,
    }

    public enum Status
    {
        Running = 1,
        Success = 2,
        Failure = 3,
    }

    public enum Phase
    {
        Start = 0,
        Resume = 1,
        Halt = 2,
    }

    public enum Sight
    {
        AskLevel = 0,
        Clear = 1,
        Blocked = 2,
    }

    public enum LogLevel
    {
        Info = 0,
        Error = 1,
    }

    public enum Outcome
    {
        Playing = 0,
        Won = 1,
        Lost = 2,
    }

    public enum Alertness
    {
        Calm = 0,
        Suspicious = 1,
        Alert = 2,
    }

    public enum ObjectKind
    {
        Door = 0,
        Light = 1,
        Loot = 2,
        Obstacle = 3,
        Usable = 4,
        Link = 5,
        Mover = 6,
    }

    public enum EventKind
    {
        Reach = 0,
        Unreachable = 1,
        Action = 2,
        Stuck = 3,
        Fault = 4,
        Spawn = 5,
        Despawn = 6,
        Notify = 7,
        Alertness = 8,
        Hear = 9,
        Hurt = 10,
        Die = 11,
        Say = 12,
        Sound = 13,
        Signal = 14,
        Result = 15,
        LinkStart = 16,
        LinkEnd = 17,
        PartialPath = 18,
        Overflow = 19,
        Downed = 20,
        Revive = 21,
    }

    public enum ShotKind
    {
        Fired = 0,
        Impact = 1,
        Blast = 2,
    }

    public enum ChangeKind
    {
        Added = 0,
        Dropped = 1,
        Restarted = 2,
        Moved = 3,
    }

    public enum Subject
    {
        Agent = 0,
        State = 1,
        Node = 2,
        Key = 3,
        Animation = 4,
        Object = 5,
        Attribute = 6,
        Effect = 7,
    }

    [Flags]
    public enum DrawLayers : uint
    {
        None = 0,
        Bodies = 1,
        Paths = 2,
        Sight = 4,
        Routes = 8,
        Noises = 16,
        Obstacles = 32,
        Mechanics = 64,
        All = 0xffff,
    }

    [Flags]
    public enum LinkPermissions : uint
    {
        None = 0,
        Pausing = 1,
        Commands = 2,
        Edits = 4,
        All = 7,
    }
}
