#version 440
// Ambient occlusion, from the camera's depths: the share of the sky that things within a distance leave to each pixel.
#include "depth.glsl"
#include "sampling.glsl"

layout(location = 0) in vec2 qt_TexCoord0;
layout(location = 0) out vec4 fragColor;
layout(std140, binding = 0) uniform Uniforms {
    mat4 qt_Matrix;
    float qt_Opacity;
    vec4 lens;  // PassUniforms::occlusion.
    float sampleIndex;
};
layout(binding = 1) uniform sampler2D depths;

// In the eye's space, but with Y down and Z ahead.
vec3 pointAt(vec2 texel)
{
    vec2 size = vec2(textureSize(depths, 0));
    texel = clamp(floor(texel), vec2(0.0), size - 1.0);
    float depth = unpackedDepth(texelFetch(depths, ivec2(texel), 0));
    return vec3(((texel + 0.5) / size - 0.5) * lens.xy * mix(depth, 1.0, lens.z), depth);
}

// Toward the neighbor that is more likely on the same surface.
vec3 stepAlong(vec2 texel, vec3 point, vec2 axis)
{
    vec3 after = pointAt(texel + axis) - point;
    vec3 before = point - pointAt(texel - axis);
    return before == vec3(0.0) || (after != vec3(0.0) && abs(after.z) < abs(before.z)) ? after : before;
}

void main()
{
    const int taps = 10;
    vec2 size = vec2(textureSize(depths, 0));
    vec2 texel = floor(qt_TexCoord0 * size) + 0.5;
    vec3 point = pointAt(texel);
    vec3 normal = normalize(cross(stepAlong(texel, point, vec2(0.0, 1.0)), stepAlong(texel, point, vec2(1.0, 0.0))));
    float texelSize = lens.y * mix(point.z, 1.0, lens.z) / size.y;
    float radius = min(lens.w / texelSize, 0.3 * size.y);
    float turn = pixelNoise(sampleIndex);
    float blocked = 0.0;
    for (int at = 0; at < taps; ++at) {
        // Near things hide more, so the taps crowd toward the middle.
        vec2 offset = discPoint(at, taps, turn);
        vec3 toward = pointAt(texel + offset * (length(offset) * radius + 1.5)) - point;
        float span = length(toward) + 1e-6;
        blocked += max((dot(toward, normal) - 0.2 * texelSize) / span - 0.08, 0.0) * (1.0 - smoothstep(0.6, 1.5, span / max(lens.w, 1e-6)));
    }
    fragColor = vec4(vec3(max(1.0 - 2.1 * blocked / float(taps), 0.0)), 1.0);
}
