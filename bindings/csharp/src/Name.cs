using System;
using System.Runtime.InteropServices;
using System.Text;

namespace Riposte
{
    /// <summary>
    /// The hash of a name in the rules. A string converts to one without garbage; Rules.Text converts back.
    /// </summary>
    [StructLayout(LayoutKind.Sequential)]
    public readonly struct Name : IEquatable<Name>
    {
        private const int LongestOnStack = 256;

        public readonly ulong Hash;

        public Name(ulong hash)
        {
            Hash = hash;
        }

        public static unsafe implicit operator Name(string text)
        {
            if (string.IsNullOrEmpty(text))
            {
                return default;
            }
            if (text.Length > LongestOnStack)
            {
                fixed (byte* encoded = Utf8.Encode(text))
                {
                    return Native.rp_name_of(encoded);
                }
            }
            int room = text.Length * 3;
            byte* bytes = stackalloc byte[room + 1];
            fixed (char* characters = text)
            {
                bytes[Encoding.UTF8.GetBytes(characters, text.Length, bytes, room)] = 0;
            }
            return Native.rp_name_of(bytes);
        }

        public static bool operator ==(Name left, Name right) => left.Hash == right.Hash;
        public static bool operator !=(Name left, Name right) => left.Hash != right.Hash;
        public bool Equals(Name other) => Hash == other.Hash;
        public override bool Equals(object obj) => obj is Name other && Equals(other);
        public override int GetHashCode() => Hash.GetHashCode();
        public override string ToString() => $"#{Hash:x16}";
    }

    internal static unsafe class Utf8
    {
        public static byte[] Encode(string text) => Encoding.UTF8.GetBytes(text + '\0');

        public static string Decode(byte* text)
        {
            int length = 0;
            while (text[length] != 0)
            {
                length++;
            }
            return Encoding.UTF8.GetString(text, length);
        }
    }

    public partial struct Vec3
    {
        public Vec3(float x, float y, float z)
        {
            X = x;
            Y = y;
            Z = z;
        }
    }
}
