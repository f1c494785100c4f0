"""Print how many turns a sleep costs, from the results folder of a run."""

import math
import sys
from pathlib import Path

import pandas as pd


def main(folder: Path) -> None:
    statuses = pd.read_csv(folder / "statuses.csv")
    cut_short = statuses["ended_by"].isin(["switch", "faint", "battle-end"])
    sleep = statuses[(statuses["status"] == "sleep") & ~cut_short]
    counts = sleep.groupby("turns_lost")["count"].sum()
    shares = counts / counts.sum()
    mean = (shares * shares.index).sum()
    print(shares.rename("share").to_frame().round(4))
    print(f"A whole sleep costs {mean:.3f} turns on average.")

    # summary.csv has that mean ready-made, for each Pokémon.
    summary = pd.read_csv(folder / "summary.csv")
    rows = summary.query("measure == 'whole_episode_turns_lost' and source == 'sleep'")
    listed = (rows["mean"] * rows["count"]).sum() / rows["count"].sum()
    if not math.isclose(mean, listed, abs_tol=1e-6):
        sys.exit(f"summary.csv gives {listed}")


if __name__ == "__main__":
    main(Path(sys.argv[1] if len(sys.argv) > 1 else "results/sleep-decay"))
