// The names of the numbers that MaterialUniforms packs into matrices. Material has their meanings.
#define baseFactor factors[0]
#define emissionFactor factors[1].rgb
#define glowFactor factors[1].w
#define metalnessFactor factors[2].x
#define roughnessFactor factors[2].y
#define specularFactor factors[2].z
#define translucencyFactor max(factors[2].w, 0.0)
#define isUnlit (factors[2].w < 0.0)
#define normalScale factors[3].x
#define occlusionStrength factors[3].y
// Below 0 unless it is a mask.
#define alphaCutoff factors[3].z
#define isBlended (factors[3].z == -1.0)
#define tintShare mod(factors[3].w, 2.0)
#define hasRoughnessMap (factors[3].w > 1.5)

// From both sets of texture coordinates to a place in one texture.
vec2 placeIn(mat4 uvTransform, vec4 uvs)
{
    return (uvTransform * uvs).xy + uvTransform[0].zw;
}
