/* libcovey: runs Covey's scenes inside another program. C99 or C++. MIT license.
 *
 * Units     Meters, seconds and degrees. Right-handed, +Y up, and a member's front is +Z. Colors are sRGB with straight
 *           alpha, from 0 to 1. Texts and paths are UTF-8. A coordinate that you give is at most 1e9 in size.
 * Errors    A call that fails returns a status other than COVEY_OK, and changes nothing. No exception leaves a call.
 *           A pointer may be NULL only where its comment says so.
 * Ownership The library keeps no pointer that you give it, but for those in a covey_host. You free worlds and
 *           snapshots, and nothing else. A text in a struct is never NULL, and lasts as long as its world.
 * Handles   Within a world, the texts in structs are equal only if their pointers are. Such a pointer is a handle:
 *           compare it with ==, and pass it wherever a call takes a text. A frame then needs no strings.
 * Threads   One thread at a time may use a world, even to read it. Worlds are independent of each other.
 * Lists     A covey_read_ call writes at most `capacity` items of `size` bytes each, and sets `*count` to how many
 *           there are, which may be more. Pass sizeof for `size`. With a capacity of 0, `items` may be NULL.
 * Blend     A moment of the last tick, from 0, its start, to 1, its end: for a display that runs between ticks.
 * Growth    Later releases only add calls, constants, and fields at the end of structs. `size` tells the library which
 *           fields you know; it sets those that it does not know to zero.
 */
#ifndef COVEY_H
#define COVEY_H

/* NOLINTBEGIN(modernize-*,readability-identifier-naming) */
#include <stddef.h>
#include <stdint.h>

#if defined(_WIN32) && defined(COVEY_BUILDING_LIBRARY)
#define COVEY_API __declspec(dllexport)
#elif defined(__GNUC__)
#define COVEY_API __attribute__((visibility("default")))
#else
#define COVEY_API
#endif

#ifdef __cplusplus
extern "C" {
#endif

/* ---- Errors ---- */

typedef int32_t covey_status;
enum {
    COVEY_OK = 0,
    COVEY_ERROR_ARGUMENT = 1,  /* A null pointer, a number out of range, or an entity of the wrong kind. */
    COVEY_ERROR_NOT_FOUND = 2, /* No such entity, living member, button, field, name, draw or mesh. */
    COVEY_ERROR_SCENE = 3,     /* The scene cannot be read or is not valid, or would not be after the change. */
    COVEY_ERROR_LIMIT = 4,     /* There would be too many members. */
    COVEY_ERROR_INTERNAL = 5,  /* No memory, or a bug. A world left half changed gives this until it is restored. */
    COVEY_ERROR_SAVED_GAME = 6 /* The bytes are damaged, are from a later release, or do not fit the scene. */
};

/* Why this thread's last failed call failed, a line for each problem; "" if none has. It lasts until another fails. */
COVEY_API const char* covey_last_error(void);

/* The release, such as "1.2.3". */
COVEY_API const char* covey_version(void);

/* ---- Running ---- */

/* A scene and one run of it. */
typedef struct covey_world covey_world;

/* Both give a world at tick 0, after any pre-roll, or set `*world` to NULL. A tick uses at most `threads`: 1 is the
 * caller's alone, and 0 is one for each core. Their number changes no result. */
COVEY_API covey_status covey_load_file(const char* path, int32_t threads, covey_world** world);
/* `text` needs no closing zero. The paths of its assets are relative to `folder`; NULL is the working folder. */
COVEY_API covey_status covey_load_memory(const char* text, size_t length, const char* folder, int32_t threads,
                                         covey_world** world);

/* What your program does in the library's place. Each function may be NULL. They and `user` must stay valid until the
 * world and its snapshots are freed, and must not call the library. */
typedef struct covey_host {
    void* user; /* Is passed to both. */
    /* Returns a file's bytes and sets `*length`, or returns NULL if there is no such file. The bytes are copied before
     * it is next called, and before your own call returns. It runs on your thread, and never in covey_step. `path` is
     * the folder that you gave, joined to what the scene says, with forward slashes and without needless "..". */
    const void* (*read_file)(void* user, const char* path, size_t* length);
    /* Calls `job(context, number)` once for each number below `count`, on any threads and in any order, and returns
     * when all have ended. `count` is at most the world's `threads`. With this the library starts no thread. */
    void (*run_jobs)(void* user, void (*job)(void* context, int32_t number), void* context, int32_t count);
} covey_host;
/* As covey_load_memory. With `read_file`, no disk is touched, and a NULL folder is none. */
COVEY_API covey_status covey_load_hosted(const char* text, size_t length, const char* folder, int32_t threads,
                                         const covey_host* host, size_t size, covey_world** world);
/* NULL is allowed. */
COVEY_API void covey_free_world(covey_world* world);

/* Runs one tick. A run may go on past the scene's duration. If a locked take turns out to be damaged, the tick runs
 * all the same, and this gives COVEY_ERROR_SCENE. */
COVEY_API covey_status covey_step(covey_world* world);

typedef struct covey_clock {
    int64_t tick;
    int64_t last_tick; /* Where the scene's duration is reached. */
    double tick_rate;  /* Ticks a second. */
} covey_clock;
COVEY_API covey_status covey_get_clock(covey_world* world, covey_clock* clock, size_t size);

/* Of the running state; `covey simulate` prints it as 16 hexadecimal digits. Comparable within a release. */
COVEY_API covey_status covey_get_hash(covey_world* world, uint64_t* hash);

/* The scene's warnings, what a saved game lost as it was loaded, and the limits that the run has reached: a line each,
 * or "". The text lasts until this is next called for the world, or the world is freed. */
COVEY_API covey_status covey_get_warnings(covey_world* world, const char** text);

typedef const char* covey_handle;
/* The handle of any text, such as an id, a state, an event's name or a field's path. The scene need not have it. */
COVEY_API covey_status covey_get_handle(covey_world* world, const char* text, covey_handle* handle);

/* ---- Reading. Places and directions are in the world. ---- */

enum { COVEY_HAS_MEMBERS = 1, COVEY_HAS_EMITTER = 2, COVEY_HAS_CLOTH = 4, COVEY_HAS_CONTROLLER = 8 };

typedef struct covey_entity {
    const char* id; /* What other calls take as `entity`. A child that comes with a template is "entity/child". */
    const char* name;
    uint32_t flags;         /* COVEY_HAS_ bits. */
    uint32_t members;       /* How many are living. */
    uint32_t cloth_columns; /* Both are 0 without cloth. */
    uint32_t cloth_rows;
    float transform[16]; /* Column by column. With members, or riding on them, it goes by the lowest index. */
} covey_entity;
/* Those that run, in the order of their ids. */
COVEY_API covey_status covey_read_entities(covey_world* world, float blend, covey_entity* items, size_t size,
                                           size_t capacity, size_t* count);

typedef struct covey_member {
    const char* state; /* The id of its state; "" without a state machine. */
    uint32_t index;    /* Names it within its entity for as long as it lives. */
    uint32_t visible;  /* 0 while the scene hides it, or it blinks; otherwise 1. */
    float position[3];
    float rotation[4]; /* A unit quaternion: x, y, z, w. */
    float velocity[3]; /* Its own, without what a wind or a platform adds. */
    float color[4];
    float radius;
    float scale; /* Of its model: how it differs in size from the others, around 1. */
} covey_member;
/* The living, in the order of their indexes. In this list and the next three, an entity that has none gives 0. */
COVEY_API covey_status covey_read_members(covey_world* world, const char* entity, float blend, covey_member* items,
                                          size_t size, size_t capacity, size_t* count);

typedef struct covey_particle {
    uint64_t index; /* Its birth number. */
    float position[3];
    float tail[3]; /* What it is stretched by, along its motion. */
    float color[4];
    float size;
    float rotation; /* Counterclockwise. */
    uint32_t frame; /* Of its sprite sheet. */
    uint32_t reserved;
} covey_particle;
/* Oldest first. */
COVEY_API covey_status covey_read_particles(covey_world* world, const char* entity, float blend, covey_particle* items,
                                            size_t size, size_t capacity, size_t* count);

typedef struct covey_vertex {
    float position[3];
    float normal[3];
} covey_vertex;
/* A grid, row by row from the top left. */
COVEY_API covey_status covey_read_cloth(covey_world* world, const char* entity, float blend, covey_vertex* items,
                                        size_t size, size_t capacity, size_t* count);

typedef struct covey_property {
    const char* id;
    const char* help;
    double value;
    double minimum; /* The range of its slider. */
    double maximum;
} covey_property;
/* Its own and its template's, as keys and changes have left them. */
COVEY_API covey_status covey_read_properties(covey_world* world, const char* entity, covey_property* items, size_t size,
                                             size_t capacity, size_t* count);

typedef struct covey_event {
    const char* name;   /* Such as "enter", "contact", "despawn", or what an action sent. */
    const char* detail; /* Such as the state or the obstacle. */
    const char* entity;
    uint32_t index;
    float position[3];
    float impulse; /* Of a contact or a launch: the mass times the change of velocity. Otherwise 0. */
    uint32_t reserved;
    double value;       /* That an action sent with it, or 0. */
    uint32_t has_value; /* 1 if it sent one. */
    float strength;     /* Of a launch, from 0 to 1. */
    int32_t note_key;   /* These three are of a "note", whose detail is its sound. Key and velocity are MIDI's. */
    int32_t note_velocity;
    float note_seconds;
} covey_event;
/* Those of the last tick, each member's in the order in which they happened. Your own changes raise none. */
COVEY_API covey_status covey_read_events(covey_world* world, covey_event* items, size_t size, size_t capacity,
                                         size_t* count);

/* A field, a list's item or a whole component as JSON, as it is now: with its template's values, the defaults,
 * properties, keys and moves in it. A field that each member has its own value of is "$name". The text lasts until this
 * is next called for the world, or the world is freed. */
COVEY_API covey_status covey_get_field(covey_world* world, const char* path, const char** json);
/* The same for a number, or for a flag as 0 or 1. */
COVEY_API covey_status covey_get_number(covey_world* world, const char* path, double* value);

/* ---- Drawing. These give all the meshes that the player draws; particles and cloth are read as above. ---- */

/* The copies of one mesh that an entity draws. */
typedef struct covey_draw {
    const char* entity;
    const char* model;  /* The path of its file; "" for a built-in shape. */
    const char* node;   /* The part of that model; "" for all of it. */
    const char* shape;  /* Such as "bird" or "box"; "" for a model. */
    uint32_t mesh;      /* Above 0. A number always means the same mesh in its world, so upload each only once. */
    uint32_t instances; /* How many are visible. */
} covey_draw;
/* A `draw` below is a position in this list. The list keeps its order until the scene is changed. */
COVEY_API covey_status covey_read_draws(covey_world* world, float blend, covey_draw* items, size_t size,
                                        size_t capacity, size_t* count);

/* All but the last field are floats, so that an array can go to a GPU as it is. */
typedef struct covey_instance {
    float transform[12]; /* From the mesh's space to the world: three rows of four. */
    float color[4];      /* Multiplies its tinted materials. */
    float clip;          /* A position among the mesh's clips, or -1 at rest. */
    float phase;         /* How far through that clip it is, from 0 to 1. */
    float fading_clip;   /* The same for the one that it is leaving. */
    float fading_phase;
    float weight;   /* The share of `clip` in its pose, from 0 to 1. The rest is that of `fading_clip`. */
    uint32_t index; /* Of the member that it is, or rides on; otherwise 0. */
} covey_instance;
/* The visible, in the order of their indexes. */
COVEY_API covey_status covey_read_instances(covey_world* world, uint32_t draw, float blend, covey_instance* items,
                                            size_t size, size_t capacity, size_t* count);

/* It never grows. */
typedef struct covey_texture {
    const void* bytes; /* A PNG, JPEG or WebP file, or NULL for none. They last as long as a draw has the mesh. */
    size_t length;
    float transform[6]; /* From (u, v, 1) to a place in the image, from its top left: three columns of two. */
    uint32_t uv_set;    /* 0 for `uv`, and 1 for `second_uv`. */
    uint32_t wrap[2];   /* Across and down: 0 repeats, 1 clamps and 2 mirrors. */
    uint32_t smooth;    /* 0 shows each texel as a sharp square. */
} covey_texture;

enum {
    COVEY_MATERIAL_TINTED = 1, /* It takes the instances' colors. */
    COVEY_MATERIAL_DOUBLE_SIDED = 2,
    COVEY_MATERIAL_UNLIT = 4,
    COVEY_MATERIAL_MASKED = 8, /* What has less alpha than `alpha_cutoff` is left out. */
    COVEY_MATERIAL_BLENDED = 16
};

/* glTF's metallic-roughness material, for a run of a mesh's triangles. Its colors are linear. */
typedef struct covey_material {
    const char* name;
    uint32_t first_triangle;
    uint32_t triangles;
    float color[4];
    float emission[3];
    float glow; /* It also gives off this many times its base color. */
    float metalness;
    float roughness;
    float normal_scale;
    float occlusion_strength;
    float alpha_cutoff;
    uint32_t flags;            /* COVEY_MATERIAL_ bits. */
    covey_texture textures[5]; /* Base color, metalness and roughness, normals, occlusion, and emission. */
} covey_material;
/* As the entity's own fields and their keys leave them. */
COVEY_API covey_status covey_read_materials(covey_world* world, uint32_t draw, float blend, covey_material* items,
                                            size_t size, size_t capacity, size_t* count);

typedef struct covey_mesh_vertex {
    float position[3];
    float normal[3];
    float uv[2];
    float second_uv[2];
    float color[4]; /* Linear. */
} covey_mesh_vertex;
/* Posed at a phase of one of its clips or, with a `clip` of -1, at rest. */
COVEY_API covey_status covey_read_vertices(covey_world* world, uint32_t mesh, int32_t clip, float phase,
                                           covey_mesh_vertex* items, size_t size, size_t capacity, size_t* count);

typedef struct covey_triangle {
    uint32_t corners[3]; /* Positions among the vertices, counterclockwise from outside. */
} covey_triangle;
COVEY_API covey_status covey_read_triangles(covey_world* world, uint32_t mesh, covey_triangle* items, size_t size,
                                            size_t capacity, size_t* count);

typedef struct covey_clip {
    const char* name; /* As in its file. A model's first has none, and plays the others at once, as scenery does. */
    float seconds;
} covey_clip;
COVEY_API covey_status covey_read_clips(covey_world* world, uint32_t mesh, covey_clip* items, size_t size,
                                        size_t capacity, size_t* count);

enum { COVEY_LIGHT_DIRECTIONAL = 0, COVEY_LIGHT_POINT = 1, COVEY_LIGHT_SPOT = 2 };

/* The numbers are those of its component. */
typedef struct covey_light {
    const char* entity;
    float transform[16]; /* Column by column, and rigid. It shines along its -Z. */
    float color[3];
    float intensity; /* 0 while it is switched off. */
    float range;
    float cone_angle;
    uint32_t type; /* A COVEY_LIGHT_. */
    uint32_t shadows;
} covey_light;
COVEY_API covey_status covey_read_lights(covey_world* world, float blend, covey_light* items, size_t size,
                                         size_t capacity, size_t* count);

typedef struct covey_camera {
    const char* entity;
    float transform[16]; /* Column by column, and rigid. It looks along its -Z, and has followed its targets. */
    float field_of_view; /* From the bottom of the picture to its top; 0 if it is orthographic. */
    float height;        /* Of an orthographic picture; otherwise 0. */
} covey_camera;
/* The one that the player looks through is first. */
COVEY_API covey_status covey_read_cameras(covey_world* world, float blend, covey_camera* items, size_t size,
                                          size_t capacity, size_t* count);

/* ---- Counters, facts and states. An entity that has these and no members has them as member 0. ---- */

enum { COVEY_NAME_COUNTER = 0, COVEY_NAME_FACT = 1, COVEY_NAME_STATE = 2 };

typedef struct covey_name {
    const char* id;
    int32_t kind; /* A COVEY_NAME_. */
} covey_name;
/* An entity's counters, then its facts, then its states. */
COVEY_API covey_status covey_read_names(covey_world* world, const char* entity, covey_name* items, size_t size,
                                        size_t capacity, size_t* count);

/* One counter or fact of all the living, in the order of covey_read_members. */
COVEY_API covey_status covey_read_values(covey_world* world, const char* entity, const char* name, double* items,
                                         size_t capacity, size_t* count);
COVEY_API covey_status covey_get_value(covey_world* world, const char* entity, uint32_t index, const char* name,
                                       double* value);
/* At once. A counter is kept within its limits. A fact is kept within 0 and 1, and holds in place of what the rules
 * find, even through a respawn, until you release it. */
COVEY_API covey_status covey_set_value(covey_world* world, const char* entity, uint32_t index, const char* name,
                                       double value);
COVEY_API covey_status covey_release_fact(covey_world* world, const char* entity, uint32_t index, const char* name);

/* `*state` is "" without a state machine. `seconds`, which may be NULL, is for how long it has been in it. */
COVEY_API covey_status covey_get_state(covey_world* world, const char* entity, uint32_t index, const char** state,
                                       float* seconds);
/* The member goes there in the next tick, in place of any transition, and the exit and entry actions run. */
COVEY_API covey_status covey_set_state(covey_world* world, const char* entity, uint32_t index, const char* state);

/* ---- Queries, of the world at the end of the last tick. None changes the run. `among` says whose members count: an
 * id, "#tag", NULL for all, or "" for none. ---- */

enum { COVEY_HIT_NOTHING = 0, COVEY_HIT_MEMBER = 1, COVEY_HIT_OBSTACLE = 2, COVEY_HIT_GROUND = 3 };

typedef struct covey_hit {
    const char* entity; /* "" for the ground, and for nothing. */
    uint32_t kind;      /* A COVEY_HIT_. */
    uint32_t index;     /* Of the member, or of the one that the obstacle rides on. */
    float distance;
    float position[3]; /* A member's center or, for a ray, where it is met. */
    float normal[3];   /* For a ray: a unit vector, outward. */
} covey_hit;
/* The members whose centers are within `radius`, which is above 0 and may be INFINITY. The nearest is first. */
COVEY_API covey_status covey_find_within(covey_world* world, const float center[3], float radius, const char* among,
                                         covey_hit* items, size_t size, size_t capacity, size_t* count);
/* The first member, obstacle or ground between two places. A member is a ball or, if it walks, an upright capsule. A
 * body or a solid that the ray starts in does not stop it. */
COVEY_API covey_status covey_cast_ray(covey_world* world, const float from[3], const float to[3], const char* among,
                                      covey_hit* hit, size_t size);

enum { COVEY_BY_WALKING = 0, COVEY_BY_JUMP = 1, COVEY_BY_DROP = 2, COVEY_BY_LADDER = 3 };

typedef struct covey_corner {
    float position[3]; /* On the ground. */
    uint32_t by;       /* A COVEY_BY_: how it is reached from the place before. */
} covey_corner;
/* The way that a member of `entity`, which keeps to a plane, would take; its corners after `from`. If there is none,
 * it ends as near as it can get, and `*reaches` is 0. `reaches` may be NULL. */
COVEY_API covey_status covey_find_path(covey_world* world, const char* entity, const float from[3], const float to[3],
                                       uint32_t* reaches, covey_corner* items, size_t size, size_t capacity,
                                       size_t* count);

/* ---- Changing. A `rotation` is three angles, for X, Y and Z, and turns about Z, then X, then Y. ---- */

/* All that the player does with an entity's controller, until the next call. `move` is a direction, as a share of top
 * speed. `pointer` is a place, which a slingshot has only while it is pulled. `buttons` are the ids of the `count`
 * that are down. Each of the three may be NULL, for none. */
COVEY_API covey_status covey_set_input(covey_world* world, const char* entity, const float move[3],
                                       const float pointer[3], const char* const* buttons, size_t count);

/* Sets a field, such as "birds.agent.maxSpeed", to a JSON value. The run carries on, except that a field that the
 * reference marks "restart" starts its entity again or, if it is a setting, the whole run. Before any step or other
 * change, it is as if the file had held the value. */
COVEY_API covey_status covey_set_field(covey_world* world, const char* path, const char* json);
/* The same for a number. A property's path is "ENTITY.properties.values.ID.value". */
COVEY_API covey_status covey_set_number(covey_world* world, const char* path, double value);

/* Adds an entity, such as an obstacle, or replaces the one with this id. `json` is as an entity is in a scene, and
 * needs no id. The run carries on. */
COVEY_API covey_status covey_set_entity(covey_world* world, const char* entity, const char* json);
/* It is refused while another entity needs this one. */
COVEY_API covey_status covey_remove_entity(covey_world* world, const char* entity);

/* Copies a .glb file or a cache, and gives a path by which fields such as "obstacle.mesh" can use it. The copy is in
 * snapshots and saved games, and is dropped by the first step in which no field has that path. */
COVEY_API covey_status covey_add_file(covey_world* world, const void* bytes, size_t length, const char** path);
/* The same for a bare mesh. It has three `positions` for each vertex, and three `corners` for each triangle. */
COVEY_API covey_status covey_add_mesh(covey_world* world, const float* positions, size_t vertices,
                                      const uint32_t* corners, size_t triangles, const char** path);

/* Takes an entity that has no members to a place relative to its parent, in the course of the next tick, as keys would.
 * It stays there. A NULL `rotation` keeps the one that it has. */
COVEY_API covey_status covey_move_entity(covey_world* world, const char* entity, const float position[3],
                                         const float rotation[3]);
/* Puts a member at a place in the world, at once. A NULL `velocity` keeps the one that it has. */
COVEY_API covey_status covey_move_member(covey_world* world, const char* entity, uint32_t index,
                                         const float position[3], const float velocity[3]);

/* Adds a template's members at once, as a spawn action does at a member. They run under the template's id, and their
 * indexes count up from `*first`. `rotation` and `first` may be NULL. */
COVEY_API covey_status covey_spawn(covey_world* world, const char* entity, const float position[3],
                                   const float rotation[3], uint32_t* first);
/* Takes a member out at once and for good. No action runs. */
COVEY_API covey_status covey_despawn(covey_world* world, const char* entity, uint32_t index);

/* Sends an event to one member, whose `event` conditions see it in the next tick. `origin` is where it comes from, and
 * what a push action throws away from; NULL is the member's own place. */
COVEY_API covey_status covey_send_event(covey_world* world, const char* name, const char* entity, uint32_t index,
                                        const float origin[3]);
/* The same to all members within `radius`, which is above 0 and may be INFINITY. */
COVEY_API covey_status covey_broadcast_event(covey_world* world, const char* name, const float origin[3], float radius);

/* Those two with a value, which the receiver's fields read as "$eventValue". Without one it is 1. */
COVEY_API covey_status covey_send_value(covey_world* world, const char* name, double value, const char* entity,
                                        uint32_t index, const float origin[3]);
COVEY_API covey_status covey_broadcast_value(covey_world* world, const char* name, double value, const float origin[3],
                                             float radius);

/* ---- Snapshots ---- */

/* A whole world at one moment, with its scene, changes and input, in memory. It never changes, so any threads may
 * restore it at once, and it may outlive its world. */
typedef struct covey_snapshot covey_snapshot;

/* On failure `*snapshot` is NULL. */
COVEY_API covey_status covey_save_snapshot(covey_world* world, covey_snapshot** snapshot);
/* Into any world, which keeps only its threads. */
COVEY_API covey_status covey_restore_snapshot(covey_world* world, const covey_snapshot* snapshot);
/* NULL is allowed. */
COVEY_API void covey_free_snapshot(covey_snapshot* snapshot);

/* ---- Saved games ---- */

/* The whole run as bytes, with your changes, input and added files. They load on any platform, and in any later
 * release. They last until this is next called for the world, or the world is freed. */
COVEY_API covey_status covey_save_game(covey_world* world, const void** bytes, size_t* length);
/* Into a world of the scene that it was saved from, in place of its run. It goes on with the hashes that the saved run
 * would have had. If the scene has been edited since, it carries on in that as in the editor, and covey_get_warnings
 * says what it lost. There are no events until the next step. */
COVEY_API covey_status covey_load_game(covey_world* world, const void* bytes, size_t length);

#ifdef __cplusplus
}
#endif
/* NOLINTEND(modernize-*,readability-identifier-naming) */

#endif
