// Plays a vertex animation texture that Covey has exported. It suits GLSL 3.30 and GLSL ES 3.00.
// Call coveyVertex in a vertex shader. Covey's docs/vertex-animation.md describes the texture.
// SPDX-License-Identifier: MIT

// In the space of the whole bake. For an instance that is not in use, the position is 0 and the index is -1.
struct CoveyVertex {
    vec3 position;
    vec3 normal;
    vec3 color;   // Linear. It multiplies the color of a material that takes a tint.
    float index;  // The member's, as in the CSV.
};

// The texel that is `offset` past the start of `row`. Rows count from the top, whichever way the file was loaded.
vec4 coveyTexel(sampler2D vat, int row, int offset) {
    ivec2 size = textureSize(vat, 0);
    ivec2 at = ivec2(offset % size.x, row + offset / size.x);
    if (texelFetch(vat, ivec2(0, 0), 0).x == 0.0) at.y = size.y - 1 - at.y;
    return texelFetch(vat, at, 0);
}

vec3 coveyRotate(vec4 quaternion, vec3 v) {
    return v + 2.0 * cross(quaternion.xyz, cross(quaternion.xyz, v) + quaternion.w * v);
}

// A playhead is twice a clip's number, plus the phase. It goes the shorter way round its clip.
float coveyMixPlayheads(float from, float to, float share) {
    float start = 2.0 * floor(from / 2.0);
    float phase = from - start + (to - from - round(to - from)) * share;
    return start + (phase < 0.0 || phase > 1.0 ? fract(phase) : phase);
}

// A vertex's position or normal at a playhead. `texel` is its place within one pose.
vec3 coveyPosed(sampler2D vat, vec4 part, float steps, float playhead, int texel) {
    float clipNumber = floor(playhead / 2.0);
    float place = (playhead - 2.0 * clipNumber) * steps;
    float before = min(floor(place), steps - 1.0);
    int each = 2 * int(part.w);
    int offset = (1 + int(clipNumber * (steps + 1.0) + before)) * each + texel;
    return mix(coveyTexel(vat, int(part.z), offset).xyz, coveyTexel(vat, int(part.z), offset + each).xyz, place - before);
}

// `partNumber` is the mesh's position in the description's parts, `instanceNumber` counts from 0, `secondUv` is the vertex's
// second set of UVs, and `seconds` counts from the bake's first frame.
CoveyVertex coveyVertex(sampler2D vat, int partNumber, int instanceNumber, vec2 secondUv, float seconds) {
    vec4 bake = coveyTexel(vat, 0, 0);
    vec4 part = coveyTexel(vat, 0, 1 + 2 * partNumber);
    float steps = coveyTexel(vat, 0, 2 + 2 * partNumber).x;

    // The allowance keeps a frame's own time from being rounded into the frame before.
    float last = bake.x - 1.0;
    float frame = seconds * bake.y + 0.001;
    frame = bake.z > 0.0 ? frame - last * floor(frame / last) : max(frame, 0.0);
    float whole = min(floor(frame), last);
    int row = int(part.x);
    int now = 4 * (int(whole) * int(part.y) + instanceNumber);
    int next = whole < last ? now + 4 * int(part.y) : now;

    CoveyVertex result;
    vec4 origin = coveyTexel(vat, row, now);
    vec4 nextOrigin = coveyTexel(vat, row, next);
    result.index = instanceNumber < int(part.y) ? abs(origin.w) - 1.0 : -1.0;
    // One that ends or jumps at the next frame stays as it is until then.
    float share = nextOrigin.w == abs(origin.w) ? clamp(frame - 0.001 - whole, 0.0, 1.0) : 0.0;
    vec4 rotation = coveyTexel(vat, row, now + 1);
    vec4 nextRotation = coveyTexel(vat, row, next + 1);
    rotation = normalize(mix(rotation, dot(rotation, nextRotation) < 0.0 ? -nextRotation : nextRotation, share));
    vec4 look = coveyTexel(vat, row, now + 2);
    vec3 scale = mix(look.xyz, coveyTexel(vat, row, next + 2).xyz, share);
    vec4 clips = coveyTexel(vat, row, now + 3);
    vec4 nextClips = coveyTexel(vat, row, next + 3);
    if (floor(clips.x / 2.0) == floor(nextClips.x / 2.0) && clips.z > 0.0 && nextClips.z > 0.0) {
        clips.x = coveyMixPlayheads(clips.x, nextClips.x, share);
        if (floor(clips.y / 2.0) == floor(nextClips.y / 2.0) && clips.w > 0.0 && nextClips.w > 0.0) {
            clips.y = coveyMixPlayheads(clips.y, nextClips.y, share);
            clips.zw = mix(clips.zw, nextClips.zw, share);
        }
    }

    int texel = 2 * (int(round(secondUv.x)) + 1024 * int(round(abs(secondUv.y - 0.5) - 0.5)));
    vec3 position = coveyTexel(vat, int(part.z), texel).xyz * (1.0 - clips.z - clips.w);
    vec3 normal = coveyTexel(vat, int(part.z), texel + 1).xyz * (1.0 - clips.z - clips.w);
    for (int at = 0; at < 2; ++at) {
        if (clips[2 + at] > 0.0) {
            position += coveyPosed(vat, part, steps, clips[at], texel) * clips[2 + at];
            normal += coveyPosed(vat, part, steps, clips[at], texel + 1) * clips[2 + at];
        }
    }

    bool isSeen = result.index >= 0.0;
    result.position = isSeen ? mix(origin.xyz, nextOrigin.xyz, share) + coveyRotate(rotation, position * scale) : vec3(0.0, 0.0, 0.0);
    result.normal = isSeen ? normalize(coveyRotate(rotation, normal * scale.yzx * scale.zxy)) : vec3(0.0, 1.0, 0.0);
    int rgb = int(look.w);
    vec3 srgb = vec3(float(rgb >> 16), float((rgb >> 8) & 255), float(rgb & 255)) / 255.0;
    result.color = mix(pow((srgb + 0.055) / 1.055, vec3(2.4, 2.4, 2.4)), srgb / 12.92, step(srgb, vec3(0.04045, 0.04045, 0.04045)));
    return result;
}
