// variants: full lamps fog|water detailed|panorama
#include "lit.glsl"
#include "sky_detail.glsl"
#include "backdrop.glsl"

void MAIN()
{
    vec3 ray = normalize(rayDirection);
#ifdef FULL
    vec3 clear = skyTableAlong(ray);
    vec3 around = cloudLightAlong(ray);
#else
    vec3 clear = vertexSky;
    vec3 around = vertexSkyAbove;
#endif
#if defined(DETAILED) && (defined(FULL) || !defined(WATER)) || defined(PANORAMA)
    vec3 light = skyAlong(ray, clear, around, 1.0);
#else
    vec3 light = clear;
#endif

#if defined(WATER)
    float toSurface = (waterLevel - rayOrigin.y) / (ray.y + 1e-9);
    bool isSubmerged = rayOrigin.y < waterLevel;
    vec3 normal = rippleNormal((rayOrigin + ray * min(abs(toSurface), 1e4)).xz);
    if (isSubmerged) {
        // Steep rays get out to the sky, and the rest are mirrored back down.
        float facing = dot(ray, normalize(normal * vec3(2.5, 1.0, 2.5)));
        float glitter = pow(max(dot(normalize(ray + 1.5 * normal * vec3(1.0, 0.0, 1.0)), towardSun), 0.0), 40.0);
        light = mix(waterColor * skyStrength * (1.0 + 5.0 * facing * facing), light + (0.4 + 3.0 * glitter) * sunColor, smoothstep(0.52, 0.75, facing));
        light = throughFog(light, clear, rayOrigin, ray, toSurface > 0.0 ? min(toSurface, 1e6) : 1e6);
    } else if (toSurface > 0.0) {
        light = mix(waterRadiance(rayOrigin, ray), around, 0.02 + 0.98 * pow(1.0 - abs(dot(ray, normal)), 5.0));
    }
#elif defined(FOG) && (defined(DETAILED) || defined(PANORAMA))
    // Clouds and the sun are above the fog, which is taken to end at 300 m.
    light = throughFog(light, clear, rayOrigin, ray, min(300.0 / max(ray.y, 1e-3), 1.0 / (extinction.r * max(8.0 * ray.y, 1e-3))));
#endif
#if defined(FULL) || defined(WATER) || defined(DETAILED) || defined(PANORAMA)
    vec3 color = developed(light);
#else
    vec3 color = vertexSkyShown;
#endif
    // A little noise breaks up the bands of a dark gradient.
    FRAGCOLOR = vec4(color + (pixelNoise(sampleIndex) - 0.5) / 255.0, 1.0);
}
