// Percentage-closer soft shadows (Fernando, 2005), from a tile of the shadow atlas.

// A point, as one tile sees it.
struct ShadowPoint {
    vec3 tile;   // The tile's corner and its size, in texels.
    vec2 texel;  // From the tile's corner.
    float depth;
    vec2 slope;  // How much deeper the point's surface is, a texel to the right and a texel down.
    vec2 texelSize;  // In meters, at the point.
};

// `local` and `normal` are in the light's space, and `place` is from -1 to 1 across the tile.
ShadowPoint shadowPoint(vec3 tile, vec2 place, vec3 local, vec3 normal, vec2 texelSize)
{
    vec2 slope = normal.xy * vec2(1.0, -1.0) / (normal.z < 0.0 ? min(normal.z, -0.03) : max(normal.z, 0.03)) * texelSize;
    return ShadowPoint(tile, (0.5 + vec2(0.5, -0.5) * place) * tile.z, -local.z, slope, texelSize);
}

// How far in front of the point's surface the tile has something, at an offset in texels. Below 0 it is lit.
float blockerGap(ShadowPoint point, vec2 offset)
{
    vec2 texel = clamp(floor(point.texel + offset), 0.0, point.tile.z - 1.0);
    vec2 rise = (texel + 0.5 - point.texel) * point.slope;
    // A curved surface leaves its plane, the more the farther away.
    float bias = 0.3 * (abs(rise.x) + abs(rise.y)) + 0.7 * (point.texelSize.x + point.texelSize.y) + 2e-5 * point.depth;
    return point.depth + rise.x + rise.y - bias - unpackedDepth(texelFetch(shadows, ivec2(point.tile.xy + texel), 0));
}

// The share of a light that reaches the point. `spread` is the tangent of half of the angle that the light fills.
float litShare(ShadowPoint point, float spread)
{
#ifdef FULL
    const int searches = 5;
    const int taps = 8;
    float turn = pixelNoise(sampleIndex);
    vec2 widest = clamp(spread * min(point.depth, 60.0) / point.texelSize, 1.0, 24.0);
    float first = blockerGap(point, vec2(0.0));
    vec2 gaps = first > 0.0 ? 4.0 * vec2(first, 1.0) : vec2(0.0);
    for (int at = 0; at < searches; ++at) {
        vec2 offset = widest * discPoint(at, searches, turn);
        float gap = blockerGap(point, offset);
        // It counts only if it is in the cone toward the light.
        gaps += gap * spread > 0.7 * length(offset * point.texelSize) ? vec2(gap, 1.0) : vec2(0.0);
    }
    vec2 radius = clamp(spread * gaps.x / max(gaps.y, 1.0) / point.texelSize, 1.25, 32.0);
    float lit = 0.0;
    for (int at = 0; at < taps; ++at)
        lit += step(blockerGap(point, radius * discPoint(at, taps, turn)), 0.0);
    return lit / float(taps);
#else
    // Each pixel of a 2 by 2 block takes one tap, and the derivatives give it those of the other three.
    vec2 corner = mod(floor(gl_FragCoord.xy), 2.0) - 0.5;
    float lit = step(blockerGap(point, 0.9 * vec2(corner.x + 0.4 * corner.y, corner.y - 0.4 * corner.x)), 0.0);
    lit -= dFdx(lit) * corner.x;
    return clamp(lit - dFdy(lit) * corner.y * sign(dFdy(gl_FragCoord.y)), 0.0, 1.0);
#endif
}

// How far out in a cascade a point of the light's space is. At 1 it leaves it.
float outwardIn(vec4 cascade, vec3 local)
{
    vec2 place = abs(local.xy - cascade.xy) / cascade.zw;
    return max(place.x, place.y);
}

// `face` is the unit normal of the point's triangle, or zero if that casts no shadow.
float sunShare(vec3 position, vec3 face)
{
    vec3 tile = cascades[3].xyz;
    if (tile.z == 0.0)
        return 1.0;
    vec3 local = (sunSpace * vec4(position, 1.0)).xyz;
    vec4 cascade = cascades[0];
#ifdef FULL
    // Neighboring cascades are dithered into each other.
    float edge = 0.97 - 0.05 * pixelNoise(sampleIndex + 0.5);
    float index = outwardIn(cascade, local) < edge ? 0.0 : outwardIn(cascades[1], local) < edge ? 1.0 : 2.0;
    cascade = index == 0.0 ? cascade : index == 1.0 ? cascades[1] : cascades[2];
    tile.x += index * tile.z;
#endif
    ShadowPoint point = shadowPoint(tile, (local.xy - cascade.xy) / cascade.zw, local, mat3(sunSpace) * face, 2.0 * cascade.zw / tile.z);
    return mix(litShare(point, sunSpread), 1.0, smoothstep(0.96, 1.0, outwardIn(cascade, local)));
}
