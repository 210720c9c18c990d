// From the eye to a point. An orthographic eye is a plane.
vec3 sightOf(vec3 position, vec3 eye, mat4 view)
{
    vec3 ahead = -transpose(mat3(view))[2];
    vec3 offset = position - eye;
    bool isFlat = toPicture[0].w == 0.0 && toPicture[1].w == 0.0 && toPicture[2].w == 0.0;
    return isFlat ? ahead * dot(offset, ahead) : offset;
}
