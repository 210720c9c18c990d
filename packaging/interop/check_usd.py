"""Holds the instances of STEM.usdc, as OpenUSD computes them, against STEM.csv: check_usd.py STEM

With --view before STEM, it prints the first camera's path and the last time code instead.
"""

import importlib
import sys
from pathlib import Path
from typing import Any

from agent_table import Comparison, sampled_moments

Usd: Any = importlib.import_module("pxr.Usd")
UsdGeom: Any = importlib.import_module("pxr.UsdGeom")


def shown_at(instancer: Any, code: float) -> dict[int, tuple[Any, int]]:
    """By id, the matrix and the prototype."""
    ids = instancer.GetIdsAttr().Get(code)
    matrices = instancer.ComputeInstanceTransformsAtTime(code, code, UsdGeom.PointInstancer.IncludeProtoXform,
                                                         UsdGeom.PointInstancer.IgnoreMask)
    both = zip(matrices, instancer.GetProtoIndicesAttr().Get(code), strict=True)
    return dict(zip(ids, both, strict=True))


def main() -> None:
    stem = sys.argv[-1]
    stage = Usd.Stage.Open(stem + ".usdc")
    if "--view" in sys.argv:
        print(next(prim.GetPath() for prim in stage.Traverse() if prim.IsA(UsdGeom.Camera)), round(stage.GetEndTimeCode()))
        return
    assert UsdGeom.GetStageUpAxis(stage) == "Y" and UsdGeom.GetStageMetersPerUnit(stage) == 1
    instancers = {prim.GetAttribute("covey:entity").Get(): UsdGeom.PointInstancer(prim)
                  for prim in stage.Traverse() if prim.IsA(UsdGeom.PointInstancer)}
    comparison = Comparison()
    poses: dict[str, set[int]] = {}
    undrawn = 0
    for time, rows in sampled_moments(stem + ".csv").items():
        code = round(time * stage.GetTimeCodesPerSecond())
        shown = {entity: shown_at(instancers[entity], code) for entity in {row.entity for row in rows}}
        for row in rows:
            # It may be blinking.
            if row.index not in shown[row.entity]:
                undrawn += 1
                continue
            matrix, prototype = shown[row.entity].pop(row.index)
            comparison.add(row, matrix.GetRow3(3), matrix.GetRow3(2), matrix.GetRow3(1))
            if row.clip:
                poses.setdefault(row.entity, set()).add(prototype)
        assert not any(shown.values()), f"some that are not alive are seen at {time} s"
    for entity, seen in poses.items():
        assert len(seen) > 1, f"{entity} is frozen"
    assert undrawn <= len(comparison.misses) / 10, f"{undrawn} of the living are not seen"
    print(f"{Path(stem).name}: in OpenUSD, {comparison.verdict()}; {undrawn} not drawn")


if __name__ == "__main__":
    main()
