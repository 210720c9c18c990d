// The structs and constants of covey.h, whose comments give the details. A Matrix4x4 has its translation in M41, M42
// and M43, as System.Numerics expects.

using System;
using System.Numerics;
using System.Runtime.InteropServices;

namespace Covey
{
    public enum Status { Ok, Argument, NotFound, Scene, Limit, Internal, SavedGame }

    [Flags]
    public enum EntityFlags : uint { None = 0, HasMembers = 1, HasEmitter = 2, HasCloth = 4, HasController = 8 }

    [Flags]
    public enum MaterialFlags : uint { None = 0, Tinted = 1, DoubleSided = 2, Unlit = 4, Masked = 8, Blended = 16 }

    public enum LightType : uint { Directional, Point, Spot }

    public enum NameKind { Counter, Fact, State }

    public enum HitKind : uint { Nothing, Member, Obstacle, Ground }

    public enum Passage : uint { Walking, Jump, Drop, Ladder }

    /// <summary>A text that belongs to a world, and lasts as long. Two are equal if their texts are.</summary>
    public readonly struct Handle : IEquatable<Handle>
    {
        private readonly IntPtr address;

        internal Handle(IntPtr address) { this.address = address; }

        public static bool operator ==(Handle one, Handle other) => one.address == other.address;
        public static bool operator !=(Handle one, Handle other) => one.address != other.address;
        public bool Equals(Handle other) => this == other;
        public override bool Equals(object obj) => obj is Handle other && this == other;
        public override int GetHashCode() => address.GetHashCode();
        public override string ToString() => Marshal.PtrToStringUTF8(address);
    }

    public struct Clock
    {
        public long Tick, LastTick;
        public double TickRate;
    }

    public struct Entity
    {
        public Handle Id, Name;
        public EntityFlags Flags;
        public uint Members, ClothColumns, ClothRows;
        public Matrix4x4 Transform;
    }

    public struct Member
    {
        public Handle State;
        public uint Index, Visible;
        public Vector3 Position;
        public Quaternion Rotation;
        public Vector3 Velocity;
        public Vector4 Color;
        public float Radius, Scale;
    }

    public struct Particle
    {
        public ulong Index;
        public Vector3 Position, Tail;
        public Vector4 Color;
        public float Size, Rotation;
        public uint Frame, Reserved;
    }

    public struct Vertex
    {
        public Vector3 Position, Normal;
    }

    public struct Property
    {
        public Handle Id, Help;
        public double Value, Minimum, Maximum;
    }

    public struct SceneEvent
    {
        public Handle Name, Detail, Entity;
        public uint Index;
        public Vector3 Position;
        public float Impulse;
        public uint Reserved;
        public double Value;
        public uint HasValue;
        public float Strength;
        public int NoteKey, NoteVelocity;
        public float NoteSeconds;
    }

    public struct Draw
    {
        public Handle Entity, Model, Node, Shape;
        public uint Mesh, Instances;
    }

    /// <summary>From a mesh's space to the world. The W of each row is the translation.</summary>
    public struct Rows
    {
        public Vector4 X, Y, Z;
    }

    public struct Instance
    {
        public Rows Transform;
        public Vector4 Color;
        public float Clip, Phase, FadingClip, FadingPhase, Weight;
        public uint Index;
    }

    public struct Texture
    {
        public IntPtr Bytes;
        public UIntPtr Length;
        public Matrix3x2 Transform;
        public uint UvSet, WrapAcross, WrapDown, Smooth;

        /// <summary>A copy of its PNG, JPEG or WebP file, or no bytes. Call it before the scene is changed.</summary>
        public byte[] ToFile() => Native.Copy(Bytes, Length);
    }

    public struct Textures
    {
        public Texture BaseColor, MetalnessAndRoughness, Normals, Occlusion, Emission;
    }

    public struct Material
    {
        public Handle Name;
        public uint FirstTriangle, Triangles;
        public Vector4 Color;
        public Vector3 Emission;
        public float Glow, Metalness, Roughness, NormalScale, OcclusionStrength, AlphaCutoff;
        public MaterialFlags Flags;
        public Textures Textures;
    }

    public struct MeshVertex
    {
        public Vector3 Position, Normal;
        public Vector2 Uv, SecondUv;
        public Vector4 Color;
    }

    public struct Triangle
    {
        public uint A, B, C;
    }

    public struct Clip
    {
        public Handle Name;
        public float Seconds;
    }

    public struct Light
    {
        public Handle Entity;
        public Matrix4x4 Transform;
        public Vector3 Color;
        public float Intensity, Range, ConeAngle;
        public LightType Type;
        public uint Shadows;
    }

    public struct Camera
    {
        public Handle Entity;
        public Matrix4x4 Transform;
        public float FieldOfView, Height;
    }

    public struct Name
    {
        public Handle Id;
        public NameKind Kind;
    }

    public struct Hit
    {
        public Handle Entity;
        public HitKind Kind;
        public uint Index;
        public float Distance;
        public Vector3 Position, Normal;
    }

    public struct Corner
    {
        public Vector3 Position;
        public Passage By;
    }
}
