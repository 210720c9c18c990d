// variants: cut
// What blends casts a shadow from a share of its texels, and is in the camera's depths if it is mostly opaque.
#include "depth.glsl"
#include "sampling.glsl"
#include "material.glsl"

VARYING float depth;
VARYING vec3 placeAndAlpha;

void MAIN()
{
#ifdef CUT
    float alpha = placeAndAlpha.z * texture(baseMap, placeAndAlpha.xy).a;
    if (alpha <= (!isBlended ? alphaCutoff - 1e-6 : castsShadow ? pixelNoise(sampleIndex) : 0.9))
        discard;
#endif
    FRAGCOLOR = packedDepth(depth);
}
