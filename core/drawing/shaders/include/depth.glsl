// A depth in meters is kept as 24 bits of its logarithm, in red, green and blue, since every driver can draw to bytes.
// White is nothing at all.

vec4 packedDepth(float depth)
{
    float whole = floor(clamp((log2(max(depth, 1e-3)) + 10.0) / 32.0, 0.0, 0.999) * 16777215.0);
    vec3 parts = floor(whole / vec3(65536.0, 256.0, 1.0));
    return vec4((parts - 256.0 * vec3(0.0, parts.xy)) / 255.0, 1.0);
}

float unpackedDepth(vec4 texel)
{
    return exp2(dot(floor(texel.rgb * 255.0 + 0.5), vec3(65536.0, 256.0, 1.0) / 524288.0) - 10.0);
}
