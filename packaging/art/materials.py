"""The surfaces that the sets share. Their colors come from the vertices."""

from dataclasses import dataclass

from . import textures


@dataclass(frozen=True)
class Material:
    name: str
    roughness: float = 0.9
    pattern: textures.Pattern | None = None
    meters: float = 1
    """How wide the pattern is on a shape that has no texture coordinates of its own."""
    pixels: int = 128
    bump: float = 0
    metalness: float = 0
    has_holes: bool = False
    opacity: float = 1
    glow: int = 0
    """The color that it gives off, as 0xRRGGBB."""
    glow_strength: float = 1


MATTE = Material("Matte")
PAINT = Material("Paint", 0.45)
IRON = Material("Iron", 0.45, metalness=0.6)
GLASS = Material("Glass", 0.12)
PANE = Material("Pane", 0.1, opacity=0.2)
WATER = Material("Water", 0.08, textures.grain, 3, bump=0.5)
LAMP = Material("Lamp", glow=0xFFB866, glow_strength=5)
LIT_WINDOW = Material("Lit window", glow=0xFFB05A, glow_strength=1.6)
PLASTER = Material("Plaster", 0.95, textures.grain, 7)
TURF = Material("Turf", 1, textures.grain, 3)
ROCK = Material("Rock", 0.9, textures.crags, 4, bump=0.8)
SETTS = Material("Setts", 0.62, textures.setts, 4, 256, bump=0.6)
MASONRY = Material("Masonry", 0.9, textures.masonry, 3, bump=0.6)
TILES = Material("Tiles", 0.8, textures.tiles, 3)
PLANKS = Material("Planks", 0.75, textures.planks, 1.5)
LEAVES = Material("Leaves", 0.85, textures.leaves, has_holes=True)
