// variants: full lamps fog|water rippled gridded
// An endless floor that fades into the horizon. "rippled" makes it water.
#include "lit.glsl"
#include "sky_detail.glsl"
#include "ground.glsl"
#include "backdrop.glsl"

// Lines `spacing` meters apart, a pixel wide. They fade before they come close enough to shimmer.
float grid(vec2 at, vec2 pixel, float spacing)
{
    vec2 toLine = abs(fract(at / spacing + 0.5) - 0.5) * spacing / pixel;
    vec2 strength = clamp(1.0 - toLine, 0.0, 1.0) * (1.0 - smoothstep(0.01, 0.16, pixel / spacing));
    return max(strength.x, strength.y);
}

// What water mirrors, other than the sky, as premultiplied light. How far away that is, is not known, so ripples bend
// the ray as if it were a fixed share of the way from the eye.
vec4 thingsMirroredAt(vec3 position, vec3 ray, vec3 normal)
{
    const int taps = 4;
    float reach = 0.12 * distance(position, rayOrigin);
    vec4 middle = toPicture * vec4(position + reach * reflect(ray, normal) * vec3(1.0, -1.0, 1.0), 1.0);
    vec4 texel = vec4(0.0);
    // Ripples that are smaller than a pixel draw a reflection out.
    for (int at = 0; at < taps; ++at) {
        vec4 clip = middle + toPicture[1] * reach * 0.08 * ((float(at) + pixelNoise(sampleIndex)) / float(taps) - 0.5);
        texel += max(textureLod(mirror, 0.5 + 0.5 * clip.xy / clip.w, 0.0), 0.0) / float(taps);
    }
    return vec4(decoded(texel.rgb) / exposureGain, min(texel.a, 1.0));
}

void MAIN()
{
    const vec3 up = vec3(0.0, 1.0, 0.0);
#if !defined(FULL) && !defined(LAMPS) && !defined(WATER) && !defined(RIPPLED)
    vec3 position = (rayOrigin - rayDirection * (rayOrigin.y / (rayDirection.y - 1e-9))) * vec3(1.0, 0.0, 1.0);
    vec3 color = mix(vertexGroundInShade, vertexGroundInSun, sunShare(position, vec3(0.0)));
#else
    vec3 ray = normalize(rayDirection);
    vec3 position = (rayOrigin + ray * reachOfGround(rayOrigin, ray)) * vec3(1.0, 0.0, 1.0);
    Surface surface = Surface(position, up, up, -ray, groundColor, vec3(0.0), 1.0, 0.0);
    vec3 sunlight = sunlightOn(position, up);
    vec3 light = matteGround(sunlight, opennessAt(position));
#ifdef RIPPLED
    surface = Surface(position, rippleNormal(position.xz), up, -ray, groundColor, vec3(0.02), 0.12, 0.0);
    // Ripples that are too far away to see lean toward the eye, so distant water mirrors a higher part of the sky.
    vec3 mirrored = reflect(ray, surface.normal);
    mirrored = normalize(vec3(mirrored.x, abs(mirrored.y) + 0.03, mirrored.z));
#ifdef FULL
    vec3 reflection = skyAlong(mirrored, skyTableAlong(mirrored), cloudLightAlong(mirrored), 0.0);
    vec4 things = thingsMirroredAt(position, ray, surface.normal);
    reflection = reflection * (1.0 - things.a) + things.rgb;
#else
    vec3 reflection = vertexSkyAbove;
#endif
    light = mix(light, reflection, 0.02 + 0.88 * pow(1.0 - clamp(dot(-ray, surface.normal), 0.0, 1.0), 5.0));
    light += sunlight * (reflectedShare(surface, towardSun, sunSpread) - groundColor * max(dot(surface.normal, towardSun), 0.0));
#endif
    light = max(light, 0.0) + lamplightFrom(surface);
#ifdef FULL
    vec3 horizon = skyTableAlong(rayOrigin.y > 0.0 ? vec3(ray.x, 0.0, ray.z) : ray);
    vec3 color = groundShown(light, horizon, developed(horizon), rayOrigin, ray);
#else
    vec3 color = groundShown(light, vertexSky, vertexSkyShown, rayOrigin, ray);
#endif
#endif
#ifdef GRIDDED
    vec2 pixel = fwidth(position.xz) + 1e-7;
    float lines = max(0.35 * grid(position.xz, pixel, 1.0), max(grid(position.xz, pixel, 10.0), grid(position.xz, pixel, 100.0)));
    color = mix(color, vec3(0.62, 0.68, 0.8), 0.2 * lines * (1.0 - hazeAlong(normalize(rayDirection))));
#endif
    FRAGCOLOR = vec4(color + (pixelNoise(sampleIndex) - 0.5) / 255.0, 1.0);
}
