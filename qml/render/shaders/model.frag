// As cloth.frag, and flat where the model has no normals.
VARYING vec4 tint;
VARYING vec3 smoothNormal;

void MAIN()
{
    vec4 texel = texture(picture, UV0);
    if (texel.a * baseColor.a * tint.a < cutoff)
        discard;
    vec3 color = tint.rgb * baseColor.rgb * pow(texel.rgb / max(texel.a, 0.004), vec3(2.2));
    vec3 face = normalize(cross(dFdx(VAR_WORLD_POSITION), dFdy(VAR_WORLD_POSITION)));
    vec3 normal = dot(smoothNormal, smoothNormal) > 1e-30 ? normalize(smoothNormal) : face;
    NORMAL = dot(face, VIEW_VECTOR) * dot(face, normal) < 0.0 ? -normal : normal;
    BASE_COLOR = vec4(color, 1.0);
    ROUGHNESS = 1.0;
    SPECULAR_AMOUNT = 0.0;
    EMISSIVE_COLOR = glow + color * mix(vec3(0.13, 0.14, 0.19), vec3(0.3, 0.33, 0.4), 0.5 + 0.5 * NORMAL.y);
}
