// Ripples, and what they do to the light.

// The normal of a water's surface at a place in meters.
vec3 rippleNormal(vec2 place)
{
    vec2 slope = 0.9 * texture(noiseMap, place * vec2(0.021, 0.034) + driftOf(0.004, 0.009)).ba
               + 0.7 * texture(noiseMap, place.yx * 0.083 - driftOf(0.013, 0.006)).ab
               + 0.4 * texture(noiseMap, place * 0.29 + driftOf(-0.03, 0.02)).ba - 1.0;
    return normalize(vec3(-0.3 * slope.x, 1.0, -0.3 * slope.y));
}

// Where the sunlight that reaches a point came through the surface.
vec2 surfacePlaceOf(vec3 point)
{
    return point.xz + towardSun.xz * (waterLevel - point.y) / max(towardSun.y, 0.2);
}

// What multiplies the sunlight at a point: the net of caustics, and the color of the water above it.
vec3 sunlightInWater(vec3 point)
{
    float depth = waterLevel - point.y;
    vec2 place = surfacePlaceOf(point);
    float net = texture(noiseMap, 0.085 * place + driftOf(0.017, 0.006)).g * texture(noiseMap, 0.066 * place.yx - driftOf(0.008, 0.014)).g;
    return depth <= 0.0 ? vec3(1.0) : (0.5 + 2.0 * sqrt(net) + 2.0 * net) * exp(-0.5 * depth * (extinction - 0.7 * min(extinction.g, extinction.b)));
}

// What is seen along a ray through endless water, from `eye`.
vec3 waterRadiance(vec3 eye, vec3 ray)
{
    return waterColor * skyStrength * exp2(2.0 * ray.y) * exp(-0.25 * max(waterLevel - eye.y, 0.0) * extinction);
}

// The shafts of sunlight along the first `reach` meters of a ray.
vec3 shaftsAlong(vec3 eye, vec3 ray, float reach)
{
    const int steps = 5;
    float density = min(extinction.g, extinction.b);
    float within = 1.0 - exp(-1.5 * density * reach);
    float sum = 0.0;
    for (int at = 0; at < steps; ++at) {
        vec3 point = eye - ray * log(1.0 - within * (float(at) + pixelNoise(sampleIndex)) / float(steps)) / (1.5 * density);
        float beam = textureLod(noiseMap, 0.05 * surfacePlaceOf(point) + driftOf(0.004, 0.002), 2.0).r;
        sum += smoothstep(0.55, 0.8, beam) * exp(-2.0 * density * max(waterLevel - point.y, 0.0));
    }
    float toward = 0.5 + 0.5 * dot(ray, towardSun);
    return sunColor * (waterColor + 0.12) * sum / float(steps) * within * (0.25 + 2.0 * toward * toward * toward);
}
