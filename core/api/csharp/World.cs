using System;
using System.Numerics;
using System.Text;

namespace Covey
{
    /// <summary>A call has failed, and has changed nothing.</summary>
    public sealed class CoveyException : Exception
    {
        internal CoveyException(Status status, string message, Exception cause) : base(message, cause)
        {
            Status = status;
        }

        public Status Status { get; }
    }

    /// <summary>A string, or a Handle, which costs less.</summary>
    public readonly struct Text
    {
        internal readonly string String;
        internal readonly Handle Handle;

        private Text(string text, Handle handle)
        {
            String = text;
            Handle = handle;
        }

        public static implicit operator Text(string text) => new Text(text, default(Handle));
        public static implicit operator Text(Handle handle) => new Text(null, handle);
    }

    /// <summary>
    /// A scene and one run of it. The methods are the calls of covey.h, which has the details. Places are in meters,
    /// right-handed, with +Y up. One thread at a time may use a world.
    /// </summary>
    public sealed partial class World : IDisposable
    {
        private readonly WorldHandle world;
        private readonly Vector3[] first = new Vector3[1], second = new Vector3[1];

        /// <summary>A tick uses at most so many threads; 0 is one for each core.</summary>
        public World(string path, int threads = 0)
        {
            Check(Native.covey_load_file(Utf8(path), threads, out world));
        }

        /// <summary>Reads the scene and its assets through a function, which gives null for a missing file.</summary>
        public World(string path, Func<string, byte[]> readFile, int threads = 0)
        {
            byte[] scene = readFile(path) ?? throw new CoveyException(Status.Scene, path + ": no such file", null);
            var files = new HostFiles(readFile);
            Host host = files.Host;
            byte[] folder = Utf8(path.Substring(0, path.LastIndexOfAny(new[] { '/', '\\' }) + 1));
            Status status = Native.covey_load_hosted(
                scene, (UIntPtr)scene.Length, folder, threads, ref host, Size<Host>(), out world);
            world.Files = files;
            if (status != Status.Ok) files.Dispose();
            Check(status);
        }

        public static string Version => Native.covey_version().ToString();

        public Clock Clock
        {
            get
            {
                Check(Native.covey_get_clock(world, out Clock clock, Size<Clock>()));
                return clock;
            }
        }

        /// <summary>As "covey simulate" prints it.</summary>
        public string Hash
        {
            get
            {
                Check(Native.covey_get_hash(world, out ulong hash));
                return hash.ToString("x16");
            }
        }

        /// <summary>A line each.</summary>
        public string Warnings
        {
            get
            {
                Check(Native.covey_get_warnings(world, out Handle text));
                return text.ToString();
            }
        }

        public void Dispose() => world.Dispose();

        public void Step() => Check(Native.covey_step(world));

        public Handle GetHandle(string text)
        {
            Check(Native.covey_get_handle(world, Utf8(text), out Handle handle));
            return handle;
        }

        /// <summary>As JSON.</summary>
        public string GetField(Text path)
        {
            Check(Native.covey_get_field(world, Of(path), out Handle json));
            return json.ToString();
        }

        public double GetNumber(Text path)
        {
            Check(Native.covey_get_number(world, Of(path), out double value));
            return value;
        }

        public double GetValue(Text entity, uint index, Text name)
        {
            Check(Native.covey_get_value(world, Of(entity), index, Of(name), out double value));
            return value;
        }

        public Handle GetState(Text entity, uint index, out float seconds)
        {
            Check(Native.covey_get_state(world, Of(entity), index, out Handle state, out seconds));
            return state;
        }

        /// <summary>Among is an id, "#tag", "" for no members, or default for all.</summary>
        public Hit CastRay(Vector3 from, Vector3 to, Text among = default(Text))
        {
            Check(Native.covey_cast_ray(world, First(from), Second(to), Of(among), out Hit hit, Size<Hit>()));
            return hit;
        }

        public void SetValue(Text entity, uint index, Text name, double value) =>
            Check(Native.covey_set_value(world, Of(entity), index, Of(name), value));

        public void ReleaseFact(Text entity, uint index, Text name) =>
            Check(Native.covey_release_fact(world, Of(entity), index, Of(name)));

        public void SetState(Text entity, uint index, Text state) =>
            Check(Native.covey_set_state(world, Of(entity), index, Of(state)));

        /// <summary>The buttons are those that are down.</summary>
        public void SetInput(Text entity, Vector3? move, Vector3? pointer = null, Handle[] buttons = null) =>
            Check(Native.covey_set_input(world, Of(entity), First(move), Second(pointer), buttons, Room(buttons)));

        public void SetField(Text path, string json) => Check(Native.covey_set_field(world, Of(path), Utf8(json)));

        public void SetNumber(Text path, double value) => Check(Native.covey_set_number(world, Of(path), value));

        public void SetEntity(Text entity, string json) =>
            Check(Native.covey_set_entity(world, Of(entity), Utf8(json)));

        public void RemoveEntity(Text entity) => Check(Native.covey_remove_entity(world, Of(entity)));

        /// <summary>Returns a path for fields such as "obstacle.mesh". One must have it by the next step.</summary>
        public string AddFile(byte[] bytes)
        {
            Check(Native.covey_add_file(world, bytes, Room(bytes), out Handle path));
            return path.ToString();
        }

        public string AddMesh(Vector3[] positions, Triangle[] triangles)
        {
            Check(Native.covey_add_mesh(
                world, positions, Room(positions), triangles, Room(triangles), out Handle path));
            return path.ToString();
        }

        public void MoveEntity(Text entity, Vector3 position, Vector3? rotation = null) =>
            Check(Native.covey_move_entity(world, Of(entity), First(position), Second(rotation)));

        public void MoveMember(Text entity, uint index, Vector3 position, Vector3? velocity = null) =>
            Check(Native.covey_move_member(world, Of(entity), index, First(position), Second(velocity)));

        /// <summary>Returns the index of the first new member.</summary>
        public uint Spawn(Text template, Vector3 position, Vector3? rotation = null)
        {
            Check(Native.covey_spawn(world, Of(template), First(position), Second(rotation), out uint index));
            return index;
        }

        public void Despawn(Text entity, uint index) => Check(Native.covey_despawn(world, Of(entity), index));

        public void Send(Text name, Text entity, uint index, double value = 1, Vector3? origin = null) =>
            Check(Native.covey_send_value(world, Of(name), value, Of(entity), index, First(origin)));

        public void Broadcast(Text name, Vector3 origin, float radius = float.PositiveInfinity, double value = 1) =>
            Check(Native.covey_broadcast_value(world, Of(name), value, First(origin), radius));

        /// <summary>These bytes load on any platform, and in any later release.</summary>
        public byte[] SaveGame()
        {
            Check(Native.covey_save_game(world, out IntPtr address, out UIntPtr length));
            byte[] bytes = Native.Copy(address, length);
            GC.KeepAlive(this);
            return bytes;
        }

        public void LoadGame(byte[] bytes) => Check(Native.covey_load_game(world, bytes, Room(bytes)));

        private static byte[] Utf8(string text) => text == null ? null : Encoding.UTF8.GetBytes(text + '\0');

        private static Vector3[] Boxed(Vector3? vector, Vector3[] box)
        {
            box[0] = vector.GetValueOrDefault();
            return vector.HasValue ? box : null;
        }

        private Vector3[] First(Vector3? vector) => Boxed(vector, first);

        private Vector3[] Second(Vector3? vector) => Boxed(vector, second);

        private Handle Of(Text text) => text.String == null ? text.Handle : GetHandle(text.String);

        private void Check(Status status)
        {
            Exception cause = world.Files?.Failure;
            if (cause != null) world.Files.Failure = null;
            if (status != Status.Ok) throw new CoveyException(status, Native.covey_last_error().ToString(), cause);
        }
    }
}
