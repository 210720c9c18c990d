// The three passes of core/sim/cloth/cloth_solver.cpp, over the columns of a ClothGrid.
#version 440
layout(local_size_x = 64) in;

layout(std140, binding = 0) uniform Pass {
    vec4 springs[5]; // Stiffness, rest length, columns, rows.
    float damping, drag, skinDrag, gravity;
    float seconds, topSpeed;
    int kind, positions; // 0 moves, 1 finds normals, 2 smooths them; the column that it reads.
    int columnSize, down, first, end;
};
layout(std430, binding = 1) buffer Grid { float values[]; };

const int Normal = 12, Wind = 15, Surface = 18, SurfaceLevel = 21, Present = 22, Free = 23;

float number(int column, int cell) { return values[column * columnSize + cell]; }
vec3 vector(int column, int cell) { return vec3(number(column, cell), number(column + 1, cell), number(column + 2, cell)); }
vec3 unitOr(vec3 v, vec3 fallback) { return dot(v, v) > 1e-20 ? normalize(v) : fallback; }

void store(vec3 v, int column, int cell)
{
    for (int axis = 0; axis < 3; ++axis)
        values[(column + axis) * columnSize + cell] = v[axis];
}

void move(int cell)
{
    vec3 p = vector(positions, cell);
    vec3 v = vector(positions + 3, cell);
    vec3 pull = vec3(0.0, -gravity, 0.0);
    for (int end = 0; end < 10; ++end) {
        vec4 spring = springs[end / 2];
        int other = cell + (int(spring.z) + int(spring.w) * down) * (end % 2 == 0 ? 1 : -1);
        vec3 offset = vector(positions, other) - p;
        vec3 along = offset / max(length(offset), 1e-10);
        float force = spring.x * (length(offset) - spring.y) + damping * dot(vector(positions + 3, other) - v, along);
        pull += along * force * number(Present, other);
    }
    vec3 normal = unitOr(cross(vector(positions, cell + 1) - p, vector(positions, cell + down) - p), vec3(0.0));
    vec3 air = vector(Wind, cell) - v;
    pull += mix(normal * dot(air, normal), air, skinDrag) * drag * number(Present, cell + down + 1);

    if (number(Free, cell) > 0.0)
        v = clamp(v + pull * seconds, -topSpeed, topSpeed);
    vec3 outward = vector(Surface, cell);
    float gap = dot(outward, p) - number(SurfaceLevel, cell);
    float stopped = max(-max(gap, 0.0) / seconds - dot(outward, v), 0.0);
    v += outward * stopped;
    vec3 sliding = v - outward * dot(v, outward);
    v -= unitOr(sliding, vec3(0.0)) * min(length(sliding), 0.5 * stopped);
    p += v * seconds - outward * min(gap, 0.0);
    store(p, 6 - positions, cell);
    store(v, 9 - positions, cell);
}

void findNormal(int cell)
{
    int ring[7] = int[7](1, -down, -down - 1, -1, down, down + 1, 1);
    vec3 p = vector(positions, cell);
    vec3 sum = vec3(0.0);
    for (int side = 0; side < 6; ++side) {
        int a = cell + ring[side];
        int b = cell + ring[side + 1];
        sum += cross(vector(positions, a) - p, vector(positions, b) - p) * number(Present, a) * number(Present, b);
    }
    store(unitOr(sum, vec3(0.0)) * number(Present, cell), Wind, cell);
}

void smoothNormal(int cell)
{
    vec3 sum = vec3(0.0);
    for (int other = 0; other < 9; ++other)
        sum += vector(Wind, cell + (other / 3 - 1) * down + other % 3 - 1);
    store(unitOr(sum, vec3(0.0, 0.0, 1.0)), Normal, cell);
}

void main()
{
    int cell = first + int(gl_GlobalInvocationID.x);
    if (cell >= end)
        return;
    if (kind == 0)
        move(cell);
    else if (kind == 1)
        findNormal(cell);
    else
        smoothNormal(cell);
}
