// The whole sky: a panorama, or the table with the sun's disc and a layer of clouds.

// How thick the clouds are, from 0 up, at a place on their layer in units of its height.
float cloudAt(vec2 place)
{
    vec2 drift = driftOf(0.0006, 0.0002);
    float shape = 0.72 * texture(noiseMap, 0.11 * place + drift).r + 0.28 * texture(noiseMap, 0.47 * place.yx + 1.7 * drift).r;
    return max(shape - mix(0.68, 0.26, sqrt(cloudCover)), 0.0);
}

vec3 withClouds(vec3 clear, vec3 around, vec3 ray)
{
    // The layer curves down toward the horizon, as the earth does.
    vec2 place = turned(ray, skyTurn).xz / (max(ray.y, 0.0) + 0.09);
    float thickness = cloudAt(place);
#ifdef FULL
    float towardLight = cloudAt(place + 0.22 * turned(towardSunDisc, skyTurn).xz);
#else
    float towardLight = thickness;
#endif
    float facing = max(dot(ray, towardSunDisc), 0.0);
    float brightness = dot(around, vec3(0.25, 0.6, 0.15));
    vec3 shade = mix(around, vec3(brightness), 0.45) * mix(1.15, 0.7, smoothstep(0.0, 0.3, thickness));
    float sunlit = exp(-7.0 * towardLight + 2.5 * min(thickness, towardLight)) * (1.0 + 1.5 * pow(facing, 12.0));
    vec3 cloud = shade + sunDiscColor * sunlit * mix(brightness, 0.62 * skyStrength, hasSunDisc);
    return mix(clear, cloud, (1.0 - exp(-130.0 * thickness * thickness - 3.0 * thickness)) * smoothstep(0.0, 0.11, ray.y) * step(1e-4, cloudCover));
}

// `clear` and `around` are the table and the clouds' light along the ray. `disc` is 0 to leave the sun's disc out.
vec3 skyAlong(vec3 ray, vec3 clear, vec3 around, float disc)
{
#if defined(FULL) || defined(PANORAMA)
    if (hasPanorama) {
        vec3 own = turned(ray, skyTurn);
        vec2 place = vec2(0.5 + atan(own.z, own.x) / (2.0 * pi), acos(clamp(own.y, -1.0, 1.0)) / pi);
        return textureLod(panorama, place, 0.0).rgb * skyStrength;
    }
#endif
#ifdef PANORAMA
    return clear;
#endif
    float angle = distance(ray, towardSunDisc);
    float glare = 40.0 * disc * (1.0 - smoothstep(0.0085, 0.0105, angle)) + 1.2 * exp(-45.0 * angle) + 0.25 * exp(-9.0 * angle);
    return withClouds(clear + sunDiscColor * glare * hasSunDisc * skyStrength, around, ray);
}
