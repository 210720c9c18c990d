// The calls that give lists. Each fills the start of an array of yours, which may be null, and returns how many items
// there are. It replaces an array that is too short, so a game that keeps its arrays makes no garbage.

using System;
using System.Numerics;
using System.Runtime.InteropServices;

namespace Covey
{
    public sealed partial class World
    {
        public int ReadEntities(ref Entity[] items, float blend = 1)
        {
            UIntPtr count;
            do Check(Native.covey_read_entities(world, blend, items, Size<Entity>(), Room(items), out count));
            while (Grow(ref items, count));
            return (int)count;
        }

        public int ReadMembers(Text entity, ref Member[] items, float blend = 1)
        {
            UIntPtr count;
            do Check(Native.covey_read_members(
                world, Of(entity), blend, items, Size<Member>(), Room(items), out count));
            while (Grow(ref items, count));
            return (int)count;
        }

        public int ReadParticles(Text entity, ref Particle[] items, float blend = 1)
        {
            UIntPtr count;
            do Check(Native.covey_read_particles(
                world, Of(entity), blend, items, Size<Particle>(), Room(items), out count));
            while (Grow(ref items, count));
            return (int)count;
        }

        public int ReadCloth(Text entity, ref Vertex[] items, float blend = 1)
        {
            UIntPtr count;
            do Check(Native.covey_read_cloth(world, Of(entity), blend, items, Size<Vertex>(), Room(items), out count));
            while (Grow(ref items, count));
            return (int)count;
        }

        public int ReadProperties(Text entity, ref Property[] items)
        {
            UIntPtr count;
            do Check(Native.covey_read_properties(world, Of(entity), items, Size<Property>(), Room(items), out count));
            while (Grow(ref items, count));
            return (int)count;
        }

        public int ReadEvents(ref SceneEvent[] items)
        {
            UIntPtr count;
            do Check(Native.covey_read_events(world, items, Size<SceneEvent>(), Room(items), out count));
            while (Grow(ref items, count));
            return (int)count;
        }

        public int ReadNames(Text entity, ref Name[] items)
        {
            UIntPtr count;
            do Check(Native.covey_read_names(world, Of(entity), items, Size<Name>(), Room(items), out count));
            while (Grow(ref items, count));
            return (int)count;
        }

        public int ReadValues(Text entity, Text name, ref double[] items)
        {
            UIntPtr count;
            do Check(Native.covey_read_values(world, Of(entity), Of(name), items, Room(items), out count));
            while (Grow(ref items, count));
            return (int)count;
        }

        public int ReadDraws(ref Draw[] items, float blend = 1)
        {
            UIntPtr count;
            do Check(Native.covey_read_draws(world, blend, items, Size<Draw>(), Room(items), out count));
            while (Grow(ref items, count));
            return (int)count;
        }

        public int ReadInstances(int draw, ref Instance[] items, float blend = 1)
        {
            UIntPtr count;
            do Check(Native.covey_read_instances(
                world, (uint)draw, blend, items, Size<Instance>(), Room(items), out count));
            while (Grow(ref items, count));
            return (int)count;
        }

        public int ReadMaterials(int draw, ref Material[] items, float blend = 1)
        {
            UIntPtr count;
            do Check(Native.covey_read_materials(
                world, (uint)draw, blend, items, Size<Material>(), Room(items), out count));
            while (Grow(ref items, count));
            return (int)count;
        }

        /// <summary>A clip of -1 is the mesh at rest.</summary>
        public int ReadVertices(uint mesh, int clip, float phase, ref MeshVertex[] items)
        {
            UIntPtr count;
            do Check(Native.covey_read_vertices(
                world, mesh, clip, phase, items, Size<MeshVertex>(), Room(items), out count));
            while (Grow(ref items, count));
            return (int)count;
        }

        public int ReadTriangles(uint mesh, ref Triangle[] items)
        {
            UIntPtr count;
            do Check(Native.covey_read_triangles(world, mesh, items, Size<Triangle>(), Room(items), out count));
            while (Grow(ref items, count));
            return (int)count;
        }

        public int ReadClips(uint mesh, ref Clip[] items)
        {
            UIntPtr count;
            do Check(Native.covey_read_clips(world, mesh, items, Size<Clip>(), Room(items), out count));
            while (Grow(ref items, count));
            return (int)count;
        }

        public int ReadLights(ref Light[] items, float blend = 1)
        {
            UIntPtr count;
            do Check(Native.covey_read_lights(world, blend, items, Size<Light>(), Room(items), out count));
            while (Grow(ref items, count));
            return (int)count;
        }

        public int ReadCameras(ref Camera[] items, float blend = 1)
        {
            UIntPtr count;
            do Check(Native.covey_read_cameras(world, blend, items, Size<Camera>(), Room(items), out count));
            while (Grow(ref items, count));
            return (int)count;
        }

        /// <summary>Among is an id, "#tag", "" for no members, or default for all.</summary>
        public int FindWithin(Vector3 center, float radius, Text among, ref Hit[] items)
        {
            UIntPtr count;
            do Check(Native.covey_find_within(
                world, First(center), radius, Of(among), items, Size<Hit>(), Room(items), out count));
            while (Grow(ref items, count));
            return (int)count;
        }

        public int FindPath(Text entity, Vector3 from, Vector3 to, out bool reaches, ref Corner[] items)
        {
            UIntPtr count;
            uint arrives;
            do Check(Native.covey_find_path(
                world, Of(entity), First(from), Second(to), out arrives, items, Size<Corner>(), Room(items), out count));
            while (Grow(ref items, count));
            reaches = arrives != 0;
            return (int)count;
        }

        private static UIntPtr Size<T>() => (UIntPtr)Marshal.SizeOf<T>();

        private static UIntPtr Room(Array items) => (UIntPtr)(items?.Length ?? 0);

        private static bool Grow<T>(ref T[] items, UIntPtr count)
        {
            if (items != null && items.Length >= (int)count) return false;
            items = new T[(int)count + (int)count / 2];
            return true;
        }
    }
}
