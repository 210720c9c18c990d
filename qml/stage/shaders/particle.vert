// A quad that faces the eye. INSTANCE_DATA holds the size, and 1 to cover what is behind or 0 to add to it.
VARYING vec2 spot;
VARYING vec4 tint;
VARYING float covers;

void MAIN()
{
    covers = INSTANCE_DATA.y;
    tint = INSTANCE_COLOR;
    // The particle's own edge is at 1; an additive one glows beyond it.
    spot = sign(VERTEX.xy) * mix(1.7, 1.0, covers);
    vec4 center = VIEW_MATRIX * vec4(INSTANCE_MODEL_MATRIX[3].xyz, 1.0);
    POSITION = PROJECTION_MATRIX * (center + vec4(spot * INSTANCE_DATA.x * 0.5, 0.0, 0.0));
}
