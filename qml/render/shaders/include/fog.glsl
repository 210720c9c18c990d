// What the air or the water does to light on its way to the eye. The ray is a unit vector from `eye`.
#include "transmittance.glsl"

vec3 throughFog(vec3 light, vec3 eye, vec3 ray, float reach)
{
#if defined(WATER)
    light = mix(waterRadiance(eye, ray), light, transmittanceAlong(eye, ray, reach));
#ifdef FULL
    if (eye.y < waterLevel)
        light += shaftsAlong(eye, ray, reach);
#endif
#elif defined(FOG)
    // Things fade into the sky that is behind them.
    light = mix(skyTableAlong(vec3(ray.x, max(ray.y, 0.0), ray.z)), light, transmittanceAlong(eye, ray, reach));
#endif
    return light;
}

// What a material writes. At low quality nothing comes after it, so it does the tone mapping too.
vec3 developed(vec3 light)
{
#ifdef FULL
    return encoded(light * exposureGain);
#else
    return encoded(toneMapped(light * exposureGain, toneCurve));
#endif
}
