// variants: full lamps fog|water rippled
// An endless floor that fades into the horizon. "rippled" makes it water.
#include "lit.glsl"
#include "sky_detail.glsl"

VARYING vec3 rayOrigin;
VARYING vec3 rayDirection;

// Lines `spacing` meters apart, a pixel wide. They fade before they come close enough to shimmer.
float grid(vec2 at, vec2 pixel, float spacing)
{
    vec2 toLine = abs(fract(at / spacing + 0.5) - 0.5) * spacing / pixel;
    vec2 strength = clamp(1.0 - toLine, 0.0, 1.0) * (1.0 - smoothstep(0.01, 0.16, pixel / spacing));
    return max(strength.x, strength.y);
}

void MAIN()
{
    const vec3 up = vec3(0.0, 1.0, 0.0);
    vec3 ray = normalize(rayDirection);
    float reach = min(abs(rayOrigin.y) / max(abs(ray.y), 1e-9), 1e7);
    vec3 position = (rayOrigin + ray * reach) * vec3(1.0, 0.0, 1.0);
    Surface surface = Surface(position, up, up, -ray, groundColor, vec3(0.0), 1.0, 0.0);
    vec3 sunlight = sunlightOn(position, up);
    vec3 light = groundColor * groundGain * (sunlight * max(towardSun.y, 0.0) + irradianceOn(up) * opennessAt(position));
#ifdef RIPPLED
    surface = Surface(position, rippleNormal(position.xz), up, -ray, groundColor, vec3(0.02), 0.12, 0.0);
    // Ripples that are too far away to see lean toward the eye, so distant water mirrors a higher part of the sky.
    vec3 mirrored = reflect(ray, surface.normal);
    mirrored = normalize(vec3(mirrored.x, abs(mirrored.y) + 0.03, mirrored.z));
    light = mix(light, skyAlong(mirrored, 0.0), 0.02 + 0.88 * pow(1.0 - clamp(dot(-ray, surface.normal), 0.0, 1.0), 5.0));
    light += sunlight * (reflectedShare(surface, towardSun, sunSpread) - groundColor * max(dot(surface.normal, towardSun), 0.0));
#endif
    light = throughFog(max(light, 0.0) + lamplightFrom(surface), rayOrigin, ray, reach);

    // From below, the floor is not there.
    bool isAbove = rayOrigin.y > 0.0;
    vec3 color = developed(light);
    float haze = 1.0 / (1.0 + groundClearness * ray.y * ray.y);
#ifdef WATER
    vec3 beyond = isAbove ? color : developed(waterRadiance(rayOrigin, ray));
#else
    vec3 beyond = developed(skyTableAlong(isAbove ? vec3(ray.x, 0.0, ray.z) : ray));
#endif
    vec2 pixel = fwidth(position.xz) + 1e-7;
    float lines = gridStrength * max(0.35 * grid(position.xz, pixel, 1.0), max(grid(position.xz, pixel, 10.0), grid(position.xz, pixel, 100.0)));
    color = mix(isAbove ? color : beyond, vec3(0.62, 0.68, 0.8), lines);
    FRAGCOLOR = vec4(mix(color, beyond, haze) + (pixelNoise(sampleIndex) - 0.5) / 255.0, 1.0);
}
