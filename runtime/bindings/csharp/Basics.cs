#nullable enable
using System;
using System.Text;

namespace Skulk
{
    /// <summary>Metres, with Y up, right-handed.</summary>
    public struct Vec3
    {
        public float X;
        public float Y;
        public float Z;

        public Vec3(float x, float y, float z) => (X, Y, Z) = (x, y, z);

        public override readonly string ToString() => FormattableString.Invariant($"({X}, {Y}, {Z})");
    }

    /// <summary>Column by column: the position is M[12], M[13], M[14].</summary>
    public unsafe struct Mat4
    {
        public fixed float M[16];

        public float this[int row, int column] =>
            (uint)row < 4 && (uint)column < 4 ? M[(4 * column) + row] : throw new ArgumentOutOfRangeException(nameof(row));

        public Vec3 Position => new Vec3(M[12], M[13], M[14]);
    }

    /// <summary>Names an agent or the player, and never anybody else. The default names nobody.</summary>
    public readonly struct Agent : IEquatable<Agent>
    {
        public readonly uint Index;
        public readonly uint Stamp;

        public Agent(uint index, uint stamp) => (Index, Stamp) = (index, stamp);

        public bool IsNobody => Stamp == 0;

        public static bool operator ==(Agent left, Agent right) => left.Equals(right);

        public static bool operator !=(Agent left, Agent right) => !left.Equals(right);

        public bool Equals(Agent other) => Index == other.Index && Stamp == other.Stamp;

        public override bool Equals(object? obj) => obj is Agent other && Equals(other);

        public override int GetHashCode() => (int)Index;

        public override string ToString() => IsNobody ? "nobody" : $"agent {Index}";
    }

    /// <summary>C's bool. A struct with C#'s own would be copied on each call.</summary>
    public readonly struct Flag
    {
        private readonly byte value;

        private Flag(bool isSet) => value = isSet ? (byte)1 : (byte)0;

        public static implicit operator bool(Flag flag) => flag.value != 0;

        public static implicit operator Flag(bool isSet) => new Flag(isSet);

        public override string ToString() => value != 0 ? bool.TrueString : bool.FalseString;
    }

    /// <summary>
    /// A text that the library owns. Use it before the world's next call, or keep its ToString(). That makes no
    /// garbage for a text that it has lately seen.
    /// </summary>
    public readonly unsafe struct Text
    {
        private const int CacheSize = 4096;
        private const int CacheWays = 8;

        // Of a fixed size, so that the names of endless spawned agents do not pile up. Entries never change, so
        // threads can share them.
        private static readonly Known?[] Cache = new Known?[CacheSize];
        private static int evictions;

        private readonly byte* bytes;

        internal Text(IntPtr bytes) => this.bytes = (byte*)bytes;

        public ReadOnlySpan<byte> Utf8
        {
            get
            {
                int length = 0;
                while (bytes != null && bytes[length] != 0)
                {
                    ++length;
                }
                return new ReadOnlySpan<byte>(bytes, length);
            }
        }

        public static implicit operator string(Text text) => text.ToString();

        public bool Equals(string? other) => ToString() == other;

        public override string ToString()
        {
            ReadOnlySpan<byte> utf8 = Utf8;
            uint hash = 2166136261;
            foreach (byte each in utf8)
            {
                hash = (hash ^ each) * 16777619;
            }
            Span<Known?> ways = Cache.AsSpan((int)(hash % (CacheSize / CacheWays)) * CacheWays, CacheWays);
            int way = 0;
            for (; way < CacheWays && ways[way] is Known known; ++way)
            {
                if (utf8.SequenceEqual(known.Utf8))
                {
                    return known.Decoded;
                }
            }
            var fresh = new Known(utf8.ToArray());
            ways[way < CacheWays ? way : ++evictions & (CacheWays - 1)] = fresh;
            return fresh.Decoded;
        }

        private sealed class Known
        {
            public readonly byte[] Utf8;
            public readonly string Decoded;

            public Known(byte[] utf8) => (Utf8, Decoded) = (utf8, Encoding.UTF8.GetString(utf8));
        }
    }

    /// <summary>A call failed, and changed nothing unless its result is Broken.</summary>
    public sealed class SkulkException : Exception
    {
        internal SkulkException(Result result) : base(Native.skulk_last_error()) => Result = result;

        public Result Result { get; }

        internal static void ThrowUnlessOk(Result result)
        {
            if (result != Result.Ok)
            {
                throw new SkulkException(result);
            }
        }
    }
}
