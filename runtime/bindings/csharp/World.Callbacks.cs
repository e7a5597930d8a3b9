#nullable enable
using System;
using System.Collections.Generic;
using System.Runtime.ExceptionServices;
using System.Runtime.InteropServices;
using System.Threading;

namespace Skulk
{
    // What the library calls. Each is a static method that finds its world through a handle, which is all that an
    // ahead-of-time compiler allows. No exception may cross the library, so the first is kept, and thrown afterwards.
    public sealed unsafe partial class World
    {
        // The fields keep the delegates from being collected.
        private static readonly RunNodeCallback RunNodeEntry = RunNode;
        private static readonly SightCallback SightEntry = TestSight;
        private static readonly ParallelForCallback ParallelForEntry = ShareWork;
        private static readonly LogCallback LogEntry = Log;
        private static readonly TransferCallback ReceiveEntry = Receive;
        private static readonly TransferCallback SendEntry = Send;
        private static readonly HangUpCallback HangUpEntry = HangUp;

        private readonly Dictionary<string, NodeFunction> nodes;
        private readonly Func<Vec3, Vec3, Sight>? sight;
        private readonly ParallelFor? parallelFor;
        private readonly Action<LogLevel, string>? log;
        private ILinkTransport? transport;
        private Exception? thrown;

        [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
        private delegate Status RunNodeCallback(CallData* call, IntPtr user);

        [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
        private delegate Sight SightCallback(Vec3 from, Vec3 to, IntPtr user);

        [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
        private delegate void ParallelForCallback(uint count, uint grain, IntPtr task, IntPtr context, IntPtr user);

        [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
        private delegate void LogCallback(LogLevel level, IntPtr message, IntPtr user);

        [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
        private delegate long TransferCallback(byte* bytes, UIntPtr size, IntPtr user);

        [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
        private delegate void HangUpCallback(IntPtr user);

        // Null while a world that nobody disposed is being collected.
        private static World? Of(IntPtr user) => (World?)GCHandle.FromIntPtr(user).Target;

        private static IntPtr EntryIf<T>(object? wanted, T entry) where T : Delegate =>
            wanted == null ? IntPtr.Zero : Marshal.GetFunctionPointerForDelegate(entry);

        private static void Keep(IntPtr user, Exception exception)
        {
            if (Of(user) is World world)
            {
                Interlocked.CompareExchange(ref world.thrown, exception, null);
            }
        }

        [MonoPInvokeCallback(typeof(RunNodeCallback))]
        private static Status RunNode(CallData* data, IntPtr user)
        {
            try
            {
                var call = new NodeCall(data);
                Status status = Of(user)?.nodes[call.NodeId](call) ?? Status.Failure;
                return call.Phase == Phase.Halt || status is Status.Running or Status.Success or Status.Failure
                    ? status
                    : throw new InvalidOperationException($"The node {call.NodeId} returned {status}, which is no status.");
            }
            catch (Exception exception)
            {
                Keep(user, exception);
                return Status.Failure;
            }
        }

        [MonoPInvokeCallback(typeof(SightCallback))]
        private static Sight TestSight(Vec3 from, Vec3 to, IntPtr user)
        {
            try
            {
                return Of(user)?.sight!(from, to) ?? Sight.AskLevel;
            }
            catch (Exception exception)
            {
                Keep(user, exception);
                return Sight.AskLevel;
            }
        }

        [MonoPInvokeCallback(typeof(ParallelForCallback))]
        private static void ShareWork(uint count, uint grain, IntPtr task, IntPtr context, IntPtr user)
        {
            try
            {
                Of(user)?.parallelFor!(count, grain, new Work(task, context));
            }
            catch (Exception exception)
            {
                Keep(user, exception);
            }
        }

        [MonoPInvokeCallback(typeof(LogCallback))]
        private static void Log(LogLevel level, IntPtr message, IntPtr user)
        {
            try
            {
                Of(user)?.log!(level, new Text(message));
            }
            catch (Exception exception)
            {
                Keep(user, exception);
            }
        }

        [MonoPInvokeCallback(typeof(TransferCallback))]
        private static long Receive(byte* bytes, UIntPtr size, IntPtr user)
        {
            try
            {
                return Of(user)?.transport?.Receive(new Span<byte>(bytes, (int)size)) ?? -1;
            }
            catch (Exception exception)
            {
                Keep(user, exception);
                return -1;
            }
        }

        [MonoPInvokeCallback(typeof(TransferCallback))]
        private static long Send(byte* bytes, UIntPtr size, IntPtr user)
        {
            try
            {
                return Of(user)?.transport?.Send(new ReadOnlySpan<byte>(bytes, (int)size)) ?? -1;
            }
            catch (Exception exception)
            {
                Keep(user, exception);
                return -1;
            }
        }

        [MonoPInvokeCallback(typeof(HangUpCallback))]
        private static void HangUp(IntPtr user)
        {
            try
            {
                Of(user)?.transport?.HangUp();
            }
            catch (Exception exception)
            {
                Keep(user, exception);
            }
        }

        // For the calls that may call back.
        private void CheckWithCallbacks(Result result)
        {
            if (result != Result.Busy && Interlocked.Exchange(ref thrown, null) is Exception exception)
            {
                ExceptionDispatchInfo.Capture(exception).Throw();
            }
            Check(result);
        }
    }
}
