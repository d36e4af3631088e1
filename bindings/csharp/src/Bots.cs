using System;

namespace Riposte
{
    /// <summary>Players for any game, who answer with ordinary inputs.</summary>
    public sealed unsafe class Bots : NativeObject
    {
        public Bots(ulong seed = 0)
        {
            Error error;
            Handle = RiposteException.ThrowIfNull(Native.rp_bots_create(seed, null, &error), &error);
        }

        public void Add(uint actor, BotDesc desc = default)
        {
            Version++;
            RiposteException.ThrowIfFailed(Native.rp_bots_add(Handle, actor, &desc));
        }

        public void Remove(uint actor)
        {
            Version++;
            Native.rp_bots_remove(Handle, actor);
        }

        /// <summary>Takes each open place in the world's match, and lets go of those that players have taken.</summary>
        public void Fill(World world, BotDesc desc = default)
        {
            Version++;
            RiposteException.ThrowIfFailed(Native.rp_bots_fill(Handle, world.Handle, &desc));
        }

        /// <summary>Once before each step. Good until the next call with these bots.</summary>
        public NativeList<Input> Think(World world)
        {
            Version++;
            uint count;
            return new NativeList<Input>(this, Native.rp_bots_think(Handle, world.Handle, &count), count);
        }

        private protected override void Destroy(IntPtr made) => Native.rp_bots_destroy(made);
    }
}
