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
    POSITION = VIEWPROJECTION_MATRIX * vec4(place + vec3(0.0, 0.08 * size, 0.0), 1.0);
}
