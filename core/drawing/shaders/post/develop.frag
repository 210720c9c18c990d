#version 440
// From linear light to the picture that is shown: sRGB, with straight alpha unless it is to be blended.
#include "film.glsl"
#include "sampling.glsl"
#include "smooth.glsl"

layout(location = 0) in vec2 qt_TexCoord0;
layout(location = 0) out vec4 fragColor;
layout(std140, binding = 0) uniform Uniforms {
    mat4 qt_Matrix;
    float qt_Opacity;
    vec3 film;  // PassUniforms::film.
    float premultiplies;
};
layout(binding = 1) uniform sampler2D light;
layout(binding = 2) uniform sampler2D bloom;

void main()
{
    vec4 own = texture(light, qt_TexCoord0);
    vec3 glow = film.x * smoothlyAt(bloom, qt_TexCoord0);
    // Light that covers nothing gets the least alpha that can carry it.
    vec3 covered = encoded(toneMapped(own.rgb / max(own.a, 1e-4) + glow, film.z));
    vec3 loose = encoded(toneMapped(max(own.rgb - own.a, 0.0) + glow, film.z));
    vec3 color = mix(loose, covered, own.a);
    float alpha = max(own.a, max(color.r, max(color.g, color.b)));
    fragColor = alpha < 0.002 ? vec4(0.0) : vec4(color / alpha + (pixelNoise(0.0) - 0.5) * 0.9 / 255.0, alpha);
    fragColor.rgb *= mix(1.0, fragColor.a, premultiplies);
}
