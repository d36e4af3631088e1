using System;

namespace Riposte
{
    /// <summary>
    /// A world, for one thread at a time. An actor is its handle. Only Save, Snapshot and errors make garbage.
    /// </summary>
    public sealed unsafe class World : NativeObject
    {
        private readonly HookBridge bridge;

        public World(Rules rules, WorldDesc desc = default, WorldHooks hooks = null)
        {
            IntPtr compiled = rules.Handle;
            bridge = hooks == null ? null : new HookBridge(hooks, out desc.Hooks);
            Error error;
            IntPtr made = Native.rp_world_create(compiled, &desc, &error);
            if (made == IntPtr.Zero)
            {
                bridge?.Free();
            }
            Handle = RiposteException.ThrowIfNull(made, &error);
            Rules = rules;
            rules.Retain();
        }

        public Rules Rules { get; private set; }
        public ulong Hash => Native.rp_world_hash(Handle);

        public WorldInfo Info
        {
            get
            {
                WorldInfo info;
                Native.rp_world_read(Handle, &info);
                return info;
            }
        }

        /// <summary>Those of the last step, after those of the commands before it. Good until the next step.</summary>
        public NativeList<Event> Events
        {
            get
            {
                uint count;
                return new NativeList<Event>(this, Native.rp_world_events(Handle, &count), count);
            }
        }

        public NativeList<Event> Step() => Advance(null, 0);

        public NativeList<Event> Step(Input input) => Advance(&input, 1);

        public NativeList<Event> Step(NativeList<Input> inputs) => Advance(inputs.Items, inputs.Count);

        /// <summary>With a `count`, only the first so many.</summary>
        public NativeList<Event> Step(Input[] inputs, int count = int.MaxValue)
        {
            fixed (Input* first = inputs)
            {
                return Advance(first, Math.Max(0, Math.Min(count, inputs.Length)));
            }
        }

        /// <summary>Returns false if the rules refuse it.</summary>
        public bool Command(Command command) => Run(&command);

        public uint Spawn(
            Name type, uint team = 0, Vec3 position = default, Vec3 facing = default, uint drive = 0, uint userTag = 0)
        {
            var command = new Command
            {
                Kind = Rp.CommandSpawn,
                Name = type,
                Team = team,
                Point = position,
                Direction = facing,
                Flags = drive,
                Index = userTag,
            };
            Run(&command);
            return command.Actor;
        }

        /// <summary>The game's own pose for an actor: a transform for the bone of each hitbox of its rig.</summary>
        public void Pose(uint actor, Transform[] bones, Transform[] rest = null)
        {
            if (rest != null && rest.Length != bones.Length)
            {
                throw new ArgumentException("There must be a rest transform for each bone.", nameof(rest));
            }
            fixed (Transform* posed = bones, resting = rest)
            {
                Check(Native.rp_actors_pose_bones(Handle, &actor, 1, posed, resting, (uint)bones.Length));
            }
        }

        public ActorInfo Actor(uint actor)
        {
            ActorInfo info;
            RiposteException.ThrowIfFailed(Native.rp_actor_read(Handle, actor, &info));
            return info;
        }

        public double Attribute(uint actor, Name attribute) => Native.rp_actor_attribute(Handle, actor, attribute);

        public bool Has(uint actor, Name tag) => Native.rp_actor_tag_count(Handle, actor, tag) > 0;

        public AbilityInfo Ability(uint actor, Name ability)
        {
            AbilityInfo info;
            RiposteException.ThrowIfFailed(Native.rp_actor_ability(Handle, actor, ability, &info));
            return info;
        }

        /// <summary>Like the next two, returns how many there are and fills in as many as fit.</summary>
        public int Effects(uint actor, EffectInfo[] effects)
        {
            fixed (EffectInfo* first = effects)
            {
                return (int)Native.rp_actor_effects(Handle, actor, first, (uint)effects.Length);
            }
        }

        public int Slots(uint actor, SlotInfo[] slots, SlotQuery query = default)
        {
            fixed (SlotInfo* first = slots)
            {
                return (int)Native.rp_actor_slots(Handle, actor, &query, first, (uint)slots.Length);
            }
        }

        public int Explain(Event hit, Contribution[] contributions)
        {
            fixed (Contribution* first = contributions)
            {
                return (int)Native.rp_world_explain_event(Handle, &hit, first, (uint)contributions.Length);
            }
        }

        /// <summary>Returns the size. The buffer is replaced only if it is too small.</summary>
        public int Snapshot(ref byte[] buffer)
        {
            int size = (int)Native.rp_world_snapshot(Handle, null, UIntPtr.Zero);
            buffer = buffer != null && buffer.Length >= size ? buffer : new byte[size + size / 4];
            fixed (byte* bytes = buffer)
            {
                return (int)Native.rp_world_snapshot(Handle, bytes, (UIntPtr)buffer.Length);
            }
        }

        /// <summary>
        /// Only for a snapshot that this program took; anything from a file or the network needs Load.
        /// </summary>
        public void Restore(byte[] snapshot, int size)
        {
            Version++;
            fixed (byte* bytes = snapshot)
            {
                Check(Native.rp_world_restore(Handle, bytes, (UIntPtr)Math.Max(0, Math.Min(size, snapshot.Length))));
            }
        }

        public byte[] Save()
        {
            var save = new byte[(int)Native.rp_world_save(Handle, null, UIntPtr.Zero)];
            fixed (byte* bytes = save)
            {
                Native.rp_world_save(Handle, bytes, (UIntPtr)save.Length);
            }
            return save;
        }

        public void Load(byte[] save)
        {
            Version++;
            fixed (byte* bytes = save)
            {
                Check(Native.rp_world_load(Handle, bytes, (UIntPtr)save.Length));
            }
        }

        /// <summary>Swaps the rules. On failure the world stands as it was.</summary>
        public void Reload(Rules rules)
        {
            Version++;
            int status = Native.rp_world_reload(Handle, rules.Handle);
            if (status == Rp.Ok)
            {
                rules.Retain();
                Rules.Release();
                Rules = rules;
            }
            Check(status);
        }

        private protected override void Destroy(IntPtr made)
        {
            Native.rp_world_destroy(made);
            bridge?.Free();
            Rules.Release();
        }

        // These two hold the world, in case a hook disposes of it.
        private NativeList<Event> Advance(Input* inputs, int count)
        {
            IntPtr world = Handle;
            Version++;
            Retain();
            int status = Native.rp_world_step(world, inputs, (uint)count);
            Release();
            Check(status);
            return Events;
        }

        private bool Run(Command* command)
        {
            IntPtr world = Handle;
            Retain();
            int status = Native.rp_world_command(world, command);
            Release();
            return Check(status);
        }

        private bool Check(int status)
        {
            bridge?.Rethrow();
            if (status != Rp.Ok && status != Rp.Refused)
            {
                throw new RiposteException((uint)status, Utf8.Decode(Native.rp_world_error(Handle)));
            }
            return status == Rp.Ok;
        }
    }
}
