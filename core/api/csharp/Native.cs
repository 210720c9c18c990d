// The calls of covey.h. A vector that may be missing goes as an array of one, or as null.

using System;
using System.Numerics;
using System.Runtime.InteropServices;

namespace Covey
{
    internal sealed class WorldHandle : SafeHandle
    {
        /// <summary>The library may call it until the world is freed.</summary>
        internal HostFiles Files;

        public WorldHandle() : base(IntPtr.Zero, true) { }

        public override bool IsInvalid => handle == IntPtr.Zero;

        protected override bool ReleaseHandle()
        {
            Native.covey_free_world(handle);
            Files?.Dispose();
            return true;
        }
    }

    internal struct Host
    {
        public IntPtr User, ReadFile;
    }

    internal static class Native
    {
        private const string Library = "covey";

        internal static byte[] Copy(IntPtr address, UIntPtr length)
        {
            var bytes = new byte[(int)length];
            if (bytes.Length > 0) Marshal.Copy(address, bytes, 0, bytes.Length);
            return bytes;
        }

        [DllImport(Library)]
        internal static extern Handle covey_last_error();
        [DllImport(Library)]
        internal static extern Handle covey_version();
        [DllImport(Library)]
        internal static extern Status covey_load_file(byte[] path, int threads, out WorldHandle world);
        [DllImport(Library)]
        internal static extern Status covey_load_hosted(byte[] text, UIntPtr length, byte[] folder, int threads,
            ref Host host, UIntPtr size, out WorldHandle world);
        [DllImport(Library)]
        internal static extern void covey_free_world(IntPtr world);
        [DllImport(Library)]
        internal static extern Status covey_step(WorldHandle world);
        [DllImport(Library)]
        internal static extern Status covey_get_clock(WorldHandle world, out Clock clock, UIntPtr size);
        [DllImport(Library)]
        internal static extern Status covey_get_hash(WorldHandle world, out ulong hash);
        [DllImport(Library)]
        internal static extern Status covey_get_warnings(WorldHandle world, out Handle text);
        [DllImport(Library)]
        internal static extern Status covey_get_handle(WorldHandle world, byte[] text, out Handle handle);
        [DllImport(Library)]
        internal static extern Status covey_read_entities(WorldHandle world, float blend, [Out] Entity[] items,
            UIntPtr size, UIntPtr capacity, out UIntPtr count);
        [DllImport(Library)]
        internal static extern Status covey_read_members(WorldHandle world, Handle entity, float blend,
            [Out] Member[] items, UIntPtr size, UIntPtr capacity, out UIntPtr count);
        [DllImport(Library)]
        internal static extern Status covey_read_particles(WorldHandle world, Handle entity, float blend,
            [Out] Particle[] items, UIntPtr size, UIntPtr capacity, out UIntPtr count);
        [DllImport(Library)]
        internal static extern Status covey_read_cloth(WorldHandle world, Handle entity, float blend,
            [Out] Vertex[] items, UIntPtr size, UIntPtr capacity, out UIntPtr count);
        [DllImport(Library)]
        internal static extern Status covey_read_properties(WorldHandle world, Handle entity, [Out] Property[] items,
            UIntPtr size, UIntPtr capacity, out UIntPtr count);
        [DllImport(Library)]
        internal static extern Status covey_read_events(WorldHandle world, [Out] SceneEvent[] items, UIntPtr size,
            UIntPtr capacity, out UIntPtr count);
        [DllImport(Library)]
        internal static extern Status covey_get_field(WorldHandle world, Handle path, out Handle json);
        [DllImport(Library)]
        internal static extern Status covey_get_number(WorldHandle world, Handle path, out double value);
        [DllImport(Library)]
        internal static extern Status covey_read_draws(WorldHandle world, float blend, [Out] Draw[] items,
            UIntPtr size, UIntPtr capacity, out UIntPtr count);
        [DllImport(Library)]
        internal static extern Status covey_read_instances(WorldHandle world, uint draw, float blend,
            [Out] Instance[] items, UIntPtr size, UIntPtr capacity, out UIntPtr count);
        [DllImport(Library)]
        internal static extern Status covey_read_materials(WorldHandle world, uint draw, float blend,
            [Out] Material[] items, UIntPtr size, UIntPtr capacity, out UIntPtr count);
        [DllImport(Library)]
        internal static extern Status covey_read_vertices(WorldHandle world, uint mesh, int clip, float phase,
            [Out] MeshVertex[] items, UIntPtr size, UIntPtr capacity, out UIntPtr count);
        [DllImport(Library)]
        internal static extern Status covey_read_triangles(WorldHandle world, uint mesh, [Out] Triangle[] items,
            UIntPtr size, UIntPtr capacity, out UIntPtr count);
        [DllImport(Library)]
        internal static extern Status covey_read_clips(WorldHandle world, uint mesh, [Out] Clip[] items,
            UIntPtr size, UIntPtr capacity, out UIntPtr count);
        [DllImport(Library)]
        internal static extern Status covey_read_lights(WorldHandle world, float blend, [Out] Light[] items,
            UIntPtr size, UIntPtr capacity, out UIntPtr count);
        [DllImport(Library)]
        internal static extern Status covey_read_cameras(WorldHandle world, float blend, [Out] Camera[] items,
            UIntPtr size, UIntPtr capacity, out UIntPtr count);
        [DllImport(Library)]
        internal static extern Status covey_read_names(WorldHandle world, Handle entity, [Out] Name[] items,
            UIntPtr size, UIntPtr capacity, out UIntPtr count);
        [DllImport(Library)]
        internal static extern Status covey_read_values(WorldHandle world, Handle entity, Handle name,
            [Out] double[] items, UIntPtr capacity, out UIntPtr count);
        [DllImport(Library)]
        internal static extern Status covey_get_value(WorldHandle world, Handle entity, uint index, Handle name,
            out double value);
        [DllImport(Library)]
        internal static extern Status covey_set_value(WorldHandle world, Handle entity, uint index, Handle name,
            double value);
        [DllImport(Library)]
        internal static extern Status covey_release_fact(WorldHandle world, Handle entity, uint index, Handle name);
        [DllImport(Library)]
        internal static extern Status covey_get_state(WorldHandle world, Handle entity, uint index, out Handle state,
            out float seconds);
        [DllImport(Library)]
        internal static extern Status covey_set_state(WorldHandle world, Handle entity, uint index, Handle state);
        [DllImport(Library)]
        internal static extern Status covey_find_within(WorldHandle world, Vector3[] center, float radius,
            Handle among, [Out] Hit[] items, UIntPtr size, UIntPtr capacity, out UIntPtr count);
        [DllImport(Library)]
        internal static extern Status covey_cast_ray(WorldHandle world, Vector3[] from, Vector3[] to, Handle among,
            out Hit hit, UIntPtr size);
        [DllImport(Library)]
        internal static extern Status covey_find_path(WorldHandle world, Handle entity, Vector3[] from, Vector3[] to,
            out uint reaches, [Out] Corner[] items, UIntPtr size, UIntPtr capacity, out UIntPtr count);
        [DllImport(Library)]
        internal static extern Status covey_set_input(WorldHandle world, Handle entity, Vector3[] move,
            Vector3[] pointer, Handle[] buttons, UIntPtr count);
        [DllImport(Library)]
        internal static extern Status covey_set_field(WorldHandle world, Handle path, byte[] json);
        [DllImport(Library)]
        internal static extern Status covey_set_number(WorldHandle world, Handle path, double value);
        [DllImport(Library)]
        internal static extern Status covey_set_entity(WorldHandle world, Handle entity, byte[] json);
        [DllImport(Library)]
        internal static extern Status covey_remove_entity(WorldHandle world, Handle entity);
        [DllImport(Library)]
        internal static extern Status covey_add_file(WorldHandle world, byte[] bytes, UIntPtr length, out Handle path);
        [DllImport(Library)]
        internal static extern Status covey_add_mesh(WorldHandle world, Vector3[] positions, UIntPtr vertices,
            Triangle[] corners, UIntPtr triangles, out Handle path);
        [DllImport(Library)]
        internal static extern Status covey_move_entity(WorldHandle world, Handle entity, Vector3[] position,
            Vector3[] rotation);
        [DllImport(Library)]
        internal static extern Status covey_move_member(WorldHandle world, Handle entity, uint index,
            Vector3[] position, Vector3[] velocity);
        [DllImport(Library)]
        internal static extern Status covey_spawn(WorldHandle world, Handle entity, Vector3[] position,
            Vector3[] rotation, out uint first);
        [DllImport(Library)]
        internal static extern Status covey_despawn(WorldHandle world, Handle entity, uint index);
        [DllImport(Library)]
        internal static extern Status covey_send_value(WorldHandle world, Handle name, double value, Handle entity,
            uint index, Vector3[] origin);
        [DllImport(Library)]
        internal static extern Status covey_broadcast_value(WorldHandle world, Handle name, double value,
            Vector3[] origin, float radius);
        [DllImport(Library)]
        internal static extern Status covey_save_game(WorldHandle world, out IntPtr bytes, out UIntPtr length);
        [DllImport(Library)]
        internal static extern Status covey_load_game(WorldHandle world, byte[] bytes, UIntPtr length);
    }
}
