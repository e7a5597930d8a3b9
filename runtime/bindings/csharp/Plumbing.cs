#nullable enable
using System;
using System.Runtime.InteropServices;

namespace Skulk
{
    // Ahead-of-time compilers know this attribute by its name, and make a native entry for a method that has it.
    [AttributeUsage(AttributeTargets.Method)]
    internal sealed class MonoPInvokeCallbackAttribute : Attribute
    {
        public MonoPInvokeCallbackAttribute(Type type) => Type = type;

        public Type Type { get; }
    }

    // This thread's room for lists of one type. It grows to the longest, and then makes no garbage.
    internal sealed class Listing<T> where T : unmanaged
    {
        [ThreadStatic]
        private static Listing<T>? own;

        public uint Count;
        private T[] items = new T[16];

        public static Listing<T> Own => own ??= new Listing<T>();

        public ref T First => ref items[0];

        public uint Capacity => (uint)items.Length;

        public ReadOnlySpan<T> Items => items.AsSpan(0, (int)Count);

        // True if the list did not fit, so that it must be asked for again.
        public bool Grew()
        {
            if (Count <= Capacity)
            {
                return false;
            }
            items = new T[2 * Count];
            return true;
        }
    }

    // A copy of a string for a struct to point to, outside the managed heap.
    internal readonly struct NativeText : IDisposable
    {
        private readonly IntPtr bytes;

        public NativeText(string? text) => bytes = Marshal.StringToCoTaskMemUTF8(text);

        public Text Text => new Text(bytes);

        public void Dispose() => Marshal.FreeCoTaskMem(bytes);
    }

    /// <summary>A pack or a world. It keeps its runtime alive until it is disposed, or else collected.</summary>
    public abstract class RuntimeChild : SafeHandle
    {
        private protected RuntimeChild(SkulkRuntime runtime) : base(IntPtr.Zero, true) => Runtime = runtime;

        public override bool IsInvalid => handle == IntPtr.Zero;

        internal SkulkRuntime Runtime { get; }

        protected override bool ReleaseHandle()
        {
            Release();
            Runtime.DangerousRelease();
            return true;
        }

        // Call it once the library has made the thing.
        private protected void HoldRuntime()
        {
            bool isHeld = false;
            Runtime.DangerousAddRef(ref isHeld);
            SetHandle(Runtime.DangerousGetHandle());
        }

        private protected T UnlessClosed<T>(T id) => IsClosed ? throw new ObjectDisposedException(GetType().Name) : id;

        private protected void Check(Result result)
        {
            SkulkException.ThrowUnlessOk(result);
            GC.KeepAlive(this);
        }

        private protected abstract void Release();
    }
}
