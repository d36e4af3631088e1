using System;

namespace Riposte
{
    /// <summary>Compiled rules. Worlds and threads can share them.</summary>
    public sealed unsafe class Rules : NativeObject
    {
        private Rules(IntPtr made, Error* error)
        {
            Handle = RiposteException.ThrowIfNull(made, error);
        }

        public ulong Hash => Native.rp_rules_hash(Handle);
        public uint TickRate => Native.rp_rules_tick_rate(Handle);

        /// <summary>Opens a YAML file with its includes, or a pack.</summary>
        public static Rules Open(string path)
        {
            Error error;
            fixed (byte* encoded = Utf8.Encode(path))
            {
                return new Rules(Native.rp_rules_open(encoded, &error), &error);
            }
        }

        /// <summary>
        /// Compiles YAML, or loads a pack. `file` names it in messages, and is where its includes start from.
        /// </summary>
        public static Rules Compile(byte[] bytes, string file = "game.yaml")
        {
            Error error;
            fixed (byte* data = bytes, name = Utf8.Encode(file))
            {
                return new Rules(Native.rp_rules_compile(data, (UIntPtr)bytes.Length, name, null, &error), &error);
            }
        }

        /// <summary>The bit of an input's buttons, or 0 if nothing uses the name.</summary>
        public ulong Button(string name)
        {
            fixed (byte* encoded = Utf8.Encode(name))
            {
                return Native.rp_rules_button(Handle, encoded);
            }
        }

        public string Text(Name name) => Utf8.Decode(Native.rp_rules_text(Handle, name));

        private protected override void Destroy(IntPtr made) => Native.rp_rules_destroy(made);
    }
}
