"""A wolf that creeps up, sprints, and eats what it catches. Try: python wolf.py --view"""

import skittish


def wolf(prey_bearing: float, prey_distance: float, carcass_distance: float) -> skittish.Intent:
    if carcass_distance < 5:
        return skittish.act("feed")
    if prey_distance < 18:
        return skittish.act("chase", anger=1)
    return skittish.move(prey_bearing, speed=2)


if __name__ == "__main__":
    skittish.main("hunt", {"wolf": wolf})
