#!/usr/bin/env python3
"""A bot for Snakes on a Torus. Try it: torus match "python3 bot.py" greedy"""

import json
import sys
from typing import Any

HEADINGS = ["north", "east", "south", "west"]
STEPS = [(0, -1), (1, 0), (0, 1), (-1, 0)]
MOVES = {"straight": 0, "left": -1, "right": 1}


def choose(state: dict[str, Any]) -> str:
    """Take the free square that is nearest a Blue. Make this cleverer!"""
    width, height = state["width"], state["height"]
    me = state["snakes"][state["you"]]
    taken = {(x, y) for snake in state["snakes"] for x, y in snake["body"]}

    def cost(move: str) -> tuple[bool, int]:
        dx, dy = STEPS[(HEADINGS.index(me["heading"]) + MOVES[move]) % 4]
        x, y = (me["body"][0][0] + dx) % width, (me["body"][0][1] + dy) % height
        gaps = [(abs(x - bx), abs(y - by)) for bx, by in state["blues"]]
        distances = [min(gx, width - gx) + min(gy, height - gy) for gx, gy in gaps]
        return (x, y) in taken, min(distances, default=0)

    return min(MOVES, key=cost)


# Standard output is only for answers. To debug: print(..., file=sys.stderr)
for line in sys.stdin:
    state = json.loads(line)
    print(json.dumps({"turn": state["turn"], "move": choose(state)}), flush=True)
