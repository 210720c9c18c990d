// variants: fog|water
// A quad that faces the eye. The instance's matrix is only a place for numbers: its columns are the tail; the width,
// height and rotation; the blend, and 1 if it is stretched; and the position. INSTANCE_DATA is its cell of the atlas.
#include "uniforms.glsl"
#include "transmittance.glsl"

VARYING vec2 texel;
VARYING vec4 tint;
VARYING float blend;

void MAIN()
{
    vec3 extent = INSTANCE_MODEL_MATRIX[1].xyz;
    vec2 corner = sign(VERTEX.xy) * 0.5;
    blend = INSTANCE_MODEL_MATRIX[2].x;
    vec3 offsetFromEye = INSTANCE_MODEL_MATRIX[3].xyz - CAMERA_POSITION;
    float reach = length(offsetFromEye) + 1e-6;
    vec3 seenShare = transmittanceAlong(CAMERA_POSITION, offsetFromEye / reach, reach);
    // Colors are sRGB here. Those of particles that darken are no light, and take no exposure.
    float gain = blend > 2.5 && blend < 5.5 ? 1.0 : pow(exposureGain, 1.0 / 2.2);
    tint = INSTANCE_COLOR * vec4(vec3(gain), sqrt(max(seenShare.g, seenShare.b)));
    texel = INSTANCE_DATA.xy + (vec2(corner.x, -corner.y) + 0.5) * INSTANCE_DATA.zw;

    vec3 center = (VIEW_MATRIX * vec4(INSTANCE_MODEL_MATRIX[3].xyz, 1.0)).xyz;
    vec2 up = vec2(-sin(extent.z), cos(extent.z));
    if (INSTANCE_MODEL_MATRIX[2].y > 0.5) {
        vec3 tail = (VIEW_MATRIX * vec4(INSTANCE_MODEL_MATRIX[0].xyz, 0.0)).xyz;
        // In perspective, what moves toward the eye is seen to move outward.
        vec2 seen = tail.xy + center.xy * tail.z * PROJECTION_MATRIX[2][3] / min(center.z, -1e-4);
        if (dot(seen, seen) > 1e-12)
            up = normalize(seen);
        center -= tail * (0.5 - corner.y);
    }
    vec2 offset = vec2(up.y, -up.x) * corner.x * extent.x + up * corner.y * extent.y;
    POSITION = PROJECTION_MATRIX * vec4(center + vec3(offset, 0.0), 1.0);
}
