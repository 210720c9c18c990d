VARYING vec4 tint;
VARYING vec3 smoothNormal;

void MAIN()
{
    FRAGCOLOR = tint;
}
