VARYING vec3 along;
VARYING float radius;
VARYING vec4 ink;

void MAIN()
{
    // Only a dot is round: the ends of lines that join would overlap, and show as beads.
    float away = along.z < 1e-3 ? length(along.xy) : abs(along.y);
    if (along.z >= 1e-3 && (along.x < 0.0 || along.x > along.z))
        discard;
    FRAGCOLOR = vec4(ink.rgb, ink.a * clamp((radius - away) * pixelRatio + 0.5, 0.0, 1.0));
}
