#version 440
// The sum of the levels of bloom.
#include "smooth.glsl"

layout(location = 0) in vec2 qt_TexCoord0;
layout(location = 0) out vec4 fragColor;
layout(binding = 1) uniform sampler2D level1;
layout(binding = 2) uniform sampler2D level2;
layout(binding = 3) uniform sampler2D level3;
layout(binding = 4) uniform sampler2D level4;
layout(binding = 5) uniform sampler2D level5;

void main()
{
    vec2 place = qt_TexCoord0;
    fragColor = vec4(0.3 * (smoothlyAt(level1, place) + smoothlyAt(level2, place) + smoothlyAt(level3, place)
                            + smoothlyAt(level4, place) + smoothlyAt(level5, place)), 1.0);
}
