#version 440
// One level of bloom: a smaller, blurred copy of the light above a threshold.

layout(location = 0) in vec2 qt_TexCoord0;
layout(location = 0) out vec4 fragColor;
layout(std140, binding = 0) uniform Uniforms {
    mat4 qt_Matrix;
    float qt_Opacity;
    vec2 texelSize;  // Of the copy.
    float threshold;
};
layout(binding = 1) uniform sampler2D source;

void main()
{
    vec4 sum = vec4(0.0);
    for (int at = 0; at < 36; ++at) {
        vec2 offset = (vec2(at % 6, at / 6) - 2.5) * 0.55;
        vec3 light = texture(source, qt_TexCoord0 + offset * texelSize).rgb;
        // One very bright pixel must not flood the picture.
        float most = max(max(light.r, light.g), max(light.b, 1e-6));
        sum += vec4(light * clamp(most - threshold, 0.0, 40.0) / most, 1.0) * exp(-dot(offset, offset));
    }
    fragColor = sum / sum.a;
}
