// The scene is drawn in sRGB that goes on past 1, so that particles blend as they do in the tools that they come from.

vec3 encoded(vec3 light)
{
    light = max(light, 0.0);
    vec3 curve = 1.055 * pow(clamp(light, 1e-4, 1.0), vec3(1.0 / 2.4)) - 0.055;
    return mix(curve, 12.92 * light, step(light, vec3(0.0031308))) + 0.44 * clamp(light - 1.0, 0.0, 1e4);
}

vec3 decoded(vec3 color)
{
    vec3 curve = pow((clamp(color, 0.0, 1.0) + 0.055) / 1.055, vec3(2.4));
    return mix(curve, color / 12.92, step(color, vec3(0.04045))) + max(color - 1.0, 0.0) / 0.44;
}

// `curve` is a ToneMapping.
vec3 toneMapped(vec3 light, float curve)
{
    if (curve > 1.5)
        return min(light, 1.0);
    if (curve > 0.5) {
        // Narkowicz's fit of ACES.
        vec3 x = 0.8 * light;
        return min(x * (2.51 * x + 0.03) / (x * (2.43 * x + 0.59) + 0.14), 1.0);
    }
    // Straight up to 0.8, and then Reinhard's shoulder, which reaches white at 2.5. What is brighter still spills into
    // the other channels, as it does on film.
    light += 0.03 * max(max(light.r, max(light.g, light.b)) - 2.5, 0.0);
    vec3 over = max(light - 0.8, 0.0) / 0.2;
    return min(light, 0.8) + 0.2 * min(over * (1.0 + over / (8.5 * 8.5)) / (1.0 + over), 1.0);
}
