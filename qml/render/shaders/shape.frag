// Matte and flat-shaded, with a fill light from the sky so that no side is black.
VARYING vec3 tint;

void MAIN()
{
    vec3 normal = normalize(cross(dFdx(VAR_WORLD_POSITION), dFdy(VAR_WORLD_POSITION)));
    NORMAL = dot(normal, VIEW_VECTOR) < 0.0 ? -normal : normal;
    BASE_COLOR = vec4(tint, 1.0);
    ROUGHNESS = 1.0;
    SPECULAR_AMOUNT = 0.0;
    EMISSIVE_COLOR = tint * mix(vec3(0.13, 0.14, 0.19), vec3(0.3, 0.33, 0.4), 0.5 + 0.5 * NORMAL.y);
}
