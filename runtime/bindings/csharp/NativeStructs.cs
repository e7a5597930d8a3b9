// The structs of skulk.h that only this package handles.
using System;

#pragma warning disable CS0649 // The library fills them in.

namespace Skulk
{
    internal struct PackId
    {
        public IntPtr Runtime;
        public uint Slot;
        public uint Generation;
    }

    internal struct WorldId
    {
        public IntPtr Runtime;
        public uint Slot;
        public uint Generation;
    }

    internal struct Allocator
    {
        public IntPtr Allocate;
        public IntPtr Release;
        public IntPtr User;
    }

    internal unsafe struct CallData
    {
        public Phase Phase;
        public uint Step;
        public Agent Agent;
        public Vec3 Position;
        public float Yaw;
        public fixed uint Memory[4];
    }

    internal struct NodeDef
    {
        public Text Id;
        public IntPtr Run;
    }

    internal struct WorldDef
    {
        public uint Size;
        public uint Workers;
        public Text Level;
        public ulong Seed;
        public IntPtr User;
        public IntPtr Nodes;
        public uint NodeCount;
        public Flag AllowsStandIns;
        public IntPtr Sight;
        public IntPtr ParallelFor;
        public IntPtr Log;
    }

    internal struct LinkDef
    {
        public uint Size;
        public LinkPermissions Allows;
        public Text Name;
        public Text Secret;
        public Text Address;
        public uint Port;
        public IntPtr Receive;
        public IntPtr Send;
        public IntPtr HangUp;
        public IntPtr User;
    }
}
