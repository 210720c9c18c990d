#include "depth.glsl"
#include "backdrop.glsl"

void MAIN()
{
    // The ray goes one meter deeper for each of its lengths.
    FRAGCOLOR = rayOrigin.y > 0.0 ? packedDepth(rayOrigin.y / max(-rayDirection.y, 1e-9)) : vec4(1.0);
}
