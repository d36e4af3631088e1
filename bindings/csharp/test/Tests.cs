using System;
using System.IO;
using System.Linq;
using System.Reflection;
using System.Runtime.InteropServices;
using System.Text;

namespace Riposte.Tests
{
    /// <summary>
    /// Each public method is a test. Run from the project's root, with the C compiler's layouts as input.
    /// </summary>
    internal static class Tests
    {
        private const string Reference = "games/reference/game.yaml";

        public static void EveryStructLiesAsItDoesInC()
        {
            string[][] facts = Console.In.ReadToEnd().Trim().Split('\n').Select(line => line.Split(' ')).ToArray();
            Equal(true, facts.Length > 300);
            foreach (string[] fact in facts)
            {
                Type type = typeof(World).Assembly.GetType("Riposte." + fact[0], true);
                long actual = fact[1] == "-" ? Marshal.SizeOf(type) : (long)Marshal.OffsetOf(type, fact[1]);
                Equal(string.Join(" ", fact), $"{fact[0]} {fact[1]} {actual}");
                // Only what is blittable can be pinned.
                GCHandle.Alloc(Array.CreateInstance(type, 1), GCHandleType.Pinned).Free();
            }
        }

        public static unsafe void TheBuiltInSceneGivesItsGoldenHash()
        {
            Equal(0, Native.rp_self_test(null));
        }

        public static void AShotLandsAndIsExplained()
        {
            using (var duel = new Duel(null))
            {
                Event hit = duel.Shoot(Rp.EventDamage);
                Equal("rifle body 10", $"{duel.Rules.Text(hit.Item.Name)} {duel.Rules.Text(hit.Zone)} {hit.Amount}");
                var lines = new Contribution[4];
                Equal(10.0, lines[duel.World.Explain(hit, lines) - 1].After);
                Equal(Rp.ReasonCooldown, duel.World.Ability(duel.Hero, "rifle_shot").Refusal);
                Equal(2, duel.World.Slots(duel.Hero, new SlotInfo[2]));
            }
        }

        public static void ErrorsAreExceptionsAndRefusalsAreNot()
        {
            RiposteException fault =
                Throws<RiposteException>(() => Rules.Compile(Encoding.UTF8.GetBytes("actörs: {}"), "jeu.yaml"));
            Equal(true, fault.Message.StartsWith("jeu.yaml:1:1:", StringComparison.Ordinal));
            Equal(true, fault.Message.Contains("actörs"));
            Equal(Rp.ErrorFile, Throws<RiposteException>(() => Rules.Open("nowhere.yaml")).Status);
            var duel = new Duel(null);
            Equal(Rp.ErrorName, Throws<RiposteException>(() => duel.World.Spawn("dragon")).Status);
            var reload = new Command { Kind = Rp.CommandStart, Actor = duel.Hero, Name = "reload" };
            Equal(false, duel.World.Command(reload));
            NativeList<Event> old = duel.World.Step();
            duel.Rules.Dispose();
            duel.World.Step();
            Throws<InvalidOperationException>(() => old[0].ToString());
            duel.Dispose();
            Throws<ObjectDisposedException>(() => duel.World.Step());
        }

        public static void HooksAnswerAndWhatTheyThrowComesOutOfTheStep()
        {
            using (var duel = new Duel(new WorldHooks { ModifyHit = (in Event hit) => hit.Amount * 2 }))
            {
                GC.Collect();
                Equal(20.0, duel.Shoot(Rp.EventDamage).Amount);
            }
            var wall = new WallHit { Hit = 1, Distance = 1, Surface = "brick" };
            using (var duel = new Duel(new WorldHooks { Trace = (in Ray ray, ref WallHit hit) => hit = wall }))
            {
                Equal<Name>("brick", duel.Shoot(Rp.EventImpact).Surface);
            }
            using (var duel = new Duel(new WorldHooks { ModifyHit = (in Event hit) => throw new IOException() }))
            {
                Throws<IOException>(() => duel.Shoot(Rp.EventDamage));
                duel.World.Step();
                Equal(90.0, duel.World.Attribute(duel.Foe, "health"));
            }
        }

        public static void ACustomActionAnswersWithCommands()
        {
            const string yaml = "actors: {hero: {attributes: {gold: 0}, triggers: {spawned: {custom: pay}}}}";
            var hooks = new WorldHooks
            {
                CustomAction = (in Event action, ref Answers answers) =>
                    answers.Add(new Command { Kind = Rp.CommandSet, Actor = action.Actor, Name = "gold", Amount = 7 }),
            };
            using (Rules rules = Rules.Compile(Encoding.UTF8.GetBytes(yaml)))
            using (var world = new World(rules, default, hooks))
            {
                Equal(7.0, world.Attribute(world.Spawn("hero"), "gold"));
            }
        }

        public static void SnapshotsSavesAndReloadsKeepTheState()
        {
            using (var duel = new Duel(null))
            using (Rules again = Rules.Open(Reference))
            {
                byte[] snapshot = null;
                int size = duel.World.Snapshot(ref snapshot);
                byte[] save = duel.World.Save();
                ulong hash = duel.World.Hash;
                duel.Shoot(Rp.EventDamage);
                duel.World.Restore(snapshot, size);
                Equal(hash, duel.World.Hash);
                duel.Shoot(Rp.EventDamage);
                duel.World.Load(save);
                duel.World.Reload(again);
                Equal(hash, duel.World.Hash);
            }
        }

        public static void ATickMakesNoGarbage()
        {
            int hits = 0;
            using (var duel = new Duel(new WorldHooks { ModifyHit = (in Event hit) => ++hits * 0.001 }))
            {
                byte[] snapshot = new byte[1 << 20];
                var inputs = new[] { duel.Trigger };
                long before = 0;
                double read = 0;
                for (int tick = 0; tick < 600; tick++)
                {
                    before = tick == 100 ? GC.GetAllocatedBytesForCurrentThread() : before;
                    foreach (ref readonly Event happened in duel.World.Step(inputs))
                    {
                        read += happened.Amount;
                    }
                    read += duel.World.Attribute(duel.Foe, "health") + duel.World.Actor(duel.Foe).Position.Z;
                    duel.World.Command(new Command { Kind = Rp.CommandHeal, Actor = duel.Foe, Amount = 1 });
                    duel.World.Snapshot(ref snapshot);
                }
                Equal(0, GC.GetAllocatedBytesForCurrentThread() - before);
                Equal(true, hits > 30 && read > 0);
            }
        }

        private static int Main()
        {
            MethodInfo[] tests = typeof(Tests).GetMethods(BindingFlags.Public | BindingFlags.Static);
            int failed = 0;
            foreach (MethodInfo test in tests)
            {
                try
                {
                    test.Invoke(null, null);
                }
                catch (TargetInvocationException failure)
                {
                    Console.WriteLine($"{test.Name}: {failure.InnerException}");
                    failed++;
                }
            }
            Console.WriteLine($"{tests.Length - failed} passed, {failed} failed");
            return failed == 0 ? 0 : 1;
        }

        private static void Equal<T>(T expected, T actual)
        {
            if (!expected.Equals(actual))
            {
                throw new InvalidDataException($"expected {expected}, got {actual}");
            }
        }

        private static T Throws<T>(Action action) where T : Exception
        {
            try
            {
                action();
            }
            catch (T expected)
            {
                return expected;
            }
            throw new InvalidDataException($"expected {typeof(T).Name}");
        }

        private sealed class Duel : IDisposable
        {
            public Duel(WorldHooks hooks)
            {
                World = new World(Rules, new WorldDesc { Flags = Rp.WorldExplain }, hooks);
                Hero = World.Spawn("soldier", team: 1);
                Foe = World.Spawn("soldier", team: 2, position: new Vec3(0, 0, 5));
                Trigger = new Input { Actor = Hero, Buttons = Rules.Button("primary"), Aim = new Vec3(0, -0.08f, 1) };
            }

            public Rules Rules { get; } = Rules.Open(Reference);
            public World World { get; }
            public uint Hero { get; }
            public uint Foe { get; }
            public Input Trigger { get; }

            public Event Shoot(uint kind)
            {
                foreach (ref readonly Event happened in World.Step(Trigger))
                {
                    if (happened.Kind == kind)
                    {
                        return happened;
                    }
                }
                throw new InvalidDataException("no such event");
            }

            public void Dispose()
            {
                World.Dispose();
                Rules.Dispose();
            }
        }
    }
}
