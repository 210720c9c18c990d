// INSTANCE_DATA holds the beat's phase and strength; UV0 and UV1 the vertex's swing and lag; NORMAL.x its shade.
VARYING vec3 tint;

void MAIN()
{
    tint = pow(INSTANCE_COLOR.rgb, vec3(2.2)) * NORMAL.x * NORMAL.x;
    VERTEX += vec3(UV0, UV1.x) * sin(INSTANCE_DATA.x - UV1.y) * INSTANCE_DATA.y;
    POSITION = INSTANCE_MODELVIEWPROJECTION_MATRIX * vec4(VERTEX, 1.0);
}
