// The shape of shape.vert, laid flat on the ground. It is drawn just in front of the backdrop, so it hides nothing.
VARYING float darkness;

void MAIN()
{
    vec3 swung = VERTEX + vec3(UV0, UV1.x) * sin(INSTANCE_DATA.x - UV1.y) * INSTANCE_DATA.y;
    vec3 world = (INSTANCE_MODEL_MATRIX * vec4(swung, 1.0)).xyz;
    vec3 foot = vec3(world.x, 0.0, world.z);
    float height = INSTANCE_MODEL_MATRIX[3].y;
    darkness = 0.45 / (1.0 + 0.04 * height);
    POSITION = VIEWPROJECTION_MATRIX * vec4(foot, 1.0);
    POSITION.z = POSITION.w * 0.999995;
    if (height < -length(INSTANCE_MODEL_MATRIX[1].xyz) * 0.5 || CAMERA_POSITION.y <= 0.0)
        POSITION = vec4(0.0, 0.0, 2.0, 1.0);
}
