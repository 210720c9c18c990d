// The lights other than the sun. Each is a row of six texels, which `lampRowOf` fills.

// From the world's axes to those of the camera of the cube's face that `offset` points at.
mat3 cubeFace(vec3 offset, out float index)
{
    vec3 size = abs(offset);
    vec3 axis = size.x >= max(size.y, size.z) ? vec3(1.0, 0.0, 0.0) : size.y >= size.z ? vec3(0.0, 1.0, 0.0) : vec3(0.0, 0.0, 1.0);
    float isNegative = step(dot(offset, axis), 0.0);
    index = dot(axis, vec3(0.0, 2.0, 4.0)) + isNegative;
    vec3 back = axis * (2.0 * isNegative - 1.0);
    return transpose(mat3(cross(axis.zxy, back), axis.zxy, back));
}

// The light that a lamp sends to a point, and the direction toward it. `face` is the unit normal of the point's triangle.
vec3 lampLight(int lamp, vec3 position, vec3 face, out vec3 toward)
{
    vec4 origin = texelFetch(lamps, ivec2(0, lamp), 0);
    vec4 color = texelFetch(lamps, ivec2(1, lamp), 0);
    vec4 back = texelFetch(lamps, ivec2(2, lamp), 0);
    vec4 right = texelFetch(lamps, ivec2(3, lamp), 0);
    vec3 offset = position - origin.xyz;
    bool isDirectional = color.w == 0.0;
    toward = isDirectional ? back.xyz : -offset / (length(offset) + 1e-9);
    vec3 light = color.rgb * smoothstep(back.w, right.w, dot(toward, back.xyz)) / (1.0 + color.w * dot(offset, offset));
#ifdef FULL
    vec4 tile = texelFetch(lamps, ivec2(4, lamp), 0);
    if (tile.z == 0.0 || light == vec3(0.0))
        return light;
    vec4 cascade = texelFetch(lamps, ivec2(5, lamp), 0);
    float index = 0.0;
    mat3 toLight = tile.w < 0.0 ? cubeFace(offset, index) : transpose(mat3(right.xyz, cross(back.xyz, right.xyz), back.xyz));
    vec3 local = toLight * offset;
    vec3 normal = toLight * face;
    if (!isDirectional) {
        cascade = vec4(0.0, 0.0, vec2(-local.z * abs(tile.w)));
        // In perspective, a surface's slope is against the ray.
        normal.z = dot(normal, local) / local.z;
    }
    ShadowPoint point = shadowPoint(tile.xyz + vec3(index * tile.z, 0.0, 0.0), (local.xy - cascade.xy) / cascade.zw, local, normal, 2.0 * cascade.zw / tile.z);
    light *= mix(litShare(point, origin.w), 1.0, smoothstep(0.96, 1.0, outwardIn(cascade, local)));
#endif
    return light;
}
