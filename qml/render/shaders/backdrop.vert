// A quad over the whole picture, behind everything, with the eye's ray at each corner.
VARYING vec3 rayOrigin;
VARYING vec3 rayDirection;

void MAIN()
{
    vec2 corner = sign(VERTEX.xy);
    vec2 aside = corner / vec2(PROJECTION_MATRIX[0][0], PROJECTION_MATRIX[1][1]);
    float parallel = PROJECTION_MATRIX[3][3];  // 1 for an orthographic camera, 0 for a perspective one.
    mat3 toWorld = transpose(mat3(VIEW_MATRIX));
    rayOrigin = CAMERA_POSITION + toWorld * vec3(aside * parallel, 0.0);
    rayDirection = toWorld * vec3(aside * (1.0 - parallel), -1.0);
    POSITION = vec4(corner, 0.999999, 1.0);
}
