// Poses a vertex from the texture of a GpuMesh. INSTANCE_DATA holds a frame, the frame of the clip that is fading
// out, and the share of the first; UV1.x is the vertex's slot. A shadow is laid flat, as in shadow.vert.
VARYING vec4 tint;
VARYING vec3 smoothNormal;

vec3 baked(int frame, int slot, int part)
{
    int texel = 2 * (frame * moving + slot) + part;
    return texelFetch(frames, ivec2(texel % 2048, texel / 2048), 0).xyz;
}

vec3 posed(vec3 rest, float frame, int slot, int part)
{
    return frame < 0.0 ? rest : mix(baked(int(frame), slot, part), baked(int(frame) + 1, slot, part), fract(frame));
}

vec3 blended(vec3 rest, vec3 data, int slot, int part)
{
    if (slot < 0)
        return rest;
    vec3 now = posed(rest, data.x, slot, part);
    return data.z < 1.0 ? mix(posed(rest, data.y, slot, part), now, data.z) : now;
}

void MAIN()
{
    VERTEX = blended(VERTEX, INSTANCE_DATA.xyz, int(UV1.x), 0);
    vec3 world = (INSTANCE_MODEL_MATRIX * vec4(VERTEX, 1.0)).xyz;
    if (isShadow) {
        tint = vec4(0.0, 0.0, 0.0, CAMERA_POSITION.y > 0.0 && world.y > -0.1 ? 0.2 / (1.0 + 0.04 * world.y) : 0.0);
        POSITION = VIEWPROJECTION_MATRIX * vec4(world.x, 0.0, world.z, 1.0);
        POSITION.z = POSITION.w * 0.999995;
        return;
    }
    mat3 axes = mat3(INSTANCE_MODEL_MATRIX);
    smoothNormal = mat3(cross(axes[1], axes[2]), cross(axes[2], axes[0]), cross(axes[0], axes[1])) * blended(NORMAL, INSTANCE_DATA.xyz, int(UV1.x), 1);
    tint = vec4(pow(INSTANCE_COLOR.rgb, vec3(2.2)), 1.0) * COLOR;
    POSITION = VIEWPROJECTION_MATRIX * vec4(world, 1.0);
}
