#nullable enable
using System;
using System.Runtime.InteropServices;

namespace Skulk
{
    /// <summary>Loads packs. It may be disposed before them and their worlds.</summary>
    public sealed class SkulkRuntime : SafeHandle
    {
        public const int StepsPerSecond = 60;

        // IsClosed stays false for as long as a pack or a world holds on to it.
        private bool isDisposed;

        public SkulkRuntime() : base(IntPtr.Zero, true)
        {
            SkulkException.ThrowUnlessOk(Native.skulk_create_runtime(out IntPtr runtime));
            SetHandle(runtime);
        }

        public static string Version => Native.skulk_version();

        public override bool IsInvalid => handle == IntPtr.Zero;

        internal IntPtr Pointer => isDisposed ? throw new ObjectDisposedException(nameof(SkulkRuntime)) : handle;

        /// <summary>Takes two native functions, as skulk_allocator declares them. Call it before anything else.</summary>
        public static void SetAllocator(IntPtr allocate, IntPtr release, IntPtr user) =>
            SkulkException.ThrowUnlessOk(
                Native.skulk_set_allocator(new Allocator { Allocate = allocate, Release = release, User = user }));

        public unsafe Pack LoadPack(ReadOnlySpan<byte> bytes)
        {
            fixed (byte* first = bytes)
            {
                SkulkException.ThrowUnlessOk(Native.skulk_load_pack(Pointer, first, (UIntPtr)bytes.Length, out PackId id));
                return new Pack(this, id);
            }
        }

        public Pack LoadPackFile(string path)
        {
            SkulkException.ThrowUnlessOk(Native.skulk_load_pack_file(Pointer, path, out PackId id));
            return new Pack(this, id);
        }

        protected override void Dispose(bool disposing)
        {
            isDisposed = true;
            base.Dispose(disposing);
        }

        protected override bool ReleaseHandle()
        {
            Native.skulk_destroy_runtime(handle);
            return true;
        }
    }

    /// <summary>What <c>skulk pack</c> wrote. Its worlds keep running after it is disposed.</summary>
    public sealed class Pack : RuntimeChild
    {
        private readonly PackId id;

        internal Pack(SkulkRuntime runtime, PackId id) : base(runtime)
        {
            this.id = id;
            HoldRuntime();
        }

        internal PackId Id => UnlessClosed(id);

        /// <summary>The start level comes first.</summary>
        public string[] ListLevels()
        {
            Listing<Text> list = Listing<Text>.Own;
            do
            {
                Check(Native.skulk_list_levels(Id, ref list.First, list.Capacity, out list.Count));
            } while (list.Grew());
            return Array.ConvertAll(list.Items.ToArray(), name => name.ToString());
        }

        public World CreateWorld(WorldOptions? options = null) => new World(this, options ?? new WorldOptions());

        private protected override void Release() => Native.skulk_unload_pack(id);
    }
}
