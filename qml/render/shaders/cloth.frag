// Lit on whichever side is seen, with the fill light of shape.frag. The picture is premultiplied sRGB.
void MAIN()
{
    vec4 texel = texture(picture, UV0);
    if (texel.a < 0.5)
        discard;
    vec3 color = tint.rgb * pow(texel.rgb / texel.a, vec3(2.2));
    vec3 face = cross(dFdx(VAR_WORLD_POSITION), dFdy(VAR_WORLD_POSITION));
    NORMAL = normalize(VAR_WORLD_NORMAL) * (dot(face, VIEW_VECTOR) * dot(face, VAR_WORLD_NORMAL) < 0.0 ? -1.0 : 1.0);
    BASE_COLOR = vec4(color, 1.0);
    ROUGHNESS = 1.0;
    SPECULAR_AMOUNT = 0.0;
    EMISSIVE_COLOR = color * mix(vec3(0.13, 0.14, 0.19), vec3(0.3, 0.33, 0.4), 0.5 + 0.5 * NORMAL.y);
}
