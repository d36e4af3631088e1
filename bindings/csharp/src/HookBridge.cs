using System;
using System.Runtime.ExceptionServices;
using System.Runtime.InteropServices;

namespace Riposte
{
    /// <summary>The game's wall along a ray. `hit` arrives as a miss.</summary>
    public delegate void TraceHook(in Ray ray, ref WallHit hit);

    /// <summary>The hit's new amount, or a negative number to veto it.</summary>
    public delegate double ModifyHitHook(in Event hit);

    /// <summary>Runs a `custom` action, and may add commands to `answers`.</summary>
    public delegate void CustomActionHook(in Event action, ref Answers answers);

    /// <summary>
    /// Hooks may read the world and not change it. What one throws comes out of the call that led to it.
    /// </summary>
    public sealed class WorldHooks
    {
        public TraceHook Trace { get; set; }
        public ModifyHitHook ModifyHit { get; set; }
        public CustomActionHook CustomAction { get; set; }
    }

    public unsafe ref struct Answers
    {
        internal Command* Commands;
        internal uint Count;

        public void Add(in Command command)
        {
            if (Count == Rp.MaxAnswers)
            {
                throw new InvalidOperationException(
                    $"A custom action can answer with at most {Rp.MaxAnswers} commands.");
            }
            Commands[Count++] = command;
        }
    }

    /// <summary>Ahead-of-time compilers look for this by name, and make a native entry point for the method.</summary>
    [AttributeUsage(AttributeTargets.Method)]
    internal sealed class MonoPInvokeCallbackAttribute : Attribute
    {
        public MonoPInvokeCallbackAttribute(Type type)
        {
            Type = type;
        }

        public Type Type { get; }
    }

    /// <summary>Native code calls only static methods, which find their hooks through the context.</summary>
    internal sealed unsafe class HookBridge
    {
        private static readonly Hooks.TraceCallback TraceEntry = OnTrace;
        private static readonly Hooks.ModifyHitCallback ModifyHitEntry = OnModifyHit;
        private static readonly Hooks.CustomActionCallback CustomActionEntry = OnCustomAction;

        private readonly WorldHooks hooks;
        private GCHandle self;
        // An exception must not unwind through C, so it waits here.
        private Exception thrown;

        public HookBridge(WorldHooks hooks, out Hooks native)
        {
            this.hooks = hooks;
            self = GCHandle.Alloc(this);
            native = new Hooks
            {
                Context = (void*)GCHandle.ToIntPtr(self),
                Trace = hooks.Trace == null ? IntPtr.Zero : Marshal.GetFunctionPointerForDelegate(TraceEntry),
                ModifyHit =
                    hooks.ModifyHit == null ? IntPtr.Zero : Marshal.GetFunctionPointerForDelegate(ModifyHitEntry),
                CustomAction =
                    hooks.CustomAction == null ? IntPtr.Zero : Marshal.GetFunctionPointerForDelegate(CustomActionEntry),
            };
        }

        public void Free() => self.Free();

        public void Rethrow()
        {
            Exception waiting = thrown;
            thrown = null;
            if (waiting != null)
            {
                ExceptionDispatchInfo.Capture(waiting).Throw();
            }
        }

        private static HookBridge Of(void* context) => (HookBridge)GCHandle.FromIntPtr((IntPtr)context).Target;

        private static void Keep(void* context, Exception exception) =>
            Of(context).thrown = Of(context).thrown ?? exception;

        [MonoPInvokeCallback(typeof(Hooks.TraceCallback))]
        private static void OnTrace(void* context, Ray* rays, uint count, WallHit* hits)
        {
            try
            {
                for (uint index = 0; index < count; index++)
                {
                    Of(context).hooks.Trace(in rays[index], ref hits[index]);
                }
            }
            catch (Exception exception)
            {
                Keep(context, exception);
            }
        }

        [MonoPInvokeCallback(typeof(Hooks.ModifyHitCallback))]
        private static double OnModifyHit(void* context, Event* hit)
        {
            try
            {
                return Of(context).hooks.ModifyHit(in *hit);
            }
            catch (Exception exception)
            {
                Keep(context, exception);
                return hit->Amount;
            }
        }

        [MonoPInvokeCallback(typeof(Hooks.CustomActionCallback))]
        private static uint OnCustomAction(void* context, Event* action, Command* commands)
        {
            try
            {
                var answers = new Answers { Commands = commands };
                Of(context).hooks.CustomAction(in *action, ref answers);
                return answers.Count;
            }
            catch (Exception exception)
            {
                Keep(context, exception);
                return 0;
            }
        }
    }
}
