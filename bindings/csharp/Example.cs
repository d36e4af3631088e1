using System;

namespace Riposte.Examples
{
    /// <summary>One soldier shoots another. Run it from the project's root.</summary>
    internal static class Example
    {
        private static void Main()
        {
            using (Rules rules = Rules.Open("games/reference/game.yaml"))
            using (var world = new World(rules))
            {
                uint hero = world.Spawn("soldier", team: 1);
                world.Spawn("soldier", team: 2, position: new Vec3 { Z = 5 });
                var input = new Input { Actor = hero, Buttons = rules.Button("primary") };
                foreach (ref readonly Event happened in world.Step(input))
                {
                    if (happened.Kind == Rp.EventDamage)
                    {
                        Console.WriteLine($"{happened.Amount} to the {rules.Text(happened.Zone)}");
                    }
                }
            }
        }
    }
}
