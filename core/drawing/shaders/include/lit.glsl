// All that a lit material needs. The shading is glTF's: Lambert's diffuse, and GGX with Smith's masking.
#include "uniforms.glsl"
#include "film.glsl"
#include "sampling.glsl"
#include "developed.glsl"
#include "depth.glsl"
#include "sky.glsl"
#include "water.glsl"
#include "fog.glsl"
#include "shadow.glsl"
#include "lamps.glsl"

// Vectors are unit vectors in the world, on the side that is seen.
struct Surface {
    vec3 position;
    vec3 normal;
    vec3 face;  // The triangle's normal.
    vec3 toEye;
    vec3 diffuse;
    vec3 reflectance;  // Head on.
    float roughness;
    float translucency;
};

// What a surface sends to the eye, of a light from `toward` that fills an angle whose half has the tangent `spread`.
vec3 reflectedShare(Surface surface, vec3 toward, float spread)
{
    float facing = dot(surface.normal, toward);
    float lit = max(facing, 0.0);
    float seen = max(dot(surface.normal, surface.toEye), 1e-3);
    vec3 halfway = normalize(toward + surface.toEye + 1e-6);
    float alpha = min(surface.roughness * surface.roughness + 0.5 * spread + 1e-3, 1.0);
    float aligned = max(dot(surface.normal, halfway), 0.0);
    float lobe = alpha / (aligned * aligned * (alpha * alpha - 1.0) + 1.0);
    float masking = 0.5 / mix(2.0 * lit * seen, lit + seen, alpha);
    float grazing = 1.0 - max(dot(halfway, surface.toEye), 0.0);
    float edge = min(50.0 * max(surface.reflectance.r, max(surface.reflectance.g, surface.reflectance.b)), 1.0);
    vec3 fresnel = mix(surface.reflectance, vec3(edge), grazing * grazing * grazing * grazing * grazing);
    return (surface.diffuse * (1.0 - fresnel) + fresnel * min(lobe * lobe * masking, 2e3)) * lit
         + surface.diffuse * surface.translucency * max(-facing, 0.0);
}

vec3 sunlightOn(vec3 position, vec3 face)
{
#ifdef WATER
    return sunColor * sunShare(position, face) * sunlightInWater(position);
#else
    return sunColor * sunShare(position, face);
#endif
}

vec3 lamplightFrom(Surface surface)
{
    vec3 sum = vec3(0.0);
#ifdef LAMPS
    for (int lamp = 0; lamp < lampCount; ++lamp) {
        vec3 toward;
        vec3 light = lampLight(lamp, surface.position, surface.face, toward);
#ifdef FULL
        sum += light * reflectedShare(surface, toward, 0.02);
#else
        sum += light * (surface.diffuse + surface.reflectance) * max(dot(surface.normal, toward), 0.0);
#endif
    }
#endif
    return sum;
}

// The share of the sky's light that nearby things leave to a point in the picture.
float opennessAt(vec3 position)
{
#ifdef FULL
    vec4 clip = toPicture * vec4(position, 1.0);
    // Half a texel off, so that the filter averages four.
    return textureLod(occlusion, 0.5 + vec2(0.5, -0.5) * clip.xy / clip.w + 0.5 / vec2(textureSize(occlusion, 0)), 0.0).r;
#else
    return 1.0;
#endif
}

vec3 skylightFrom(Surface surface, float openness)
{
#ifndef FULL
    return (surface.diffuse + surface.reflectance) * irradianceOn(surface.normal) * openness;
#endif
    // Karis's fit of the share that is reflected, over all directions.
    float seen = max(dot(surface.normal, surface.toEye), 0.0);
    vec4 fit = surface.roughness * vec4(-1.0, -0.0275, -0.572, 0.022) + vec4(1.0, 0.0425, 1.04, -0.04);
    vec2 terms = vec2(-1.04, 1.04) * (min(fit.x * fit.x, exp2(-9.28 * seen)) * fit.x + fit.y) + fit.zw;
    vec3 specular = surface.reflectance * terms.x + max(terms.y, 0.0) * min(50.0 * surface.reflectance, 1.0);
    // What a rough surface reflects more than once, which the fit leaves out (Kulla and Conty, 2017).
    specular *= 1.0 + surface.reflectance * (1.0 / (terms.x + terms.y) - 1.0);
    vec3 mirrored = mix(reflect(-surface.toEye, surface.normal), surface.normal, surface.roughness * surface.roughness * 0.6);
    // Light bounces between bright things, so they darken each other less.
    vec3 open = openness / (1.0 - min(surface.diffuse, 0.7) * (1.0 - openness) * 0.7);
    return surface.diffuse * (1.0 - specular) * irradianceOn(surface.normal) * open
         + specular * reflectionAlong(mirrored, surface.roughness) * openness;
}
