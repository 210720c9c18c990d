// What the air or the water does to light on its way to the eye. The ray is a unit vector from `eye`.
#include "transmittance.glsl"

// `airColor` is what air fades things into: the sky that is behind them.
vec3 throughFog(vec3 light, vec3 airColor, vec3 eye, vec3 ray, float reach)
{
#if defined(WATER)
    light = mix(waterRadiance(eye, ray), light, transmittanceAlong(eye, ray, reach));
#ifdef FULL
    if (eye.y < waterLevel)
        light += shaftsAlong(eye, ray, reach);
#endif
#elif defined(FOG)
    light = mix(airColor, light, transmittanceAlong(eye, ray, reach));
#endif
    return light;
}
