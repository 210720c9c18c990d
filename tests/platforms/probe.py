"""packaging/platforms/hashes.py says what a probe does."""

import sys
from pathlib import Path

import covey

ticks, scene, game = sys.argv[1:]
with covey.World(scene) as world:
    world.step(int(ticks))
    print(world.hash)
    world.load_game(Path(game).read_bytes())
    world.step(30)
    print(world.hash)
