"""Writes a static site of all the samples: gallery.py BUILD_FOLDER OUTPUT_FOLDER"""

import shutil
import subprocess
import sys
from pathlib import Path

RESOURCES = Path(__file__).resolve().parents[2] / "resources"
RUNTIME = ["covey.js", "covey.wasm", "covey-licenses.txt"]
PAGE = """<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Covey's samples</title>
<link rel="icon" href="data:,">
<style>
  body { max-width: 1200px; margin: 0 auto; padding: 24px; background: #14161b; color: #e6e9ef; }
  h1, h2 { font-family: sans-serif; }
  main { display: grid; grid-template-columns: repeat(auto-fill, minmax(260px, 1fr)); gap: 20px; }
  a { overflow: hidden; border-radius: 10px; background: #1e2128; color: inherit; text-decoration: none; }
  a:hover { background: #2b2f39; }
  img { display: block; width: 100%; aspect-ratio: 16 / 9; object-fit: cover; }
  h2 { margin: 10px 14px; font-size: 17px; }
</style>
<h1>Covey's samples</h1>
<main>
CARDS</main>
</html>
"""


def add_sample(scene: Path, covey: Path, site: Path) -> str:
    """Returns its card."""
    name = scene.name.removesuffix(".covey.json")
    folder = site / name
    subprocess.run([covey, "pack", scene, "--web", "-o", folder], check=True, stdout=subprocess.DEVNULL)
    # They share one player, so a visitor fetches it once.
    for file in RUNTIME:
        (folder / file).replace(site / file)
    page = folder / "index.html"
    page.write_text(page.read_text("utf-8").replace('src="covey.js"', 'src="../covey.js"'), "utf-8")
    shutil.copy(RESOURCES / "pictures" / f"{name}.jpg", folder / "thumbnail.jpg")
    title = name.replace("-", " ").capitalize()
    return f'<a href="{name}/"><img src="{name}/thumbnail.jpg" alt=""><h2>{title}</h2></a>\n'


def main() -> None:
    build, site = map(Path, sys.argv[1:])
    site.mkdir(parents=True)
    scenes = sorted((RESOURCES / "scenes").glob("*.covey.json"))
    cards = "".join(add_sample(scene, build / "bin" / "covey", site) for scene in scenes)
    (site / "index.html").write_text(PAGE.replace("CARDS", cards), "utf-8")


if __name__ == "__main__":
    main()
