"""Makes a script with brains in it a command."""

import argparse
import bdb
import sys
import traceback
from collections.abc import Sequence
from pathlib import Path
from typing import NoReturn

from .brains import Brains
from .client import WAIT_S, join
from .errors import InputError, SkittishError
from .keys import StrPath
from .program import find_program, run_world


def main(scenario: StrPath, brains: Brains, arguments: Sequence[str] | None = None) -> NoReturn:
    """Runs the scenario with these brains as the command line says, and exits with the run's status."""
    parser = argparse.ArgumentParser(
        allow_abbrev=False, description=f"Runs {scenario} with this script's brains.",
        epilog="Any other option goes to `skittish run`: --view, --out F.herd, --seed N, --set PATH=VALUE...")
    beside_script = Path(sys.argv[0]).parent / scenario
    if not Path(scenario).exists() and beside_script.suffix and beside_script.is_file():
        scenario = beside_script
    parser.add_argument("--scenario", default=scenario, help="run this one instead")
    parser.add_argument("--patient", action="store_true", help="be waited for without limit, as in pdb")
    parser.add_argument("--program", metavar="PATH", help="skittish, if not $SKITTISH_PROGRAM or on the PATH")
    parser.add_argument("--world", metavar="HOST:PORT",
                        help="start no world but join this one; takes --key-file F and --wait S")
    ours, others = parser.parse_known_args(arguments)
    try:
        if ours.world is None:
            status = run_world(find_program(ours.program), ours.scenario, others, brains, ours.patient)
            if status < 0:
                _fail(f"skittish was killed by signal {-status}", 1)
            sys.exit(status)
        joining = argparse.ArgumentParser(f"{parser.prog} --world HOST:PORT", add_help=False)
        joining.add_argument("--key-file", metavar="F")
        joining.add_argument("--wait", metavar="S", type=float, default=WAIT_S)
        join(ours.world, brains, patient=ours.patient, **vars(joining.parse_args(others)))
        sys.exit(0)
    except (KeyboardInterrupt, bdb.BdbQuit):
        _fail("interrupted", 1)
    except SkittishError as error:
        if (cause := error.__cause__) and cause.__traceback__:
            traceback.print_exception(type(cause), cause, cause.__traceback__.tb_next)  # from the brain on
        _fail(str(error), 2 if isinstance(error, InputError) else 1)


def _fail(message: str, status: int) -> NoReturn:
    print(message, file=sys.stderr)
    sys.exit(status)
