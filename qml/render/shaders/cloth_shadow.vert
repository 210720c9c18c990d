// As shadow.vert, for vertices that are in the world already.
VARYING float darkness;

void MAIN()
{
    darkness = CAMERA_POSITION.y > 0.0 && VERTEX.y > -0.1 ? 0.35 / (1.0 + 0.04 * VERTEX.y) : 0.0;
    POSITION = VIEWPROJECTION_MATRIX * vec4(VERTEX.x, 0.0, VERTEX.z, 1.0);
    POSITION.z = POSITION.w * 0.999995;
}
