// A quad round a line on the screen. The instance's place is one end; INSTANCE_DATA is the other, and the width.
VARYING vec3 along;  // Pixels along and across the line, and its length.
VARYING float radius;
VARYING vec4 ink;

void MAIN()
{
    vec4 from = VIEWPROJECTION_MATRIX * vec4(INSTANCE_MODEL_MATRIX[3].xyz, 1.0);
    vec4 to = VIEWPROJECTION_MATRIX * vec4(INSTANCE_DATA.xyz, 1.0);
    // An end behind the eye is brought up to just in front of it.
    const float nearest = 0.01;
    bool isHidden = max(from.w, to.w) < nearest;
    if (from.w < nearest)
        from = mix(from, to, (nearest - from.w) / (to.w - from.w));
    if (to.w < nearest)
        to = mix(to, from, (nearest - to.w) / (from.w - to.w));

    vec2 start = from.xy / from.w * pictureSize * 0.5;
    vec2 span = to.xy / to.w * pictureSize * 0.5 - start;
    float extent = length(span);
    vec2 forward = extent > 1e-3 ? span / extent : vec2(1.0, 0.0);
    radius = INSTANCE_DATA.w * 0.5;
    ink = INSTANCE_COLOR;
    vec2 corner = sign(VERTEX.xy);
    along = vec3(corner * (radius + 1.0) + vec2(max(corner.x, 0.0) * extent, 0.0), extent);
    vec2 pixel = start + forward * along.x + vec2(-forward.y, forward.x) * along.y;
    // In front of everything.
    POSITION = isHidden ? vec4(0.0, 0.0, 2.0, 1.0) : vec4(pixel * 2.0 / pictureSize, NEAR_CLIP_VALUE + 1e-4, 1.0);
}
