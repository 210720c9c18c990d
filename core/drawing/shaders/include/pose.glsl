// Poses a vertex from the baked clips of a GpuMesh. `clips` holds a frame, the frame of the clip that is fading out,
// and the share of the first. A frame below 0 is the rest pose. `part` is 0 for the position and 1 for the normal.
// "stepped" is for low quality: it takes the nearest frames, and the normal of the stronger clip.

vec3 bakedVertex(int frame, int slot, int part)
{
    int texel = 2 * (frame * moving + slot) + part;
    return texelFetch(frames, ivec2(texel & 4095, texel >> 12), 0).xyz;
}

vec3 clipVertex(vec3 rest, float frame, int slot, int part)
{
#ifdef STEPPED
    return frame < 0.0 ? rest : bakedVertex(int(frame + 0.5), slot, part);
#else
    return frame < 0.0 ? rest : mix(bakedVertex(int(frame), slot, part), bakedVertex(int(ceil(frame)), slot, part), fract(frame));
#endif
}

vec3 posed(vec3 rest, vec3 clips, float slot, int part)
{
#if defined(POSED) || defined(STEPPED)
    if (slot >= 0.0) {
#ifdef STEPPED
        if (part == 1)
            return clipVertex(rest, clips.z < 0.5 ? clips.y : clips.x, int(slot), part);
#endif
        vec3 now = clipVertex(rest, clips.x, int(slot), part);
        return clips.z < 1.0 ? mix(clipVertex(rest, clips.y, int(slot), part), now, clips.z) : now;
    }
#endif
    return rest;
}
