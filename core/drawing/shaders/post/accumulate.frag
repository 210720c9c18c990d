#version 440
// The mean of a frame's samples so far, as premultiplied linear light.
#include "depth.glsl"
#include "film.glsl"
#include "sampling.glsl"

layout(location = 0) in vec2 qt_TexCoord0;
layout(location = 0) out vec4 fragColor;
layout(std140, binding = 0) uniform Uniforms {
    mat4 qt_Matrix;
    float qt_Opacity;
    vec3 defocus;  // PassUniforms::defocus.
    float sampleIndex;
    float sampleCount;
    float hasAlpha;
};
layout(binding = 1) uniform sampler2D scene;
layout(binding = 2) uniform sampler2D depths;
layout(binding = 3) uniform sampler2D earlier;

vec4 lightAt(vec2 place)
{
    vec4 color = max(texture(scene, place), 0.0);
    if (any(isnan(color)))
        return vec4(0.0);
    float alpha = max(min(color.a, 1.0), 1.0 - hasAlpha);
    // What is brighter than its alpha is light that covers nothing.
    vec3 covered = min(color.rgb, alpha);
    return vec4(alpha * decoded(covered / max(alpha, 1e-6)) + decoded(color.rgb) - decoded(covered), alpha);
}

// As a share of the blur of what is far away.
float blurAt(vec2 place)
{
    return abs(1.0 - defocus.x / unpackedDepth(texture(depths, place)));
}

void main()
{
    vec4 light = lightAt(qt_TexCoord0);
    if (defocus.y > 0.0) {
        // Each sample looks through one point of the lens. A small blur fills the gaps between those points.
        const int taps = 4;
        vec2 gap = 1.3 * defocus.yz / sqrt(sampleCount);
        float own = min(blurAt(qt_TexCoord0), 0.05 / gap.y);
        vec4 middle = light;
        for (int at = 0; at < taps; ++at) {
            vec2 offset = discPoint(at, taps, pixelNoise(sampleIndex));
            vec2 place = qt_TexCoord0 + offset * gap * own;
            light += blurAt(place) >= 0.5 * own * length(offset) ? lightAt(place) : middle;
        }
        light /= float(taps + 1);
    }
    fragColor = sampleIndex == 0.0 ? light : mix(texture(earlier, qt_TexCoord0), light, 1.0 / (sampleIndex + 1.0));
}
