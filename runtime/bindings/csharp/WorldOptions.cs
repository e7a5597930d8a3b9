#nullable enable
using System;
using System.Collections.Generic;

namespace Skulk
{
    /// <summary>One of the game's own actions or conditions.</summary>
    public delegate Status NodeFunction(NodeCall call);

    /// <summary>Runs <c>work</c> on each item below <c>count</c> once, and returns when all are done.</summary>
    public delegate void ParallelFor(uint count, uint grain, Work work);

    /// <summary>As skulk_world_def. With more than one worker, nodes and sight are called on several threads.</summary>
    public sealed class WorldOptions
    {
        /// <summary>Null for the start level.</summary>
        public string? Level { get; set; }

        public ulong Seed { get; set; } = 1;

        /// <summary>By their ids in the tree's TreeNodesModel.</summary>
        public Dictionary<string, NodeFunction> Nodes { get; } = new Dictionary<string, NodeFunction>();

        public bool AllowsStandIns { get; set; }

        public Func<Vec3, Vec3, Sight>? Sight { get; set; }

        public uint Workers { get; set; } = 1;

        public ParallelFor? ParallelFor { get; set; }

        public Action<LogLevel, string>? Log { get; set; }
    }

    /// <summary>A part of a step, which a ParallelFor shares out.</summary>
    public readonly unsafe struct Work
    {
        private readonly IntPtr task;
        private readonly IntPtr context;

        internal Work(IntPtr task, IntPtr context) => (this.task, this.context) = (task, context);

        /// <summary>Does the items in [begin, end). Calls that overlap in time must differ in their worker.</summary>
        public void Run(uint begin, uint end, uint worker) =>
            ((delegate* unmanaged[Cdecl]<uint, uint, uint, IntPtr, void>)task)(begin, end, worker, context);
    }

    /// <summary>One call to a node. It cannot be kept beyond that.</summary>
    public readonly unsafe ref struct NodeCall
    {
        private readonly CallData* data;

        internal NodeCall(CallData* data) => this.data = data;

        public Text NodeId => Native.skulk_node_id(data);

        public Phase Phase => data->Phase;

        public uint Step => data->Step;

        public Agent Agent => data->Agent;

        public Vec3 Position => data->Position;

        public float Yaw => data->Yaw;

        /// <summary>The node's own: zero at Start, kept while it runs, and saved with the state.</summary>
        public Span<uint> Memory => new Span<uint>(data->Memory, 4);

        public Value ReadPort(string port)
        {
            SkulkException.ThrowUnlessOk(Native.skulk_read_port(data, port, out Value value));
            return value;
        }

        public void WritePort(string port, in Value value) =>
            SkulkException.ThrowUnlessOk(Native.skulk_write_port(data, port, value));

        public void WritePort(string port, string text)
        {
            using var copy = new NativeText(text);
            WritePort(port, new Value(ValueKind.Text, text: copy.Text));
        }
    }

    /// <summary>Carries the live link's bytes in place of a socket. None of its methods may wait.</summary>
    public interface ILinkTransport
    {
        /// <summary>Gives how many bytes it moved, or -1 once when the other end has gone.</summary>
        int Receive(Span<byte> bytes);

        /// <summary>Likewise.</summary>
        int Send(ReadOnlySpan<byte> bytes);

        void HangUp();
    }

    /// <summary>As skulk_link_def.</summary>
    public sealed class LinkOptions
    {
        public LinkPermissions Allows { get; set; } = LinkPermissions.All;

        public string? Name { get; set; }

        public string? Secret { get; set; }

        public string? Address { get; set; }

        public uint Port { get; set; }

        public ILinkTransport? Transport { get; set; }
    }
}
