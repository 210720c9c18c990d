// The passes of core/sim/cloth/cloth_solver.cpp, over the columns of a ClothGrid.
#version 440
layout(local_size_x = 64) in;

layout(std140, binding = 0) uniform Pass {
    vec4 springs[5]; // Stiffness, rest length, columns, rows.
    float damping, drag, skinDrag, gravity;
    float seconds, topSpeed;
    int kind, positions; // 0 moves, 1 finds normals, 2 smooths them, 3 solves contacts; the column that it reads.
    int columnSize, down, first, end; // The last two count cells or contacts.
    float friction, groundLevel;
    int hasGround;
};
layout(std430, binding = 1) buffer Grid { float values[]; };

struct Contact {
    vec4 weights, shares;
    vec3 normal;
    float level;
    vec3 velocity;
    int cell;
};
layout(std430, binding = 2) buffer Contacts { Contact contacts[]; };

const int Normal = 12, Wind = 15, Surface = 18, SurfaceLevel = 21, Present = 22, Free = 23;
const int SurfaceVelocity = 24, Start = 27;

float number(int column, int cell) { return values[column * columnSize + cell]; }
vec3 vector(int column, int cell) { return vec3(number(column, cell), number(column + 1, cell), number(column + 2, cell)); }
vec3 unitOr(vec3 v, vec3 fallback) { return dot(v, v) > 1e-20 ? normalize(v) : fallback; }

void store(vec3 v, int column, int cell)
{
    for (int axis = 0; axis < 3; ++axis)
        values[(column + axis) * columnSize + cell] = v[axis];
}

// `Start` is zero unless the grid is relative.
vec3 offsetOf(int other, int cell)
{
    return (vector(Start, other) - vector(Start, cell)) + (vector(positions, other) - vector(positions, cell));
}

// The change of velocity that stops a point at a plane that is `gap` away, with friction.
vec3 pushOf(vec3 outward, float gap, vec3 relative)
{
    float stopped = max(-max(gap, 0.0) / seconds - dot(outward, relative), 0.0);
    vec3 sliding = relative - outward * dot(relative, outward);
    return outward * stopped - unitOr(sliding, vec3(0.0)) * min(length(sliding), friction * stopped);
}

void move(int cell)
{
    vec3 p = vector(positions, cell);
    vec3 v = vector(positions + 3, cell);
    vec3 pull = vec3(0.0, -gravity, 0.0);
    for (int end = 0; end < 10; ++end) {
        vec4 spring = springs[end / 2];
        int other = cell + (int(spring.z) + int(spring.w) * down) * (end % 2 == 0 ? 1 : -1);
        vec3 offset = offsetOf(other, cell);
        vec3 along = offset / max(length(offset), 1e-10);
        float force = spring.x * (length(offset) - spring.y) + damping * dot(vector(positions + 3, other) - v, along);
        pull += along * force * number(Present, other);
    }
    vec3 normal = unitOr(cross(offsetOf(cell + 1, cell), offsetOf(cell + down, cell)), vec3(0.0));
    vec3 air = vector(Wind, cell) - v;
    pull += mix(normal * dot(air, normal), air, skinDrag) * drag * number(Present, cell + down + 1);

    if (number(Free, cell) > 0.0)
        v = clamp(v + pull * seconds, -topSpeed, topSpeed);
    vec3 outward = vector(Surface, cell);
    vec3 surfaceVelocity = vector(SurfaceVelocity, cell);
    float gap = dot(outward, p) - number(SurfaceLevel, cell);
    v += pushOf(outward, gap, v - surfaceVelocity);
    p -= outward * min(gap, 0.0);
    values[SurfaceLevel * columnSize + cell] += dot(outward, surfaceVelocity) * seconds;
    if (hasGround != 0 && number(Free, cell) > 0.0) {
        float height = number(Start + 1, cell) - groundLevel + p.y;
        v += pushOf(vec3(0.0, 1.0, 0.0), height, v);
        p.y -= min(height, 0.0);
    }
    p += v * seconds;
    store(p, 6 - positions, cell);
    store(v, 9 - positions, cell);
}

void solveContact(int at)
{
    Contact contact = contacts[at];
    ivec4 cells = contact.cell + ivec4(0, 1, down, down + 1);
    vec3 moved = vec3(0.0);
    vec3 relative = -contact.velocity;
    for (int corner = 0; corner < 4; ++corner) {
        moved += vector(positions, cells[corner]) * contact.weights[corner];
        relative += vector(positions + 3, cells[corner]) * contact.weights[corner];
    }
    float level = contact.level + dot(contact.normal, contact.velocity) * seconds;
    contacts[at].level = level;
    float gap = dot(contact.normal, moved - relative * seconds) - level;
    vec3 push = pushOf(contact.normal, gap, relative);
    vec3 shift = push * seconds - contact.normal * min(gap, 0.0);
    for (int corner = 0; corner < 4; ++corner) {
        int cell = cells[corner];
        store(vector(positions, cell) + shift * contact.shares[corner], positions, cell);
        store(vector(positions + 3, cell) + push * contact.shares[corner], positions + 3, cell);
    }
}

// The first contact of a square solves them all, in order. No other square of this color shares a vertex with it.
void solveSquare(int start)
{
    int cell = contacts[start].cell;
    if (start > first && contacts[start - 1].cell == cell)
        return;
    for (int at = start; at < end; ++at) {
        if (contacts[at].cell != cell)
            break;
        solveContact(at);
    }
}

void findNormal(int cell)
{
    int ring[7] = int[7](1, -down, -down - 1, -1, down, down + 1, 1);
    vec3 sum = vec3(0.0);
    for (int side = 0; side < 6; ++side) {
        int a = cell + ring[side];
        int b = cell + ring[side + 1];
        sum += cross(offsetOf(a, cell), offsetOf(b, cell)) * number(Present, a) * number(Present, b);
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
    else if (kind == 2)
        smoothNormal(cell);
    else
        solveSquare(cell);
}
