// Premultiplied, so that both blends share one draw: an additive particle is light that covers nothing.
VARYING vec2 spot;
VARYING vec4 tint;
VARYING float covers;

void MAIN()
{
    float squared = dot(spot, spot);
    float core = max(1.0 - squared, 0.0);
    float halo = max(1.0 - squared / (1.7 * 1.7), 0.0);
    float strength = tint.a * mix(0.85 * core * core * core + 0.09 * halo * halo, core * core, covers);
    FRAGCOLOR = vec4(tint.rgb * strength, strength * covers);
}
