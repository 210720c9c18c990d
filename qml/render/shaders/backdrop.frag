// The sky, and an endless ground with a grid that fades into the horizon. Colors are sRGB.
VARYING vec3 rayOrigin;
VARYING vec3 rayDirection;

// Lines `spacing` meters apart, a pixel wide. They fade before they come close enough to shimmer.
float grid(vec2 at, vec2 pixel, float spacing)
{
    vec2 toLine = abs(fract(at / spacing + 0.5) - 0.5) * spacing / pixel;
    vec2 strength = clamp(1.0 - toLine, 0.0, 1.0) * (1.0 - smoothstep(0.01, 0.16, pixel / spacing));
    return max(strength.x, strength.y);
}

void MAIN()
{
    vec3 ray = normalize(rayDirection);
    float elevation = 1.0 - abs(ray.y);
    float glow = elevation * elevation;
    vec3 color = mix(skyColor.rgb, horizonColor.rgb, glow * glow);

    float reach = -rayOrigin.y / (ray.y - 1e-7);
    vec2 at = (rayOrigin + ray * reach).xz;
    vec2 pixel = fwidth(at) + 1e-7;
    if (hasGround && reach > 0.0) {
        float lines = max(0.35 * grid(at, pixel, 1.0), max(grid(at, pixel, 10.0), grid(at, pixel, 100.0)));
        vec3 ground = mix(groundColor.rgb, vec3(0.62, 0.68, 0.8), 0.2 * lines);
        float haze = 1.0 / (1.0 + 140.0 * ray.y * ray.y);
        // From below, only the grid shows.
        color = rayOrigin.y > 0.0 ? mix(ground, horizonColor.rgb, haze) : mix(color, ground, 0.5 * lines * (1.0 - haze));
    }
    // A little noise breaks up the bands of a dark gradient.
    float noise = fract(dot(gl_FragCoord.xy, vec2(0.7548777, 0.5698403))) - 0.5;
    FRAGCOLOR = vec4(color + noise / 255.0, 1.0);
}
