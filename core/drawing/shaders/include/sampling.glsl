// Jimenez's interleaved gradient noise, from 0 to 1. Each sample of a frame has its own.
float pixelNoise(float sampleNumber)
{
    return fract(52.9829189 * fract(dot(gl_FragCoord.xy, vec2(0.06711056, 0.00583715))) + 0.618034 * sampleNumber);
}

// One of `count` points that fill the unit disc evenly, turned by `turn` from 0 to 1.
vec2 discPoint(int index, int count, float turn)
{
    float angle = 2.399963 * float(index) + 6.283185 * turn;
    return sqrt((float(index) + fract(7.0 * turn)) / float(count)) * vec2(cos(angle), sin(angle));
}
