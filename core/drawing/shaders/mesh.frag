// variants: full lamps fog|water textured|mapped
// A Material. "textured" reads the base color's texture and may cut out, and "mapped" reads the other four as well.
#include "lit.glsl"
#include "material.glsl"

VARYING vec3 worldPosition;
VARYING vec3 worldNormal;
VARYING vec4 vertexColor;
VARYING vec4 uvs;
VARYING vec3 fromEye;
VARYING vec3 vertexAirColor;

#ifdef MAPPED
// The tangents come from how the texture runs across the screen (Schüler, 2013).
vec3 bumped(vec3 normal, vec3 position, vec2 place)
{
    vec3 bump = texture(normalMap, place, textureBias).xyz * 2.0 - 1.0;
    vec3 acrossX = cross(dFdy(position), normal);
    vec3 acrossY = cross(normal, dFdx(position));
    float side = dot(acrossX, dFdx(position)) < 0.0 ? -1.0 : 1.0;
    vec3 right = acrossX * dFdx(place.x) + acrossY * dFdy(place.x);
    vec3 down = acrossX * dFdx(place.y) + acrossY * dFdy(place.y);
    vec3 tilt = right * inversesqrt(dot(right, right) + 1e-36) * bump.x - down * inversesqrt(dot(down, down) + 1e-36) * bump.y;
    return normalize(tilt * side * normalScale + normal * max(bump.z, 0.01));
}
#endif

void MAIN()
{
    vec4 base = vertexColor;
#if defined(TEXTURED) || defined(MAPPED)
    vec4 texel = texture(baseMap, placeIn(baseUv, uvs), textureBias);
    base *= vec4(decoded(texel.rgb), texel.a);
#endif
    vec4 sight = vec4(normalize(fromEye), length(fromEye));
    vec3 face = cross(dFdx(worldPosition), dFdy(worldPosition));
    face *= inversesqrt(dot(face, face) + 1e-36) * (dot(face, sight.xyz) > 0.0 ? -1.0 : 1.0);
    // Far from the origin, a pixel may be too small for floats to give its triangle's slope.
    face = dot(face, face) > 0.5 ? face : -sight.xyz;
    vec3 normal = dot(worldNormal, worldNormal) > 1e-6 ? normalize(worldNormal) : face;
    float side = dot(normal, face) < 0.0 ? -1.0 : 1.0;

    float metalness = metalnessFactor;
    float roughness = roughnessFactor;
    vec3 emission = emissionFactor;
    float openness = isBlended ? 1.0 : opennessAt(worldPosition);
#ifdef MAPPED
    normal = bumped(normal, worldPosition, placeIn(normalUv, uvs));
    vec2 finish = hasRoughnessMap ? texture(roughnessMap, placeIn(roughnessUv, uvs), textureBias).gb : vec2(1.0);
    roughness *= finish.x;
    metalness *= finish.y;
    emission *= decoded(texture(emissionMap, placeIn(emissionUv, uvs), textureBias).rgb);
    openness *= mix(1.0, texture(occlusionMap, placeIn(occlusionUv, uvs)).r, occlusionStrength);
#endif
#ifdef FULL
    // A highlight that is smaller than a pixel would sparkle, so it is spread by how much the normal turns within one
    // (Tokuyoshi and Kaplanyan, 2019).
    vec3 turn = fwidth(normal);
    roughness = sqrt(sqrt(roughness * roughness * roughness * roughness + min(0.25 * dot(turn, turn), 0.18)));
#endif
    float alpha = isBlended ? clamp(base.a, 0.0, 1.0) : 1.0;
    Surface surface = Surface(worldPosition, normal * side, face, -sight.xyz, base.rgb * (1.0 - metalness),
                              mix(vec3(0.04 * specularFactor), base.rgb, metalness), clamp(roughness, 0.03, 1.0), translucencyFactor);
    vec3 light = sunlightOn(worldPosition, face) * reflectedShare(surface, towardSun, sunSpread) + lamplightFrom(surface)
               + skylightFrom(surface, openness) + emission + base.rgb * glowFactor;
#ifdef FULL
    vec3 airColor = airColorAlong(sight.xyz);
#else
    vec3 airColor = vertexAirColor;
#endif
    light = throughFog(isUnlit ? base.rgb : light, airColor, worldPosition - fromEye, sight.xyz, sight.w);
    FRAGCOLOR = vec4(developed(light) * alpha, alpha);
#if defined(TEXTURED) || defined(MAPPED)
    if (base.a < alphaCutoff)
        discard;
#endif
}
