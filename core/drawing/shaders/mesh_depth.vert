// variants: posed|stepped
// As mesh.vert, for a picture of depths.
#include "material.glsl"
#include "pose.glsl"

VARYING float depth;
VARYING vec3 placeAndAlpha;

void MAIN()
{
    vec4 world = INSTANCE_MODEL_MATRIX * vec4(posed(VERTEX, INSTANCE_DATA.xyz, TANGENT.y, 0), 1.0);
    depth = -(VIEW_MATRIX * world).z;
    placeAndAlpha = vec3(placeIn(baseUv, vec4(UV0, UV1)), TANGENT.x * baseFactor.a);
    POSITION = VIEWPROJECTION_MATRIX * world;
}
