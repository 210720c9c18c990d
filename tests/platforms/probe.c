/* packaging/platforms/hashes.py says what a probe does. */

#include <covey.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

static void check(covey_status status) {
    if (status == COVEY_OK) return;
    fprintf(stderr, "%s\n", covey_last_error());
    exit(1);
}

static void print_hash_after(covey_world* world, long ticks) {
    uint64_t hash = 0;
    while (ticks-- > 0) check(covey_step(world));
    check(covey_get_hash(world, &hash));
    printf("%016" PRIx64 "\n", hash);
}

int main(int argc, char** argv) {
    static char game[1 << 26];
    FILE* file = argc == 4 ? fopen(argv[3], "rb") : NULL;
    if (!file) return 2;
    const size_t length = fread(game, 1, sizeof game, file);
    fclose(file);

    covey_world* world = NULL;
    check(covey_load_file(argv[2], 2, &world));
    print_hash_after(world, strtol(argv[1], NULL, 10));
    check(covey_load_game(world, game, length));
    print_hash_after(world, 30);
    covey_free_world(world);
    return 0;
}
