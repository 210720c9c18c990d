VARYING vec2 within;
VARYING vec4 densities;

void MAIN()
{
    vec2 row = mix(densities.xy, densities.zw, within.y);
    float density = mix(row.x, row.y, within.x);
    vec3 color = mix(stop0, stop1, clamp(density, 0.0, 1.0));
    color = mix(color, stop2, clamp(density - 1.0, 0.0, 1.0));
    color = mix(color, stop3, clamp(density - 2.0, 0.0, 1.0));
    color = mix(color, stop4, clamp(density - 3.0, 0.0, 1.0));
    color = mix(color, stop5, clamp(density - 4.0, 0.0, 1.0));
    // Empty floor shows through.
    FRAGCOLOR = vec4(color, tintsBodies ? 0.55 * smoothstep(0.8, 2.5, density) : 0.85 * smoothstep(0.03, 0.35, density));
}
