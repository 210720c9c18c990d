// The floor's color, for a pixel or, at low quality, for a vertex. The ray is a unit vector from `eye`.

float reachOfGround(vec3 eye, vec3 ray)
{
    return min(abs(eye.y) / max(abs(ray.y), 1e-9), 1e7);
}

vec3 matteGround(vec3 sunlight, float openness)
{
    return groundColor * groundGain * (sunlight * max(towardSun.y, 0.0) + irradianceOn(vec3(0.0, 1.0, 0.0)) * openness);
}

// How far it has faded into the horizon, from 0 to 1.
float hazeAlong(vec3 ray)
{
    return 1.0 / (1.0 + groundClearness * ray.y * ray.y);
}

// What is shown of the light that leaves the floor. From below, the floor is not there.
vec3 groundShown(vec3 light, vec3 horizon, vec3 horizonShown, vec3 eye, vec3 ray)
{
    vec3 color = developed(throughFog(light, horizon, eye, ray, reachOfGround(eye, ray)));
#ifdef WATER
    return eye.y > 0.0 ? color : developed(waterRadiance(eye, ray));
#else
    return mix(color, horizonShown, eye.y > 0.0 ? hazeAlong(ray) : 1.0);
#endif
}
