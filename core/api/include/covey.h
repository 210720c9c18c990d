/* libcovey: runs Covey's scenes inside another program. C99 or C++. MIT license.
 *
 * Units     Meters, seconds and degrees. Right-handed, +Y up, and a member's front is +Z. Colors are sRGB with straight
 *           alpha, from 0 to 1. Texts and paths are UTF-8. A coordinate that you give is at most 1e9 in size.
 * Errors    A call that fails returns a status other than COVEY_OK, and changes nothing. No exception leaves a call.
 *           A pointer may be NULL only where its comment says so.
 * Ownership The library keeps no pointer that you give it. You free worlds and snapshots, and nothing else. A text in
 *           a struct is never NULL, and lasts as long as its world.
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
    COVEY_ERROR_NOT_FOUND = 2, /* No such entity, living member or button. */
    COVEY_ERROR_SCENE = 3,     /* The scene cannot be read or is not valid, or would not be after the change. */
    COVEY_ERROR_LIMIT = 4,     /* There would be too many members. */
    COVEY_ERROR_INTERNAL = 5   /* No memory, or a bug. A world left half changed gives this until it is restored. */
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
/* NULL is allowed. */
COVEY_API void covey_free_world(covey_world* world);

/* Runs one tick. A run may go on past the scene's duration. */
COVEY_API covey_status covey_step(covey_world* world);

typedef struct covey_clock {
    int64_t tick;
    int64_t last_tick; /* Where the scene's duration is reached. */
    double tick_rate;  /* Ticks a second. */
} covey_clock;
COVEY_API covey_status covey_get_clock(covey_world* world, covey_clock* clock, size_t size);

/* Of the running state; `covey simulate` prints it as 16 hexadecimal digits. Comparable within a release. */
COVEY_API covey_status covey_get_hash(covey_world* world, uint64_t* hash);

/* The scene's warnings and the limits that the run has reached, a line each, or "". The text lasts until this is next
 * called for the world, or the world is freed. */
COVEY_API covey_status covey_get_warnings(covey_world* world, const char** text);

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
    float velocity[3];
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
} covey_event;
/* Those of the last tick, each member's in the order in which they happened. Your own changes raise none. */
COVEY_API covey_status covey_read_events(covey_world* world, covey_event* items, size_t size, size_t capacity,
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

#ifdef __cplusplus
}
#endif
/* NOLINTEND(modernize-*,readability-identifier-naming) */

#endif
