"""The long run: `python -m tests.faults --faults 10000`, `--sweep`, or `--overrides 2000`."""

import argparse
import sys
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from itertools import count

from tests.faults import crossing, harness, overrides
from tests.faults.wire import FAULTS


def generated(first_seed, sabotage):
    for seed in count(first_seed):
        yield (
            f"seed {seed}, waiting",
            harness.waiting(harness.record(seed), harness.at_random(seed), sabotage),
        )
        yield f"seed {seed}, playing on", harness.playing_on(seed, sabotage)


def swept(sabotage):
    recording = crossing.recording()
    for boundary in range(1, recording.boundaries + 1):
        for fault in FAULTS:
            yield (
                f"{fault} at {boundary}",
                harness.waiting(recording, harness.only_at(boundary, fault), sabotage),
            )


def overridden(first_seed, fights):
    wrong, cards = 0, Counter()
    seeds = range(first_seed, first_seed + fights)
    with ProcessPoolExecutor() as pool:
        for seed, (counted, findings) in zip(seeds, pool.map(overrides.tally, seeds), strict=True):
            cards += counted
            if findings:
                wrong += 1
                print(f"seed {seed}", *findings, sep="\n  ", flush=True)
    counts = f"{cards['correction']} corrections, {cards['overruled']} overruled, {cards['undo']} undos"
    print(f"{fights} fights ({counts}, {cards['missed']} outages); {wrong} went wrong.")
    return 1 if wrong else 0


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.faults", description=__doc__)
    parser.add_argument("--faults", type=int, default=10_000, help="stop after at least this many")
    parser.add_argument("--seed", type=int, default=0, help="the first fight's seed")
    parser.add_argument("--sweep", action="store_true", help="each fault at each boundary of one fight")
    parser.add_argument("--without", choices=harness.SABOTAGE, help="take a safeguard away, to see it fail")
    parser.add_argument("--overrides", type=int, metavar="FIGHTS", help="check the properties of overrides")
    options = parser.parse_args()
    if options.overrides:
        return overridden(options.seed, options.overrides)
    faults, fights, failed = Counter(), 0, 0
    for name, outcome in (
        swept(options.without) if options.sweep else generated(options.seed, options.without)
    ):
        faults += outcome.faults
        fights += 1
        if outcome.findings:
            failed += 1
            print(name, *outcome.findings, sep="\n  ", flush=True)
        if faults.total() >= options.faults:
            break
    kinds = ", ".join(f"{faults[fault]} {fault}" for fault in FAULTS)
    print(f"{faults.total()} faults ({kinds}) in {fights} fights; {failed} went wrong.")
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(main())
