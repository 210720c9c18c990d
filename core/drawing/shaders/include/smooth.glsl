// A cubic B-spline through a small picture's texels, from four bilinear taps (Sigg and Hadwiger, 2005).
vec3 smoothlyAt(sampler2D picture, vec2 place)
{
    vec2 size = vec2(textureSize(picture, 0));
    vec2 exact = place * size - 0.5;
    vec2 t = fract(exact);
    vec2 second = (4.0 + t * t * (3.0 * t - 6.0)) / 6.0;
    vec2 lowShare = (1.0 - t) * (1.0 - t) * (1.0 - t) / 6.0 + second;
    vec2 low = (floor(exact) - 0.5 + second / lowShare) / size;
    vec2 high = (floor(exact) + 1.5 + t * t * t / 6.0 / (1.0 - lowShare)) / size;
    return mix(mix(texture(picture, high).rgb, texture(picture, vec2(low.x, high.y)).rgb, lowShare.x),
               mix(texture(picture, vec2(high.x, low.y)).rgb, texture(picture, low).rgb, lowShare.x), lowShare.y);
}
