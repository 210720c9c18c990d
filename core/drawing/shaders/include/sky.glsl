// The light that comes from far away.

vec3 turned(vec3 direction, vec2 turn)
{
    return vec3(turn.x * direction.x + turn.y * direction.z, direction.y, turn.x * direction.z - turn.y * direction.x);
}

// Without clouds or the sun's disc. The table's columns go round a diamond, which needs no arctangent, and its rows are
// closest at the horizon.
vec3 skyTableAlong(vec3 ray)
{
    ray = turned(ray, tableTurn);
    float side = (1.0 - ray.x / (abs(ray.x) + abs(ray.z) + 1e-9)) * (ray.z < 0.0 ? -1.0 : 1.0);
    vec2 place = vec2(0.5 + 0.25 * side, 0.5 + 32.0 / 65.0 * sign(ray.y) * sqrt(abs(ray.y)));
    return textureLod(skyTable, place, 0.0).rgb * skyStrength;
}

// What air fades things into, along a ray. At low quality only vertex shaders ask.
vec3 airColorAlong(vec3 ray)
{
    return skyTableAlong(vec3(ray.x, max(ray.y, 0.0), ray.z));
}

// What the sky gives to the clouds in a direction.
vec3 cloudLightAlong(vec3 ray)
{
    return 0.5 * (skyTableAlong(vec3(0.0, 1.0, 0.0)) + skyTableAlong(normalize(vec3(ray.x, 0.12, ray.z))));
}

// What a white, matte surface shows.
vec3 irradianceOn(vec3 normal)
{
    vec4 point = vec4(normal, 1.0);
#ifdef FULL
    return max(vec3(dot(point, irradianceRed * point), dot(point, irradianceGreen * point), dot(point, irradianceBlue * point)), 0.0);
#else
    // To first order. The constant is 3/8 of the mean.
    point.w = 8.0 / 3.0;
    return max(vec3(dot(point, irradianceRed[3]), dot(point, irradianceGreen[3]), dot(point, irradianceBlue[3])), 0.0);
#endif
}

// From the octahedral maps of an ImageLight.
vec3 reflectionAlong(vec3 ray, float roughness)
{
    ray = turned(ray, reflectionTurn);
    ray /= abs(ray.x) + abs(ray.y) + abs(ray.z);
    vec2 place = ray.y >= 0.0 ? ray.xz : (1.0 - abs(ray.zx)) * (2.0 * step(0.0, ray.xz) - 1.0);
    float size = float(textureSize(reflections, 0).x);
    place = (0.5 + (0.5 * place + 0.5) * (size - 1.0)) / size;
    float level = min(4.0 * roughness, 3.999);
    vec2 first = vec2(place.x, (place.y + floor(level)) / 5.0);
    return ambientStrength * mix(textureLod(reflections, first, 0.0).rgb, textureLod(reflections, first + vec2(0.0, 0.2), 0.0).rgb, fract(level));
}
