// What a material writes. At low quality nothing comes after it, so it does the tone mapping too.
vec3 developed(vec3 light)
{
#ifdef FULL
    return encoded(light * exposureGain);
#else
    // This fit of sRGB is within a level, and needs no power.
    light = toneMapped(max(light, 0.0) * exposureGain, toneCurve);
    return min(12.92 * light, 1.13005 * sqrt(max(light - 0.00228, 0.00097)) - 0.13448 * light + 0.005719);
#endif
}
