"""Compiles the C# package with Mono, which is what Unity runs, and tries it."""

import os
import re
import tempfile
import unittest
from pathlib import Path

from support import GAME, LIBRARY, ROOT, example_in_manual, hash_of_command, output_of, sample

HEADER = ROOT / "core/api/include/covey.h"


class Package(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))

    def run_program(self, source, *arguments):
        main, program = self.folder / "Main.cs", self.folder / "Main.exe"
        main.write_text(source)
        options = ["-langversion:7.2", "-warn:4", "-warnaserror", "-r:System.Numerics", f"-out:{program}"]
        output_of("mcs", *options, main, *(ROOT / "core/api/csharp").glob("*.cs"))
        return output_of("mono", program, *arguments, env=os.environ | {"LD_LIBRARY_PATH": str(LIBRARY.parent)})

    def test_the_manuals_example(self):
        scene = sample("first-flock")
        expected = hash_of_command(scene, 120, "--set", "birds.agent.maxSpeed=4.5")
        self.assertEqual(self.run_program(example_in_manual("csharp"), scene), f"300 birds in 6000 floats\n{expected}\n")

    def test_a_game(self):
        self.assertEqual(self.run_program((ROOT / "tests/hosts/Game.cs").read_text(), GAME), "All is as expected.\n")

    def test_each_field_is_where_the_header_has_it(self):
        plain = re.sub(r"/\*.*?\*/", "", HEADER.read_text(), flags=re.DOTALL)
        renamed = {"Event": "SceneEvent", "Corners": "A", "Wrap": "WrapAcross"}

        def in_csharp(name):
            return renamed.get(name.title(), name.title().replace("_", ""))

        pairs = []
        for struct, body in re.findall(r"typedef struct covey_(\w+) \{([^}(]*)\}", plain):
            own = f"Covey.{in_csharp(struct)}"
            pairs.append((f"sizeof(covey_{struct})", f"SizeOf<{own}>()"))
            for field in re.findall(r"(\w+)(?:\[\d+\])?;", body):
                pairs.append((f"offsetof(covey_{struct}, {field})", f'OffsetOf<{own}>("{in_csharp(field)}")'))
        self.assertGreater(len(pairs), 100)
        in_c = "".join(f'printf("{c} %zu\\n", {c});' for c, _ in pairs)
        output_of("cc", "-xc", "-", "-o", self.folder / "layout",
                  input=f'#include <stdio.h>\n#include "{HEADER}"\nint main() {{ {in_c} }}')
        lines = "".join(f'System.Console.WriteLine("{c} " + {own});' for c, own in pairs)
        source = f"using static System.Runtime.InteropServices.Marshal; class P {{ static void Main() {{ {lines} }} }}"
        self.assertEqual(self.run_program(source), output_of(self.folder / "layout"))


if __name__ == "__main__":
    unittest.main()
