// variants: lit fog
// The part of the picture whose rays meet the ground, if `side` is 1, or the rest, if it is -1. With 0 it is all of it.
// The two are drawn apart, because a software renderer pays for both branches of a shader.
#ifdef LIT
#include "uniforms.glsl"
#include "film.glsl"
#include "developed.glsl"
#include "sky.glsl"
#include "fog.glsl"
#include "ground.glsl"
#endif
#include "backdrop.glsl"

void MAIN()
{
    float parallel = PROJECTION_MATRIX[3][3];  // 1 for an orthographic camera, 0 for a perspective one.
    mat3 toWorld = transpose(mat3(VIEW_MATRIX));
    // Places are on the plane one meter ahead of the eye. The ground is where this linear function of them is positive.
    vec3 up = vec3(toWorld[0].y, toWorld[1].y, -toWorld[2].y);
    vec3 line = parallel > 0.5 ? -vec3(up.xy, CAMERA_POSITION.y) * (abs(up.z) < 1e-5 ? 0.0 : sign(up.z)) : -up * sign(CAMERA_POSITION.y);
    float reach = 1.1 * length(1.0 / vec2(PROJECTION_MATRIX[0][0], PROJECTION_MATRIX[1][1]));
    float steepness = length(line.xy);
    vec2 inward = steepness > 1e-9 ? line.xy / steepness : vec2(0.0, -1.0);
    float border = side == 0.0 ? reach : clamp((1e-12 - line.z) / max(steepness, 1e-20), -reach, reach);
    // The rows crowd toward the horizon, where the colors change fastest.
    float row = 0.5 + 0.5 * VERTEX.y;
    vec2 place = inward * mix(border, side > 0.0 ? reach : -reach, side == 0.0 ? row : row * row) + vec2(-inward.y, inward.x) * VERTEX.x * reach;

    rayOrigin = CAMERA_POSITION + toWorld * vec3(place * parallel, 0.0);
    rayDirection = toWorld * vec3(place * (1.0 - parallel), -1.0);
#ifdef LIT
    vec3 ray = normalize(rayDirection);
    vertexSky = skyTableAlong(side > 0.0 && rayOrigin.y > 0.0 ? vec3(ray.x, 0.0, ray.z) : ray);
    vertexSkyShown = developed(vertexSky);
    vertexSkyAbove = side > 0.0 ? skyTableAlong(vec3(ray.x, 0.05 - ray.y, ray.z)) : cloudLightAlong(ray);
    vertexGroundInSun = groundShown(matteGround(sunColor, 1.0), vertexSky, vertexSkyShown, rayOrigin, ray);
    vertexGroundInShade = groundShown(matteGround(vec3(0.0), 1.0), vertexSky, vertexSkyShown, rayOrigin, ray);
#else
    vertexSky = vertexSkyShown = vertexSkyAbove = vertexGroundInSun = vertexGroundInShade = vec3(0.0);
#endif
    POSITION = PROJECTION_MATRIX * vec4(place, -1.0, 1.0);
    // Behind everything, unless it is water, which hides what is under it.
    POSITION.z = 0.999999 * POSITION.w;
    if (hidesWhatIsBelow && CAMERA_POSITION.y > 0.0) {
        float nearness = -rayDirection.y / (parallel > 0.5 ? max(rayOrigin.y, 1e-6) : rayOrigin.y);
        POSITION = PROJECTION_MATRIX * (parallel > 0.5 ? vec4(place, -1.0 / nearness, 1.0) : vec4(place, -1.0, nearness));
    }
}
