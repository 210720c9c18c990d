// variants: fog posed|stepped
// One vertex of one instance. BINORMAL is its color, and TANGENT holds its alpha and its slot in the baked clips.
#include "material.glsl"
#include "pose.glsl"
#include "uniforms.glsl"
#include "sight.glsl"
#include "sky.glsl"

VARYING vec3 worldPosition;
VARYING vec3 worldNormal;
VARYING vec4 vertexColor;
VARYING vec4 uvs;
VARYING vec3 fromEye;
VARYING vec3 vertexAirColor;

void MAIN()
{
    worldPosition = (INSTANCE_MODEL_MATRIX * vec4(posed(VERTEX, INSTANCE_DATA.xyz, TANGENT.y, 0), 1.0)).xyz;
    mat3 axes = mat3(INSTANCE_MODEL_MATRIX);
    vec3 normal = mat3(cross(axes[1], axes[2]), cross(axes[2], axes[0]), cross(axes[0], axes[1])) * posed(NORMAL, INSTANCE_DATA.xyz, TANGENT.y, 1);
    worldNormal = normal * inversesqrt(dot(normal, normal) + 1e-36);
    vec3 srgb = INSTANCE_COLOR.rgb;
    vec3 tint = mix(pow((srgb + 0.055) / 1.055, vec3(2.4)), srgb / 12.92, step(srgb, vec3(0.04045)));
    vertexColor = vec4(mix(vec3(1.0), tint, tintShare) * BINORMAL, TANGENT.x) * baseFactor;
    uvs = vec4(UV0, UV1);
    fromEye = sightOf(worldPosition, CAMERA_POSITION, VIEW_MATRIX);
#ifdef FOG
    vertexAirColor = airColorAlong(normalize(fromEye));
#else
    vertexAirColor = vec3(0.0);
#endif
    POSITION = VIEWPROJECTION_MATRIX * vec4(worldPosition, 1.0);
}
