// A cell of the density map. The instance's matrix is only a place for numbers: its columns are the heights of the first
// two corners; those of the other two; the cell's size; and the first corner. INSTANCE_DATA is the corners' densities.
VARYING vec2 within;
VARYING vec4 densities;

void MAIN()
{
    within = step(0.0, VERTEX.xy);
    densities = INSTANCE_DATA;
    vec2 heights = mix(INSTANCE_MODEL_MATRIX[0].xy, INSTANCE_MODEL_MATRIX[1].xy, within.y);
    float size = INSTANCE_MODEL_MATRIX[2].x;
    vec3 place = INSTANCE_MODEL_MATRIX[3].xyz + vec3(within.x * size, mix(heights.x, heights.y, within.x), within.y * size);
    // It is lifted by about an ankle's height, so that neither the floor nor a low step hides it.
    place.y += 0.08 * size;
    if (tintsBodies) {
        // Sliding toward the eye until it is above their heads changes its depth, and not its place in the picture.
        bool isParallel = PROJECTION_MATRIX[3][3] > 0.5;
        vec3 toEye = isParallel ? transpose(mat3(VIEW_MATRIX))[2] : normalize(CAMERA_POSITION - place);
        place += toEye * min(2.6 * size / max(toEye.y, 0.25), 0.5 * distance(CAMERA_POSITION, place));
    }
    POSITION = VIEWPROJECTION_MATRIX * vec4(place, 1.0);
}
