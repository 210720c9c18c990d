// The share of each color that comes through `reach` meters of fog, along a unit vector from `eye`.
vec3 transmittanceAlong(vec3 eye, vec3 ray, float reach)
{
#if defined(WATER)
    float first = waterLevel - eye.y;
    float last = first - ray.y * reach;
    float submerged = min(first, last) > 0.0 ? 1.0 : max(max(first, last), 0.0) / (abs(first - last) + 1e-6);
    return exp(-extinction * reach * submerged);
#elif defined(FOG)
    // The mean density along the ray, of fog that thins with height.
    float rise = clamp(ray.y * reach * fogThinning, -40.0, 40.0);
    float mean = exp(-clamp(eye.y * fogThinning, -40.0, 40.0)) * (abs(rise) < 0.01 ? 1.0 : (1.0 - exp(-rise)) / rise);
    return exp(-extinction * reach * mean);
#else
    return vec3(1.0);
#endif
}
