VARYING float darkness;

void MAIN()
{
    FRAGCOLOR = vec4(0.0, 0.0, 0.0, darkness);
}
