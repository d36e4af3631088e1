using System;
using System.Globalization;
using System.Runtime.InteropServices;

namespace Riposte.Bench
{
    /// <summary>
    /// Takes a pack and how many seconds to warm up and to time. Prints microseconds a tick, hits and the hash.
    /// </summary>
    internal static class Battle
    {
        /// <summary>C's clock, in microseconds of CPU time. Mono's own counts in hundredths of a second.</summary>
        [DllImport("libc", EntryPoint = "clock")]
        private static extern long Clock();

        private static void Main(string[] arguments)
        {
            int warm = int.Parse(arguments[1], CultureInfo.InvariantCulture);
            var times = new double[int.Parse(arguments[2], CultureInfo.InvariantCulture)];
            using (Rules rules = Rules.Open(arguments[0]))
            using (var world = new World(rules, new WorldDesc { Flags = Rp.WorldMatch }))
            using (var bots = new Bots())
            {
                bots.Fill(world);
                int hits = 0;
                for (int second = -warm; second < times.Length; second++)
                {
                    long start = Clock();
                    for (int tick = 0; tick < 60; tick++)
                    {
                        foreach (ref readonly Event happened in world.Step(bots.Think(world)))
                        {
                            hits += happened.Kind == Rp.EventDamage ? 1 : 0;
                        }
                    }
                    times[Math.Max(second, 0)] = (Clock() - start) / 60.0;
                }
                Array.Sort(times);
                Console.WriteLine(FormattableString.Invariant($"{times[times.Length / 2]} {hits} {world.Hash:x}"));
            }
        }
    }
}
