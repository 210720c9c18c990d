/* A small game without a screen. Raiders hunt a player who runs round a sliding crate, and shoots at the nearest one
 * that is in sight. It prints a line for each second of play.
 *
 *     game SCENE SAVE_FILE SECONDS
 *
 * It goes on from SAVE_FILE if that is there, and saves to it when it quits. */

#include <covey.h>
#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum { most_items = 16 };

static covey_world* world;
/* With handles, the loop below compares no strings. */
static covey_handle player, crate, raiders, health, hit;

static void fail(const char* why) {
    fprintf(stderr, "%s\n", why);
    exit(1);
}

static void check(covey_status status) {
    if (status != COVEY_OK) fail(covey_last_error());
}

static covey_handle handle_of(const char* text) {
    covey_handle handle = NULL;
    check(covey_get_handle(world, text, &handle));
    return handle;
}

static size_t at_most_all(size_t count) { return count < most_items ? count : most_items; }

static void load(const char* path) {
    FILE* file = fopen(path, "rb");
    if (!file) return;
    fseek(file, 0, SEEK_END);
    const long end = ftell(file);
    if (end <= 0) fail("The saved game is empty, or cannot be read.");
    const size_t length = (size_t)end;
    fseek(file, 0, SEEK_SET);
    void* bytes = malloc(length);
    if (!bytes || fread(bytes, 1, length, file) != length) fail("The saved game cannot be read.");
    fclose(file);
    check(covey_load_game(world, bytes, length));
    free(bytes);

    /* If the scene has been edited since, these say what could not carry on. */
    const char* warnings = NULL;
    check(covey_get_warnings(world, &warnings));
    fputs(warnings, stderr);
}

/* By way of another file, so that a full disk does not cost the player the last save. */
static void save(const char* path) {
    const void* bytes = NULL;
    size_t length = 0;
    check(covey_save_game(world, &bytes, &length));
    char draft[FILENAME_MAX];
    snprintf(draft, sizeof draft, "%s.new", path);
    FILE* file = fopen(draft, "wb");
    if (!file || fwrite(bytes, 1, length, file) != length || fclose(file) != 0) fail("The game cannot be saved.");
    /* Windows does not rename over a file. */
    if (rename(draft, path) != 0 && (remove(path) != 0 || rename(draft, path) != 0)) fail("The game cannot be saved.");
}

/* Goes from -1 to 1 and back in `period` ticks. Unlike a sine, it is the same on every platform. */
static float zigzag(int64_t tick, int period) { return fabsf((float)(tick % period) * 4 / (float)period - 2) - 1; }

static void shoot_from(const float place[3]) {
    covey_hit nearest;
    covey_hit met;
    size_t count = 0;
    check(covey_find_within(world, place, 6, raiders, &nearest, sizeof nearest, 1, &count));
    if (count == 0) return;
    check(covey_cast_ray(world, place, nearest.position, raiders, &met, sizeof met));
    if (met.kind == COVEY_HIT_MEMBER) check(covey_send_value(world, hit, 35, met.entity, met.index, place));
}

/* A real game would take the player's place from its own input and physics. */
static void play_tick(int64_t tick) {
    const float place[3] = {6 * zigzag(tick, 720), 0.35F, 6 * zigzag(tick + 180, 720)};
    const float crate_place[3] = {0, 0.75F, 2 * zigzag(tick + 120, 480)};
    check(covey_move_entity(world, player, place, NULL));
    check(covey_move_entity(world, crate, crate_place, NULL));
    if (tick % 75 == 0) shoot_from(place);
    check(covey_step(world));
}

/* A real game would hand the instances to its renderer. */
static void print_raiders(uint32_t draw, uint32_t mesh) {
    covey_instance instances[most_items];
    covey_clip clips[most_items];
    size_t count = 0;
    check(covey_read_clips(world, mesh, clips, sizeof clips[0], most_items, &count));
    check(covey_read_instances(world, draw, 1, instances, sizeof instances[0], most_items, &count));
    for (size_t at = 0; at < at_most_all(count); ++at) {
        const covey_instance* one = &instances[at];
        double left = 0;
        check(covey_get_value(world, raiders, one->index, health, &left));
        printf("  #%" PRIu32 " %3.0f %-4s %.2f", one->index, left, one->clip < 0 ? "rest" : clips[(int)one->clip].name,
               one->phase);
    }
}

static void print_line(int64_t seconds) {
    uint64_t hash = 0;
    check(covey_get_hash(world, &hash));
    printf("%3" PRId64 " s  %016" PRIx64, seconds, hash);
    covey_draw draws[most_items];
    size_t count = 0;
    check(covey_read_draws(world, 1, draws, sizeof draws[0], most_items, &count));
    for (uint32_t draw = 0; draw < at_most_all(count); ++draw)
        if (draws[draw].entity == raiders) print_raiders(draw, draws[draw].mesh);
    puts("");
}

int main(int argc, char** argv) {
    if (argc != 4) fail("usage: game SCENE SAVE_FILE SECONDS");
    check(covey_load_file(argv[1], 1, &world));
    player = handle_of("player");
    crate = handle_of("crate");
    raiders = handle_of("raiders");
    health = handle_of("health");
    hit = handle_of("hit");
    load(argv[2]);

    covey_clock clock;
    check(covey_get_clock(world, &clock, sizeof clock));
    const int64_t rate = (int64_t)clock.tick_rate;
    const int64_t end = clock.tick + strtol(argv[3], NULL, 10) * rate;
    for (int64_t tick = clock.tick; tick < end; ++tick) {
        play_tick(tick);
        if ((tick + 1) % rate == 0) print_line((tick + 1) / rate);
    }

    save(argv[2]);
    covey_free_world(world);
    return 0;
}
