"""`python -m benchmarks.chart`"""

from pathlib import Path
from typing import BinaryIO

import click
import matplotlib
import msgspec
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from benchmarks.evidence import HITS, Recall, Results

_COLOURS = ("#1f5fa8", "#b4b9c0")


@click.command()
@click.argument("results", type=click.File("rb"))
@click.argument("picture", type=click.Path(dir_okay=False, path_type=Path))
def main(results: BinaryIO, picture: Path) -> None:
    """Draw the RESULTS of `benchmarks.recall --output` as PICTURE, an .svg or .png file."""
    try:
        data_sets = msgspec.json.decode(results.read(), type=Results)
    except msgspec.DecodeError as error:
        raise click.ClickException(f"That is not the output of benchmarks.recall: {error}") from error
    figure = Figure(figsize=(5.5 * len(data_sets), 4.6), layout="constrained")
    for axes, (name, systems) in zip(
        figure.subplots(1, len(data_sets), squeeze=False)[0], data_sets.items(), strict=True
    ):
        _draw(axes, name, systems)
    figure.legend(*figure.axes[0].get_legend_handles_labels(), loc="outside lower center", ncols=2, frameon=False)
    # The same results then give the same file.
    with matplotlib.rc_context({"svg.fonttype": "none", "svg.hashsalt": "memhold"}):
        figure.savefig(picture, metadata={"Date": None})


def _draw(axes: Axes, name: str, systems: dict[str, Recall]) -> None:
    categories = list(next(iter(systems.values())).by_category)
    height = 0.8 / len(systems)
    for at, (system, recall) in enumerate(systems.items()):
        values = [recall.overall, *(recall.by_category[category] for category in categories)]
        places = [line - 0.4 + (at + 0.5) * height for line in range(len(values))]
        bars = axes.barh(places, values, height, label=system, color=_COLOURS[at % len(_COLOURS)])
        axes.bar_label(bars, fmt="%.2f", padding=3, fontsize=8)
    axes.set_yticks(range(len(categories) + 1), ["all questions", *(name.replace("_", " ") for name in categories)])
    axes.get_yticklabels()[0].set_fontweight("bold")
    axes.set(title=f"{name}: evidence recall@{HITS}", xlim=(0, 1))
    axes.invert_yaxis()
    axes.spines[["top", "right"]].set_visible(False)


if __name__ == "__main__":
    main()
