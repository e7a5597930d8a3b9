#nullable enable
using System;
using System.Collections.Generic;
using System.Runtime.ExceptionServices;
using System.Runtime.InteropServices;
using System.Threading;

namespace Skulk
{
    /// <summary>
    /// A running level. Each method is the function of skulk.h with its name, and throws SkulkException where that
    /// gives an error. A list lasts until this thread asks for another of the same type.
    /// </summary>
    public sealed unsafe partial class World : RuntimeChild
    {
        private readonly WorldId id;
        private readonly Listing<WorldEvent> events = new Listing<WorldEvent>();
        private readonly Listing<Mat4> restPose = new Listing<Mat4>();
        private readonly Listing<Archetype> knownArchetypes = new Listing<Archetype>();
        private GCHandle self;
        private bool isRaisingEvents;

        internal World(Pack pack, WorldOptions options) : base(pack.Runtime)
        {
            nodes = new Dictionary<string, NodeFunction>(options.Nodes);
            (sight, parallelFor, log) = (options.Sight, options.ParallelFor, options.Log);
            PackId packId = pack.Id;
            // Weak, or the library would keep an abandoned world alive.
            self = GCHandle.Alloc(this, GCHandleType.Weak);
            var names = new List<NativeText>();
            var defs = new NodeDef[nodes.Count];
            try
            {
                foreach (string name in nodes.Keys)
                {
                    names.Add(new NativeText(name));
                    defs[names.Count - 1] = new NodeDef { Id = names[^1].Text, Run = EntryIf(nodes[name], RunNodeEntry) };
                }
                using var level = new NativeText(options.Level);
                fixed (NodeDef* first = defs)
                {
                    var def = new WorldDef
                    {
                        Size = (uint)sizeof(WorldDef),
                        Workers = options.Workers,
                        Level = level.Text,
                        Seed = options.Seed,
                        User = GCHandle.ToIntPtr(self),
                        Nodes = (IntPtr)first,
                        NodeCount = (uint)defs.Length,
                        AllowsStandIns = options.AllowsStandIns,
                        Sight = EntryIf(sight, SightEntry),
                        ParallelFor = EntryIf(parallelFor, ParallelForEntry),
                        Log = EntryIf(log, LogEntry),
                    };
                    Check(Native.skulk_create_world(packId, def, out id));
                }
                HoldRuntime();
                GC.KeepAlive(pack);
            }
            finally
            {
                names.ForEach(name => name.Dispose());
                if (IsInvalid)
                {
                    self.Free();
                }
            }
        }

        /// <summary>Raised for each event, at the end of Step and Advance. A handler may act, but not step or restore.</summary>
        public event Action<WorldEvent>? Happened;

        private WorldId Id => UnlessClosed(id);

        public void Step()
        {
            RefuseInHandler();
            RaiseEventsAfter(Native.skulk_step(Id));
        }

        /// <summary>Call it once a frame, in place of Step.</summary>
        public FrameInfo Advance(double seconds, float timeScale = 1, uint mostSteps = 8)
        {
            RefuseInHandler();
            RaiseEventsAfter(Native.skulk_advance(Id, seconds, timeScale, mostSteps, out FrameInfo frame));
            return frame;
        }

        public ulong Hash()
        {
            Check(Native.skulk_hash(Id, out ulong hash));
            return hash;
        }

        public byte[] Save() => BytesFrom(Native.skulk_save(Id, out byte* bytes, out UIntPtr size), bytes, size);

        public void Restore(ReadOnlySpan<byte> save)
        {
            RefuseInHandler();
            fixed (byte* first = save)
            {
                CheckWithCallbacks(Native.skulk_restore(Id, first, (UIntPtr)save.Length));
            }
        }

        public byte[] SaveAgent(Agent agent) =>
            BytesFrom(Native.skulk_save_agent(Id, agent, out byte* bytes, out UIntPtr size), bytes, size);

        public void RestoreAgent(Agent agent, ReadOnlySpan<byte> save)
        {
            fixed (byte* first = save)
            {
                Check(Native.skulk_restore_agent(Id, agent, first, (UIntPtr)save.Length));
            }
        }

        public void StartRecording() => Check(Native.skulk_start_recording(Id));

        public byte[] GetRecording() =>
            BytesFrom(Native.skulk_get_recording(Id, out byte* bytes, out UIntPtr size), bytes, size);

        public void StopRecording() => Check(Native.skulk_stop_recording(Id));

        public void SetProfiling(bool isOn) => Check(Native.skulk_set_profiling(Id, isOn));

        public void OpenLink(LinkOptions? options = null)
        {
            options ??= new LinkOptions();
            using var name = new NativeText(options.Name);
            using var secret = new NativeText(options.Secret);
            using var address = new NativeText(options.Address);
            var def = new LinkDef
            {
                Size = (uint)sizeof(LinkDef),
                Allows = options.Allows,
                Name = name.Text,
                Secret = secret.Text,
                Address = address.Text,
                Port = options.Port,
                Receive = EntryIf(options.Transport, ReceiveEntry),
                Send = EntryIf(options.Transport, SendEntry),
                HangUp = EntryIf(options.Transport, HangUpEntry),
                User = GCHandle.ToIntPtr(self),
            };
            Check(Native.skulk_open_link(Id, def));
            transport = options.Transport;
        }

        public void CloseLink() => CheckWithCallbacks(Native.skulk_close_link(Id));

        public void PollLink() => CheckWithCallbacks(Native.skulk_poll_link(Id));

        private protected override void Release()
        {
            // A world that is disposed in one of its own callbacks is busy, and is left to its runtime.
            if (Native.skulk_destroy_world(id) == Result.Ok)
            {
                self.Free();
            }
        }

        private byte[] BytesFrom(Result result, byte* bytes, UIntPtr size)
        {
            SkulkException.ThrowUnlessOk(result);
            byte[] copy = new ReadOnlySpan<byte>(bytes, checked((int)size)).ToArray();
            GC.KeepAlive(this);
            return copy;
        }

        // The texts of the events that are still to be raised would not outlast a step.
        private void RefuseInHandler()
        {
            if (isRaisingEvents)
            {
                throw new InvalidOperationException("A handler of Happened cannot step or restore its world. Do that afterwards.");
            }
        }

        // An exception from a node or a handler waits until every event has been raised, or the game would miss some.
        private void RaiseEventsAfter(Result result)
        {
            Exception? first = result == Result.Ok ? Interlocked.Exchange(ref thrown, null) : null;
            CheckWithCallbacks(result);
            if (Happened != null && !IsClosed)
            {
                ReadOnlySpan<WorldEvent> all = ListEvents();
                isRaisingEvents = true;
                for (int index = 0; index < all.Length && !IsClosed; ++index)
                {
                    try
                    {
                        Happened?.Invoke(all[index]);
                    }
                    catch (Exception exception)
                    {
                        first ??= exception;
                    }
                }
                isRaisingEvents = false;
            }
            if (first != null)
            {
                ExceptionDispatchInfo.Capture(first).Throw();
            }
        }
    }
}
