// Premultiplied, so that additive and alpha particles share one draw: an additive one is light that covers nothing.
VARYING vec2 texel;
VARYING vec4 tint;
VARYING float blend;

void MAIN()
{
    vec4 color = texture(atlas, texel) * vec4(tint.rgb, 1.0) * tint.a;
    // By ParticleBlend.
    int kind = int(blend + 0.5);
    if (kind == 3)
        FRAGCOLOR = vec4(color.a - color.rgb, 0.0);
    else if (kind == 4)
        FRAGCOLOR = vec4(color.rgb + 0.5 * (1.0 - color.a), 0.5);
    else
        FRAGCOLOR = vec4(color.rgb, kind == 1 ? color.a : kind == 6 ? 1.0 : 0.0);
}
